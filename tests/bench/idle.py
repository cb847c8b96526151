"""What Parlour costs at rest: loaded in Pidgin, with a board that waits, and after many games."""

import argparse
import re
import statistics
import time

from harness.minefield import Board, Invitation
from hosts import Pidgin, Profanity
from measuring import memory_mib, report, scratch_world, wake_ups

# GLib's spare threads leave after 15 seconds, and take their counts with them.
SETTLE_SECONDS = 20
QUIET_SECONDS = 10


def wake_ups_per_second(*pids):
    time.sleep(SETTLE_SECONDS)
    before = [wake_ups(pid) for pid in pids]
    time.sleep(QUIET_SECONDS)
    return [(wake_ups(pid) - count) / QUIET_SECONDS for pid, count in zip(pids, before)]


def measure_plugin(server, desktop, runs, occupants):
    """Pidgins with and without the plugin run side by side, so that they share libraries alike."""
    room = server.room("crowd")
    for number in range(occupants):
        server.connect("crowd", f"device{number}").join(room, f"Occupant {number}")
    samples = []
    for run in range(runs):
        pair = [Pidgin(desktop.person(name), server.account(f"{name}{run}"), loaded=name == "with")
                for name in ("with", "without")]
        for pidgin in pair:
            pidgin.join(room, pidgin.person.name)
        pids = [pidgin.program.pid for pidgin in pair]
        figures = [wake_ups_per_second(*pids), [len(pidgin.games()) for pidgin in pair],
                   *([memory_mib(pid, kind) for pid in pids] for kind in ("Pss", "Anonymous"))]
        samples.append([loaded - bare for loaded, bare in figures])
        for pidgin in pair:
            pidgin.program.stop()
    for key, column in zip(("wake_ups_per_s", "processes", "mib", "heap_mib"), zip(*samples)):
        report(f"pidgin_extra_{key}", statistics.median(column))


def measure_waiting_board(server, desktop):
    accounts = server.contacts("alice", "bob")
    alice = Pidgin(desktop.person("alice"), accounts[0])
    bob = Profanity(desktop.person("bob"), accounts[1])
    report("profanity_idle_wake_ups_per_s", *wake_ups_per_second(bob.pid))
    alice.challenge(accounts[1].jid)
    Invitation(bob.person).accept()
    Board(alice.person).pass_turn()
    Board(bob.person).wait_turn()
    rates = wake_ups_per_second(*alice.games(), *bob.games(), bob.pid)
    for key, rate in zip(("board_waiting", "board_on_turn", "profanity_playing"), rates):
        report(f"{key}_wake_ups_per_s", rate)


def measure_many_games(desktop, games):
    """Growth is from the end of the first tenth of the games, by when the caches have filled."""
    # The games are stored in memory, where durable writes cost no time.
    program = desktop.person("keen").start(
        desktop.world.build.folder / "tests/bench/many-games", games,
        env={"NO_AT_BRIDGE": "1", "G_SLICE": "always-malloc", "TMPDIR": "/dev/shm"})
    assert program.wait(timeout=60 * games) == 0, program.output[-2000:]
    samples = re.findall(r"^memory (\d+) (\d+)$", program.output, re.MULTILINE)
    report("games", len(samples))
    for kind, warm, last in zip(("heap", "anonymous"), samples[games // 10], samples[-1]):
        report(f"games_{kind}_kib", last)
        report(f"games_{kind}_growth_kib", int(last) - int(warm))


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench idle", description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="pairs of Pidgins (3)")
    parser.add_argument("--occupants", type=int, default=50, help="others in their room (50)")
    parser.add_argument("--games", type=int, default=1000, help="duels in one process (1000)")
    parser.add_argument("--only", choices=["plugin", "board", "games"], help="one part of these")
    options = parser.parse_args()
    with scratch_world() as world:
        server, desktop = world.prosody(), world.desktop()
        if options.only in (None, "plugin"):
            measure_plugin(server, desktop, options.runs, options.occupants)
        if options.only in (None, "board"):
            measure_waiting_board(server, desktop)
        if options.only in (None, "games"):
            measure_many_games(desktop, options.games)


if __name__ == "__main__":
    main()
