"""What one player sends in brisk one-to-one duels, on ejabberd with Debian's limits."""

import argparse
import configparser
import time

from harness.chat import Bot
from harness.relay import Relay
from measuring import report, scratch_world

LIMIT_BYTES_PER_SECOND = 3000
LIMIT_BURST_BYTES = 20000


def clicks_played(person):
    """Both players' clicks, since each costs each player one stanza: the move or its answer."""
    total = 0
    for path in person.home.rglob("*.duel"):
        record = configparser.ConfigParser(interpolation=None)
        record.read(path, encoding="utf-8")
        total += record["Duel"]["cells"].count(";")
    return total


def busiest_second(writes):
    return max(sum(size for moment, size in writes if start <= moment < start + 1)
               for start, _ in writes)


def burst_used(writes):
    """How far the writes ran ahead of the server's rate. It stops reading at the whole burst."""
    ahead, most, previous = 0, 0, writes[0][0]
    for moment, size in writes:
        ahead = max(0, ahead - (moment - previous) * LIMIT_BYTES_PER_SECOND) + size
        most, previous = max(most, ahead), moment
    return most


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench wire", description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="(3)")
    parser.add_argument("--pace", type=int, default=250, help="milliseconds before a click (250)")
    options = parser.parse_args()

    with scratch_world() as world:
        accounts = world.ejabberd().contacts("alice", "bob")
        relays = [Relay(world, account) for account in accounts]
        bots = [Bot(world.person(relay.account.name), relay.account, "--games", options.games,
                    *role, pace=options.pace)
                for relay, role in zip(relays, [["--challenge", accounts[1].jid], []])]
        began = time.monotonic()
        for bot in bots:
            bot.wait_scores(options.games, timeout=options.games * (120 + options.pace))
            bot.program.wait()
        seconds, clicks = time.monotonic() - began, clicks_played(bots[0].person)

    # From the challenge to the last acknowledgement, for the player who sent more.
    sides = [[write for write in relay.writes() if write[0] >= began] for relay in relays]
    report("bytes_per_click", max(sum(size for _, size in side) for side in sides) / clicks)
    report("largest_stanza", max(size for side in sides for _, size in side))
    report("clicks", clicks)
    report("clicks_per_s", clicks / seconds)
    report("busiest_second_bytes", max(map(busiest_second, sides)))
    report("burst_used_percent", 100 * max(map(burst_used, sides)) / LIMIT_BURST_BYTES)


if __name__ == "__main__":
    main()
