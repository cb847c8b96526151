"""What a busy room costs: watched duels between bots, and scripted onlookers."""

import argparse
import contextlib
import os
import re
import signal
import statistics
import threading
import time
from pathlib import Path
from xml.etree.ElementTree import tostring

from harness import Bot, Chat, wait_for
from harness.minefield import RoomWindow
from harness.relay import Relay
from measuring import report, scratch_world

# Each duel is two processes and each onlooker a thread, all on this one machine.
MOST_DUELS = 10
MOST_ONLOOKERS = 50
LONGEST_RUN_S = 300
NAMESPACE = "urn:parlour:duel:0"


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Onlooker:
    """Asks as Parlour does, and then only reads. Only the one that `keeps` them holds stanzas."""

    def __init__(self, server, room, name, keeps=False):
        self.keeps = keeps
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
                self.stanzas += self.client.inbox if self.keeps else []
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


def give_up(number, frame):
    """Not an OSError, which a read would take for its own timeout."""
    raise SystemExit(f"The benchmark was stopped after {LONGEST_RUN_S} seconds.")


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench room", description=__doc__)
    parser.add_argument("--server", choices=["prosody", "ejabberd"], default="prosody")
    parser.add_argument("--pace", type=int, default=2000, help="milliseconds before a click (2000)")
    parser.add_argument("--seconds", type=int, default=15, choices=range(1, 61), metavar="1-60",
                        help="of each measurement (15)")
    parser.add_argument("--duels", type=int, default=4, choices=range(1, MOST_DUELS + 1),
                        metavar=f"1-{MOST_DUELS}", help="(4)")
    parser.add_argument("--onlookers", type=int, default=12, choices=range(1, MOST_ONLOOKERS + 1),
                        metavar=f"1-{MOST_ONLOOKERS}", help="(12)")
    options = parser.parse_args()
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(LONGEST_RUN_S)

    with scratch_world() as world:
        server = getattr(world, options.server)()
        room = server.room("hall")
        for number in range(options.onlookers):
            server.account(f"onlooker{number}")
        monitor = Onlooker(server, room, "monitor", keeps=True)
        chat = Chat(world.desktop().person("carol"), server.account("carol"), "--room", room)
        chat.row("hall", "Joined")
        relay = Relay(world, server.account("a0"))
        for duel in range(options.duels):
            a, b = f"a{duel}", f"b{duel}"
            Bot(world.person(b), server.account(b), "--room", room, pace=options.pace)
            Bot(world.person(a), server.account(a) if duel else relay.account,
                "--challenge", f"{room}/{b}", pace=options.pace)
        wait_for(lambda: len(monitor.seen("listing")) >= options.duels, "every duel to start")
        processes = server.process.pid, chat.program.pid
        measure("alone", options.seconds, monitor, relay, processes)

        onlookers = [Onlooker(server, room, f"onlooker{number}")
                     for number in range(options.onlookers)]
        ids = sorted({listing.get("id") for listing in monitor.seen("listing")})
        for number, onlooker in enumerate(onlookers):
            onlooker.wanted = ids[number % options.duels]
        wait_for(lambda: all(onlooker.waited for onlooker in onlookers), "every snapshot")
        report("snapshot_median_s", statistics.median(each.waited for each in onlookers))
        report("snapshot_worst_s", max(each.waited for each in onlookers))
        report("snapshots_sent", len(monitor.seen("snapshot")))
        measure("crowded", options.seconds, monitor, relay, processes)
        report("idle_chat_game_processes", len(chat.program.children()))

        chat.watch_room("hall")
        row = RoomWindow(chat.person).row("Playing")
        began = time.monotonic()
        row.click()
        chat.person.find(name=re.compile(r"^It is [ab]\d’s turn"))
        report("window_with_field_s", time.monotonic() - began)


if __name__ == "__main__":
    main()
