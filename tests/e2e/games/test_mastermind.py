"""Mastermind through its real window, read back as a screen reader reads it."""

import re
import signal

import pytest
from harness import ROOT, wait_for

# An Amateur game with three guesses made, 3--8- in the current column and its first peg held.
SAMPLE = ROOT / "tests/data/mastermind/v1.mastermind"
SAMPLE_CODE = "CT8A-W45C"
SECRET = "31415"
PEGS = dict(zip("12345678", [
    "red ring", "orange triangle", "yellow star", "green cross", "turquoise stripes",
    "blue square", "purple diamond", "pink moon"]))
ANSWER_ROW = 6


class Table:
    """A Mastermind window. Columns and rows count from 1."""

    def __init__(self, person, *arguments, **options):
        self.desktop = person.desktop
        self.program = person.start("parlour", "mastermind", *arguments, **options)
        self.window = self.program.find("frame", "Mastermind")
        self.board = self.window.find(None, "Mastermind board")
        self.window.activate_window()

    @property
    def columns(self):
        return len(self.board.children) // ANSWER_ROW - 1

    def cell(self, column, row):
        cells = self.board.children
        return cells[(row - 1) * (len(cells) // ANSWER_ROW) + column - 1]

    def expect_cell(self, column, row, name):
        wait_for(lambda: self.cell(column, row).name == name, name)

    def expect_column(self, column, digits):
        for row, digit in enumerate(digits, 1):
            wanted = f"Guess {column}, peg {row}: {PEGS.get(digit, 'empty')}"
            wait_for(lambda: self.cell(column, row).name.startswith(wanted), wanted)

    def expect_secret(self, digits):
        for row, digit in enumerate(digits, 1):
            self.expect_cell(self.columns + 1, row,
                             f"Secret, peg {row}: {PEGS.get(digit, 'covered')}")

    def expect_status(self, text):
        self.window.find("statusbar", text)

    def expect_problem(self, text):
        self.window.find("label", re.compile(text))

    def button(self, name):
        return self.program.find("push button", name)

    def guess(self, digits):
        self.window.key(*digits, "Return")

    def choose(self, *path):
        self.button("Menu").click()
        for name in path:
            item = self.program.find(re.compile("menu"), re.compile("^" + name))
            self.desktop.click(*item.point())

    def enter_code(self, code):
        self.choose("Friends", "Play a Friend")
        self.program.find("text", "Game code").key(*code.replace("-", ""), "Return")

    def play_sample_code(self):
        self.enter_code(SAMPLE_CODE)
        self.expect_status("Guess 1 of 14")

    def save(self, name):
        self.window.key("ctrl+s")
        chooser = self.program.find(None, "Save Game")
        chooser.find("text", where=lambda entry: entry.text.endswith(".mastermind")).fill(name)
        chooser.find("push button", "Save").click()

    def load(self, name):
        self.window.key("ctrl+o")
        chooser = self.program.find(None, "Load Game")
        chooser.find("table cell", name).click()
        chooser.find("push button", "Load").click()
        self.program.wait_gone(None, "Load Game")

    def statistics(self, title, level):
        self.choose("Statistics")
        table = self.program.find("table", title)
        names = [cell.name for cell in table.children]
        table.key("Escape")
        self.program.wait_gone("dialog", "Statistics")
        return names[names.index(level) + 1:][:4]

    def close(self):
        self.window.key("ctrl+w")
        assert self.program.wait() == 0


@pytest.fixture
def alice(desktop):
    return desktop.person("alice")


def data_file(person, name):
    path = person.home / ".local/share/parlour" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def test_whole_game_by_mouse(alice):
    table = Table(alice)
    table.play_sample_code()
    for row, digit in enumerate("13485", 1):
        assert "sensitive" not in table.button("Evaluate").states
        table.cell(1, row).click()
        table.window.find(None, "Palette").find("push button", f"{digit}, {PEGS[digit]}").click()
        table.window.wait_gone(None, "Palette")
    assert table.cell(1, 1).box.width > table.cell(2, 1).box.width
    table.button("Evaluate").click()
    table.expect_cell(1, ANSWER_ROW, "Guess 1, answer: 2 black, 2 grey")
    table.expect_secret("?????")

    table.cell(5, 1).click()
    table.desktop.drag(table.cell(1, 2).point(), table.cell(2, 1).point())
    table.desktop.drag(table.button("1, red ring").point(), table.cell(2, 4).point())
    table.cell(1, 3).click()
    table.cell(1, 5).right_click()
    table.expect_column(2, "3-415")
    table.expect_column(5, "-----")
    table.button("1, red ring").click()
    table.button("Evaluate").click()
    table.expect_status("Solved in 2 guesses!")
    table.expect_secret(SECRET)
    assert table.statistics("Without help", "Amateur") == ["1", "1", "2.0", "2"]


def test_losing_by_keyboard(alice):
    table = Table(alice)
    table.play_sample_code()
    table.window.key("8", "8", "2", "BackSpace", "Return")
    table.expect_column(1, "88---")
    table.window.key("Up", "h", "Down", "space")
    first, second = (table.window.find(None, "Palette").find(None, f"{digit}, {PEGS[digit]}")
                     for digit in "12")
    wait_for(lambda: first.box.x < second.box.x, "the palette to be laid out")
    table.window.key("Right", "space", "7", "7", "Return")
    table.expect_column(1, "88277")
    table.expect_cell(2, 2, "Guess 2, peg 2: pink moon, held")
    for _ in range(12):
        table.guess("6666")
    table.expect_status("Guess 14 of 14")
    table.expect_secret("?????")
    table.guess("6666")
    table.expect_status("Game lost: no guesses are left.")
    table.expect_secret(SECRET)
    assert table.statistics("Without help", "Amateur") == ["1", "0", "–", "–"]


def test_screen_reader_hears_and_plays(alice):
    table = Table(alice, SAMPLE)
    table.expect_status("Guess 4 of 14")
    listener = table.desktop.listen()
    table.window.key("Left")
    listener.expect(lambda event: event.detail == "focused" and event.number == 1
                    and event.source.name == "Guess 3, peg 2: purple diamond")
    for row, digit in [(2, "1"), (3, "4"), (5, "5")]:
        table.cell(4, row).do_action()
        table.window.find(None, "Palette").find(None, f"{digit}, {PEGS[digit]}").do_action()
        table.window.wait_gone(None, "Palette")
    table.cell(4, ANSWER_ROW).do_action()
    listener.expect(lambda event: event.value == "Guess 4, answer: 4 black, 0 grey. Guess 5 of 14")
    table.choose("Pegs", "Patterns")
    table.expect_cell(1, 1, "Guess 1, peg 1: ring")


def test_new_asks_first_and_takes_the_level(alice):
    table = Table(alice)
    table.expect_status("Guess 1 of 15")
    table.window.key("1")
    table.choose("Level", "Expert")
    table.expect_status("The level applies from the next game.")
    table.button("New").click()
    assert "modal" in table.program.find("alert", "Start a new game?").states
    table.button("Keep Playing").click()
    table.expect_column(1, "1----")
    assert table.columns == 15

    table.choose("Modal Dialogs")
    table.window.key("ctrl+n")
    assert "modal" not in table.program.find("alert", "Start a new game?").states
    table.button("New Game").click()
    table.expect_status("Guess 1 of 12")
    table.expect_column(1, "-----")


def test_assistance_counts_apart(alice):
    table = Table(alice)
    table.play_sample_code()
    table.choose("Assistance", "Count")
    table.expect_status("32768 codes still fit.")
    table.choose("Assistance", "Warn")
    table.guess("88888")
    table.guess("77666")
    table.expect_status("3125 codes still fit.")
    table.window.key(*"11116")
    table.expect_status("This contradicts the answer to guess 2.")
    for column in range(3, 10):
        table.window.key("ctrl+h")
        table.expect_status(re.compile("^Hint: "))
        table.window.key("Return")
        answer = table.cell(column, ANSWER_ROW)
        wait_for(lambda: "answer" in answer.name, "the answer")
        if "5 black" in answer.name:
            break
    table.expect_secret(SECRET)
    assert table.statistics("With help", "Amateur")[:2] == ["1", "1"]
    assert table.statistics("Without help", "Amateur")[:2] == ["0", "0"]


def test_resumes_after_closing_and_after_a_kill(alice):
    table = Table(alice, SAMPLE)
    table.expect_status("Guess 4 of 14")
    table.window.key("6")
    table.close()
    table = Table(alice)
    table.expect_column(4, "36-8-")
    table.guess("666")
    table.expect_status("Guess 5 of 14")
    table.program.popen.send_signal(signal.SIGKILL)
    table.program.wait()
    table = Table(alice)
    table.expect_column(4, "36666")
    table.guess(SECRET[1:])
    table.expect_status("Solved in 5 guesses!")
    table.close()
    Table(alice).expect_status("Guess 1 of 15")


def test_save_and_load(alice):
    table = Table(alice, SAMPLE)
    saved = alice.home / "my <game>.mastermind"
    table.save(saved.name)
    table.expect_status("The game is saved.")
    assert saved.read_text() == SAMPLE.read_text()

    table.guess("6666")
    damaged = alice.home / "<b>.mastermind"
    damaged.write_text(SAMPLE.read_text().replace("45566", "45567"))
    table.load(damaged.name)
    table.expect_problem("Cannot load “<b>.mastermind”. It is damaged")
    table.expect_column(4, "36666")

    table.load(saved.name)
    table.button("Change Game").click()
    table.expect_column(4, "3--8-")


def test_damaged_files_of_its_own_are_kept_aside(alice):
    damage = SAMPLE.read_text().replace("45566", "4556")
    autosave = data_file(alice, "mastermind-autosave.ini")
    autosave.write_text(damage)
    data_file(alice, "mastermind-statistics.ini").write_text("nonsense")
    table = Table(alice)
    table.expect_problem("mastermind-autosave.ini")
    table.play_sample_code()
    table.guess(SECRET)
    table.expect_problem("mastermind-statistics.ini")
    assert table.statistics("Without help", "Amateur") == ["1", "1", "1.0", "1"]
    assert {damage, "nonsense"} <= {path.read_text() for path in autosave.parent.glob("master*")}


def test_newer_autosave_is_left_alone(alice):
    newer = SAMPLE.read_text().replace("version=1", "version=2")
    autosave = data_file(alice, "mastermind-autosave.ini")
    autosave.write_text(newer)
    table = Table(alice)
    table.expect_problem("newer version")
    table.play_sample_code()
    table.guess("12345")
    table.close()
    assert autosave.read_text() == newer


def test_a_friend_gets_the_same_secret(desktop, alice):
    table = Table(alice, SAMPLE)
    table.choose("Friends", "Share")
    code = table.program.find("text", "Game code").text
    table.button("Copy").click()
    friend = Table(desktop.person("bob"))
    friend.enter_code(code[:-1] + "0")
    friend.program.find("label", "This game code has a typing mistake in it.")
    desktop.key("ctrl+a", "ctrl+v", "Return")
    friend.expect_status("Guess 1 of 14")
    friend.guess(SECRET)
    friend.expect_status("Solved in 1 guess!")


@pytest.mark.parametrize("scale", [1, 2])
def test_fits_the_small_window_and_grows(alice, scale):
    table = Table(alice, env={"GDK_SCALE": scale})
    table.desktop.resize(table.window, 448 * scale, 320 * scale)
    wait_for(lambda: table.window.box[2:] == (448 * scale, 320 * scale), "the small window")
    window = table.window.box
    for widget in [table.cell(1, 1), table.cell(15, ANSWER_ROW), table.cell(16, 5),
                   table.button("Evaluate")]:
        box = widget.box
        assert min(box.width, box.height) >= 23 * scale
        assert window.x <= box.x <= window.x + window.width - box.width
        assert window.y <= box.y <= window.y + window.height - box.height
    table.desktop.maximise(table.window)
    wait_for(lambda: table.cell(15, 1).box.width > 80, "the cells to grow")
