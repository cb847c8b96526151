"""Each game's time to its window and its memory, beside an empty GTK3 window and sgt-mines."""

import argparse
import collections
import select
import statistics
import subprocess
import time

from measuring import memory_mib, report, scratch_world
from throwaway.process import TIMEOUT

SETTLE_SECONDS = 1


class WindowWatch:
    """Follows the window manager's list of windows, without polling."""

    def __init__(self, person):
        self._lines = person.start("xprop", "-root", "-spy", "_NET_CLIENT_LIST",
                                   stdout=subprocess.PIPE, bufsize=0).popen.stdout

    def wait(self, any_window):
        while select.select([self._lines], [], [], TIMEOUT)[0]:
            if (b"0x" in self._lines.readline()) == any_window:
                return
        raise TimeoutError("no window came" if any_window else "a window stayed")


def start_once(person, watch, command):
    began = time.perf_counter()
    program = person.start(*command, env={"NO_AT_BRIDGE": "1"})
    watch.wait(any_window=True)
    milliseconds = (time.perf_counter() - began) * 1000
    time.sleep(SETTLE_SECONDS)
    memory = memory_mib(program.pid)
    program.stop()
    watch.wait(any_window=False)
    return milliseconds, memory


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench startup", description=__doc__)
    parser.add_argument("--runs", type=int, default=9, help="starts of each program (9)")
    runs = parser.parse_args().runs

    with scratch_world() as world:
        commands = {
            "empty": [world.build.folder / "tests/bench/empty-window"],
            "sgt_mines": ["/usr/games/sgt-mines"],
            "home": ["parlour"],
            **{game: ["parlour", game] for game in ("minefield", "mastermind", "puzzle")},
        }
        desktop = world.desktop()
        watch = WindowWatch(desktop.person("observer"))
        samples = collections.defaultdict(list)
        # In turns, so that the machine's drift falls on all alike. The first turn warms up.
        for _ in range(1 + runs):
            for name, command in commands.items():
                samples[name].append(start_once(desktop.person(name), watch, command))

    medians = {name: [statistics.median(column) for column in zip(*taken[1:])]
               for name, taken in samples.items()}
    for name, (milliseconds, memory) in medians.items():
        report(f"{name}_ms", milliseconds)
        report(f"{name}_mib", memory)
        if name != "empty":
            report(f"{name}_ratio", milliseconds / medians["empty"][0])
            report(f"{name}_extra_mib", memory - medians["empty"][1])


if __name__ == "__main__":
    main()
