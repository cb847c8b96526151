"""What a busy room costs: ten watched duels between bots, and fifty onlookers."""

import argparse
import contextlib
import os
import re
import statistics
import threading
import time
from pathlib import Path
from xml.etree.ElementTree import tostring

from harness import Bot, Chat, wait_for
from harness.minefield import Gallery
from harness.relay import Relay
from measuring import report, scratch_world

DUELS = 10
ONLOOKERS = 50
NAMESPACE = "urn:parlour:duel:0"


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Onlooker:
    """Asks as Parlour does, and then only reads."""

    def __init__(self, server, room, name):
        self.client, self.room = server.connect(name), room
        self.client.join(room, name)
        self.wanted = self.waited = None
        self.stanzas = []
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with contextlib.suppress(OSError, ValueError):
            while True:
                if self.wanted and self.waited is None:
                    self._watch()
                self.client.read(0.2)
                self.stanzas += self.client.inbox
                self.client.inbox.clear()

    def _watch(self):
        began = time.monotonic()
        self.client.message(self.room, f"<watch xmlns='{NAMESPACE}' id='{self.wanted}'/>",
                            "groupchat")
        self.client.expect("message", f"{{*}}snapshot[@id='{self.wanted}']")
        self.waited = time.monotonic() - began

    def seen(self, kind):
        return [found for stanza in self.stanzas[:] for found in stanza.findall(f"{{*}}{kind}")]


def measure(label, seconds, monitor, relay, processes):
    """The player's clicks are counted by what its opponent says, which is one message each."""
    def readings():
        clicks = sum(play.get("nick") == "b0" for play in monitor.seen("play"))
        return [clicks, len(relay.writes()), len(monitor.stanzas), *map(cpu_seconds, processes)]
    before = readings()
    time.sleep(seconds)
    clicks, writes, stanzas, server, occupant = (new - old for new, old in zip(readings(), before))
    heard = monitor.stanzas[before[2]:before[2] + stanzas]
    size = sum(len(tostring(stanza)) for stanza in heard)
    report(f"{label}_player_stanzas_per_click", writes / clicks)
    report(f"{label}_room_stanzas_per_s", stanzas / seconds)
    report(f"{label}_occupant_kb_per_s", size / seconds / 1000)
    report(f"{label}_server_cpu_percent", 100 * server / seconds)
    report(f"{label}_idle_chat_cpu_percent", 100 * occupant / seconds)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench room", description=__doc__)
    parser.add_argument("--server", choices=["prosody", "ejabberd"], default="prosody")
    parser.add_argument("--pace", type=int, default=2000, help="milliseconds before a click (2000)")
    parser.add_argument("--seconds", type=int, default=15, help="of each measurement (15)")
    options = parser.parse_args()

    with scratch_world() as world:
        server = getattr(world, options.server)()
        room = server.room("hall")
        for number in range(ONLOOKERS):
            server.account(f"onlooker{number}")
        monitor = Onlooker(server, room, "monitor")
        chat = Chat(world.desktop().person("carol"), server.account("carol"), "--room", room)
        chat.row("hall", "Joined")
        relay = Relay(world, server.account("a0"))
        for duel in range(DUELS):
            a, b = f"a{duel}", f"b{duel}"
            Bot(world.person(b), server.account(b), "--room", room, pace=options.pace)
            Bot(world.person(a), server.account(a) if duel else relay.account,
                "--challenge", f"{room}/{b}", pace=options.pace)
        wait_for(lambda: len(monitor.seen("listing")) >= DUELS, "every duel to start")
        processes = server.process.pid, chat.program.pid
        measure("alone", options.seconds, monitor, relay, processes)

        onlookers = [Onlooker(server, room, f"onlooker{number}") for number in range(ONLOOKERS)]
        ids = sorted({listing.get("id") for listing in monitor.seen("listing")})
        for number, onlooker in enumerate(onlookers):
            onlooker.wanted = ids[number % DUELS]
        wait_for(lambda: all(onlooker.waited for onlooker in onlookers), "every snapshot")
        report("snapshot_median_s", statistics.median(each.waited for each in onlookers))
        report("snapshot_worst_s", max(each.waited for each in onlookers))
        report("snapshots_sent", len(monitor.seen("snapshot")))
        measure("crowded", options.seconds, monitor, relay, processes)
        report("idle_chat_game_processes", len(chat.program.children()))

        chat.watch_room("hall")
        row = Gallery(chat.person).window.find("list item")
        began = time.monotonic()
        row.click()
        chat.person.find(name=re.compile(r"^It is [ab]\d’s turn"))
        report("window_with_field_s", time.monotonic() - began)


if __name__ == "__main__":
    main()
