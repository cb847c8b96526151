"""What a tournament between bots costs each occupant of its room, in bytes received."""

import argparse
from xml.etree.ElementTree import tostring

from harness import Bot, wait_for
from measuring import report, scratch_world

EVENING = {"evening", "waiting", "fetch", "facts"}


class Occupant:
    """Counts what the server sends it, and shares that out among the kinds by their length."""

    def __init__(self, server, room, name):
        self.client = server.connect(name)
        self.client.join(room, name)
        self.client.inbox.clear()
        self.began = self.client.bytes_read
        self.lengths = {"evening": 0, "duels": 0, "other": 0}

    def read(self):
        while self.client.read(0.05):
            for stanza in self.client.inbox:
                ours = stanza.find("{urn:parlour:duel:0}*")
                kind = ("other" if ours is None
                        else "evening" if ours.tag.rpartition("}")[2] in EVENING else "duels")
                self.lengths[kind] += len(tostring(stanza))
            self.client.inbox.clear()

    def kilobytes(self, kind):
        share = self.lengths[kind] / sum(self.lengths.values())
        return share * (self.client.bytes_read - self.began) / 1000


def fetch_all(client, room, nick):
    began = client.bytes_read
    client.message(f"{room}/{nick}",
                   f"<fetch xmlns='urn:parlour:duel:0' to='{nick}' have='{'A' * 128}'/>"
                   "<x xmlns='http://jabber.org/protocol/muc#user'/>")
    while client.expect("message", "{*}facts").find("{*}facts").get("more"):
        pass
    return (client.bytes_read - began) / 1000


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench evening", description=__doc__)
    parser.add_argument("--server", choices=["prosody", "ejabberd"], default="prosody")
    parser.add_argument("--players", type=int, choices=range(3, 9), default=6)
    parser.add_argument("--field", choices=["quick", "classic"], default="quick")
    options = parser.parse_args()

    with scratch_world() as world:
        server = getattr(world, options.server)()
        room = server.room("hall")
        occupant = Occupant(server, room, "counter")
        organising = "--tournament", options.players, "--field", options.field
        bots = [Bot(world.person(f"bot{number}"), server.account(f"bot{number}"), "--room", room,
                    *(organising if number == 0 else ())) for number in range(options.players)]
        wait_for(lambda: occupant.read() or all(bot.table for bot in bots), "the tables", 600)
        occupant.read()
        report("games", options.players * (options.players - 1) // 2)
        for kind in occupant.lengths:
            report(f"{kind}_kb", occupant.kilobytes(kind))
        report("latecomer_kb", fetch_all(occupant.client, room, "bot0"))


if __name__ == "__main__":
    main()
