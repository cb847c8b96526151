"""Each game's time to its window and its memory, beside an empty GTK3 window and sgt-mines;
and the puzzle's time to its picture."""

import argparse
import collections
import select
import statistics
import subprocess
import time

import gi
from harness import ROOT
from measuring import memory_mib, report, scratch_world
from throwaway.process import TIMEOUT

DUELS = 10000
SETTLE_SECONDS = 1
# Memory and the picture take a second each and vary little, so only the first turns measure them.
LONG_TURNS = 5
GLANCE_SECONDS = 0.002
STRIP_WIDTH = 200
PICTURE_SHADES = 10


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


class ScreenWatch:
    """Reads a strip of pixels in the middle of the screen, where new windows are placed."""

    def __init__(self, desktop):
        gi.require_version("Gdk", "3.0")
        from gi.repository import Gdk
        root = Gdk.Display.open(desktop.env["DISPLAY"]).get_default_screen().get_root_window()
        # Above the very middle, which is the edge between two rows of cells.
        x, y = (root.get_width() - STRIP_WIDTH) // 2, root.get_height() // 2 - 30
        self._glance = lambda: Gdk.pixbuf_get_from_window(root, x, y, STRIP_WIDTH, 1).get_pixels()

    def picture_times(self):
        """When the strip first showed a picture, and when it stopped changing."""
        first_seen = {}
        end = time.perf_counter() + SETTLE_SECONDS
        while time.perf_counter() < end:
            pixels = self._glance()
            if len(set(pixels)) >= PICTURE_SHADES:
                first_seen.setdefault(pixels, time.perf_counter())
            time.sleep(GLANCE_SECONDS)
        if pixels not in first_seen:
            raise TimeoutError("no picture came")
        return min(first_seen.values()), first_seen[pixels]


def time_picture(person, watch, screen):
    """A start of its own, since looking at the screen slows the others' figures."""
    began = time.perf_counter()
    program = person.start("parlour", "puzzle", env={"NO_AT_BRIDGE": "1"})
    watch.wait(any_window=True)
    milliseconds = [(moment - began) * 1000 for moment in screen.picture_times()]
    program.stop()
    watch.wait(any_window=False)
    return milliseconds


def start_once(person, watch, command, is_long):
    began = time.perf_counter()
    program = person.start(*command, env={"NO_AT_BRIDGE": "1"})
    watch.wait(any_window=True)
    milliseconds = (time.perf_counter() - began) * 1000
    time.sleep(SETTLE_SECONDS if is_long else 0)
    memory = memory_mib(program.pid) if is_long else None
    program.stop()
    watch.wait(any_window=False)
    return milliseconds, memory


def fill_history(person):
    records = person.home / ".local/share/parlour/records"
    records.mkdir(parents=True)
    sample = (ROOT / "tests/data/record-v1.duel").read_text()
    for number in range(DUELS):
        (records / f"{number}.duel").write_text(sample.replace("bob@", f"bob{number % 50}@"))
    return person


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
        screen = ScreenWatch(desktop)
        samples = collections.defaultdict(list)
        veteran = fill_history(desktop.person("veteran"))
        pictures = []
        # In turns, so that the machine's drift falls on all alike. The first turn warms up.
        for turn in range(1 + runs):
            is_long = turn <= LONG_TURNS
            for name, command in commands.items():
                samples[name].append(start_once(desktop.person(name), watch, command, is_long))
            samples["home_history"].append(start_once(veteran, watch, ["parlour"], is_long))
            if is_long:
                pictures.append(time_picture(desktop.person("puzzle"), watch, screen))

    medians = {name: [statistics.median(filter(None, column)) for column in zip(*taken[1:])]
               for name, taken in samples.items()}
    for name, (milliseconds, memory) in medians.items():
        report(f"{name}_ms", milliseconds)
        report(f"{name}_mib", memory)
        if name != "empty":
            report(f"{name}_ratio", milliseconds / medians["empty"][0])
            report(f"{name}_extra_mib", memory - medians["empty"][1])
    for name, taken in zip(("puzzle_picture", "puzzle_faded_in"), zip(*pictures[1:])):
        report(f"{name}_ms", statistics.median(taken))
        report(f"{name}_ratio", statistics.median(taken) / medians["empty"][0])


if __name__ == "__main__":
    main()
