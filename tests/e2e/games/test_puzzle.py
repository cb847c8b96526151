"""The picture puzzle, played through its real window by what a screen reader hears."""

import contextlib
import re
import signal
import struct
import sys
import time
import zlib
from pathlib import Path

import pytest
from harness import ROOT, Gone, wait_for
from PIL import Image

QUICK = "tmOpn=0\ntmStt=0\ntmMix=0\ntmFin=0\ntmCls=0\n"
TURNS = {"turned right": 3, "upside down": 2, "turned left": 1}
GIVER = Path(__file__).with_name("picture_giver.py")


class Board:
    def __init__(self, person, *arguments):
        self.program = person.start("parlour", "puzzle", *arguments)
        self.desktop = person.desktop
        self.find = self.program.find

    def wait(self, cols, rows):
        self.grid = self.find(None, "Puzzle board")
        self.cols = cols
        wait_for(lambda: len(cells := self.grid.children) == cols * rows
                 and cells[-1].name.startswith(f"{chr(ord('A') + cols - 1)}{rows}, "),
                 f"a shuffled board of {cols}x{rows}")
        self.cells = self.grid.children
        return self

    def names(self):
        return [cell.name for cell in self.cells]

    def home(self, index):
        found = re.search(r"belongs at (\w)(\d+)", self.cells[index].name)
        return (int(found[2]) - 1) * self.cols + ord(found[1]) - ord("A") if found else index

    def plan(self):
        """The swaps that solve it."""
        homes, swaps = [self.home(index) for index in range(len(self.cells))], []
        for index in range(len(homes)):
            while (other := homes[index]) != index:
                homes[index], homes[other] = homes[other], other
                swaps.append((index, other))
        return swaps

    def click(self, *indexes):
        """Waits for each click to count, not for its animation. Openbox misplaces faster ones."""
        self.grid.activate_window()
        for cell in [self.cells[index] for index in indexes]:
            before = cell.name
            self.desktop.click(*cell.point())
            with contextlib.suppress(Gone):
                wait_for(lambda: cell.name != before, f"the click on {before}")

    def keys_to(self, index):
        return ["Home", "Prior", *["Right"] * (index % self.cols), *["Down"] * (index // self.cols)]

    def moves(self, count):
        self.find("statusbar", re.compile(f"^Moves: {count} "))

    def problem(self, text):
        self.find(None, re.compile(text))


@pytest.fixture
def alice(desktop):
    return desktop.person()


def write(person, text, name="test.puzzle"):
    (person.home / name).write_text(text)
    return person.home / name


def photo(path, size, **options):
    Image.open(ROOT / "skins/pictures/balloons.jpg").resize(size, Image.NEAREST).save(
        path, **options)
    return path


def test_album_by_mouse_then_keyboard(alice, desktop):
    path = write(alice, f"[a]\n{QUICK}cols=3\nrows=2\ntmSwp=1500\nobj=b\npar=cols\nval=2\n"
                        f"[b]\n{QUICK}rows=2\nswp=0\nrot=4\n")
    heard = desktop.listen()
    board = Board(alice, path).wait(3, 2)
    swaps = board.plan()
    board.click(*[index for swap in swaps for index in swap])
    heard.expect(lambda event: str(event.value).startswith(f"Solved: {len(swaps)} move"))

    board.wait(2, 2)
    turns = [TURNS.get(name.split(", ")[1], 0) for name in board.names()]
    board.grid.key(*[key for index, count in enumerate(turns)
                     for key in board.keys_to(index) + ["space"] * count])
    board.find("label", "2 puzzles solved!")
    board.find("label", re.compile(f"^{len(swaps) + sum(turns)} moves in"))
    desktop.key("Return")
    board.wait(4, 3)
    assert not list(alice.home.rglob("puzzle-game-*"))


def test_marking_undo_and_resume_after_a_kill(alice, desktop):
    path = write(alice, f"{QUICK}rot=2\n")
    board = Board(alice, path).wait(4, 3)
    start, heard = board.names(), desktop.listen()
    board.cells[5].do_action()
    heard.expect(lambda event: event.value == start[5] + ", marked")
    board.cells[5].right_click()
    wait_for(lambda: board.names() == start, "the mark to go")
    board.click(5, 5)
    board.moves(1)
    assert board.cells[5].name.endswith("marked")
    desktop.key("Escape")
    wait_for(lambda: not board.cells[5].name.endswith("marked"), "the mark to go")
    played = board.names()
    wait_for(lambda: list(alice.home.rglob("puzzle-game-*.ini")), "the autosave")
    board.program.popen.send_signal(signal.SIGKILL)

    board = Board(alice).wait(4, 3)
    assert board.names() == played != start
    board.grid.key("ctrl+z")
    board.moves(0)
    assert board.names() == start


def test_fifteen(alice):
    board = Board(alice, write(alice, f"{QUICK}fif=yes\ncols=2\nrows=2\n")).wait(2, 2)
    assert board.cells[2].name == "A2, the gap"
    board.cells[1].click()
    board.cells[2].click()
    board.grid.key("Down", "Left", "Up", "Right", "shift+Down", "shift+Left", "shift+Up",
                   "shift+Right")
    board.find("label", re.compile("^[48] moves in"))
    board.find("label", "Your first result with these rules and this size.")
    board.find("push button", "Menu").click()
    board.find("menu item", "Personal Bests").click()
    board.find("table cell", "Fifteen, 2 × 2")


def test_presets_and_settings(alice, desktop):
    board = Board(alice).wait(4, 3)
    board.grid.key("ctrl+n")
    for name in ("Koi Pond", "Fifteen", "Medium, 4 × 4"):
        board.find("radio button", name).click()
    board.find("push button", "Start").click()
    board.wait(4, 4).click(8)
    board.moves(1)
    played = board.names()

    board.grid.key("ctrl+e")
    board.find("toggle button", "Show the grid").flip()
    board.find("push button", "Apply").click()
    board.program.wait_gone("push button", "Apply")
    assert board.names() == played
    [saved] = alice.home.rglob("puzzle-game-*.ini")
    assert r"\ng=0\n" in saved.read_text()

    board.grid.key("ctrl+e")
    board.find("toggle button", "Fifteen rules instead").flip()
    board.find("push button", "Apply").click()
    board.problem("allow no move")
    desktop.key("Escape")
    board.program.wait_gone("label", re.compile("allow no move"))
    board.find("toggle button", "Swapping").flip()
    board.find("spin button", "Columns").fill("5")
    board.find("push button", "Apply").click()
    board.find("push button", "Give Up").click()
    board.wait(5, 4)
    assert not saved.exists()


def test_own_picture_by_chooser_and_settings_saved_as_a_file(alice):
    photo(alice.home / "holiday.png", (400, 300))
    board = Board(alice).wait(4, 3)
    board.grid.key("ctrl+n")
    board.find("push button", "Your Own Picture…").click()
    chooser = board.find("file chooser")
    chooser.find("label", "Home").click()
    chooser.find("table cell", "holiday.png").click()
    chooser.find("push button", "Open").click()
    board.find("label", re.compile("^holiday"))

    board.wait(4, 3).grid.key("ctrl+e")
    board.find("spin button", "Columns").fill("6")
    board.find("push button", "Save As…").click()
    board.find("file chooser").find("text").fill(str(alice.home / "mine.puzzle"))
    board.desktop.key("Return")
    wait_for((alice.home / "mine.puzzle").exists, "the file")
    understood = alice.run("parlour", "puzzle", "--check", "mine.puzzle").stdout
    assert "cols=6" in understood and "holiday.png" in understood


def test_large_photo_is_upright_and_not_kept_whole(alice):
    exif = Image.Exif()
    exif[0x0112] = 6
    board = Board(alice, photo(alice.home / "big.jpg", (8200, 6150), exif=exif)).wait(3, 4)
    first, last = board.cells[0].box, board.cells[-1].box
    assert (last.x + last.width - first.x) / (last.y + last.height - first.y) == pytest.approx(
        0.75, abs=0.02)
    status = Path(f"/proc/{board.program.pid}/status").read_text()
    if "libasan" not in Path(f"/proc/{board.program.pid}/maps").read_text():
        assert int(re.search(r"RssAnon:\s+(\d+)", status)[1]) < 100_000


def test_paste_drop_and_refusals_keep_the_game(alice, desktop):
    def give(*paths):
        giver = alice.start(sys.executable, GIVER, *paths)
        return giver.find("push button", "Give")

    board = Board(alice, write(alice, QUICK)).wait(4, 3)
    board.click(*board.plan()[0])
    board.moves(1)
    played = board.names()
    Image.new("RGB", (300, 200), "teal").save(alice.home / "plain.png")
    give(alice.home / "plain.png").click()
    board.grid.key("ctrl+v")
    board.problem("too plain")
    assert board.names() == played

    source = give(photo(alice.home / "tall & <thin>.bmp", (300, 500)),
                  photo(alice.home / "wide.jpg", (400, 300)))
    desktop.tool("xdotool", "windowmove", "--sync", desktop.window_id(source.window), 0, 0)
    source.activate_window()

    def dropped():
        if not (button := board.program.peek("push button", "Keep for Later")):
            desktop.drag(source.point(), board.grid.point())
            time.sleep(0.5)
        return button
    wait_for(dropped, "the drop to arrive").click()
    board.wait(3, 4).find("label", "1 of 2")
    assert len(list(alice.home.rglob("puzzle-game-*.ini"))) == 1


def test_rests_while_nothing_moves(alice):
    board = Board(alice, write(alice, QUICK)).wait(4, 3)

    def wake_ups():
        status = Path(f"/proc/{board.program.pid}/status").read_text()
        return re.search(r"\nvoluntary_ctxt_switches:\s+(\d+)", status)[1]

    def rests():
        before = wake_ups()
        time.sleep(1.3)
        return wake_ups() == before
    wait_for(rests, "the new game to rest")
    board.click(*board.plan()[0])
    board.find("statusbar", re.compile("Time: 0:0[1-9]"))
    board.grid.key("ctrl+e")
    board.find("push button", "Apply").activate_window()
    wait_for(rests, "the clock to stop")


def test_check_needs_no_display(world):
    person = world.person("bob")
    photo(person.home / "Cat.png", (80, 60))
    path = person.home / "typed.puzzle"
    path.write_text("[One]\r\nRES = cat.png\r\nAlChk = 0,5\r\nFIF = Yes\r\n", encoding="utf-16")
    result = person.run("parlour", "puzzle", "--check", path, cwd="/")
    assert result.returncode == 0
    assert {f"res={person.home}/Cat.png", "alChk=0.5", "fif=1"} < set(result.stdout.split("\n"))

    header = b"IHDR" + struct.pack(">IIBBBBB", 20000, 20000, 8, 2, 0, 0, 0)
    (person.home / "vast.png").write_bytes(
        b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header))
        + b"\0\1\0\0IDAT" + zlib.compress(bytes(9999)))
    for text, cause in (("[a]\n\ncols=40", "Line 3: cols must be a whole number from 2 to 20"),
                        ("res=vast.png", "20000 × 20000"),
                        ("res=typed.puzzle", "not a picture")):
        result = person.run("parlour", "puzzle", "--check", write(person, text))
        assert (result.returncode, result.stdout) == (1, "")
        assert cause in result.stderr
