"""Both solo games with a person's own photos, in several windows, and shared with others."""

import re
import subprocess
import time

import pytest
from harness import Chat, wait_for
from games.test_mastermind import SECRET, Table
from games.test_puzzle import QUICK, Board, photo, write

# A zone in which midnight is far away.
NOON = {"TZ": f"NOON{time.gmtime().tm_hour - 12:+}"}


@pytest.fixture
def alice(desktop):
    """Her puzzles start and end at once."""
    person = desktop.person()
    folder = person.home / ".local/share/parlour"
    folder.mkdir(parents=True)
    album = QUICK.replace("\n", r"\n")
    (folder / "puzzle-last.ini").write_text(f"[parlour]\nversion=1\n[puzzle]\nalbum={album}\n")
    return person


def press(scope, name):
    scope.find("push button", name).click()


def quit(board):
    board.grid.key("ctrl+w")
    assert board.program.wait() == 0


def drag(board, start, end):
    board.grid.activate_window()
    board.desktop.drag(board.cells[start].point(), board.cells[end].point())


def test_a_folder_is_an_album_that_can_be_changed_and_moved(alice, desktop):
    trip = alice.home / "trip"
    trip.mkdir()
    photo(trip / "1 wide.jpg", (400, 300))
    (trip / "2 broken.jpg").write_bytes((trip / "1 wide.jpg").read_bytes()[:3000])
    photo(trip / "10 tall.png", (300, 500))
    board = Board(alice, trip).wait(4, 3)
    board.find("label", "1 of 3")
    drag(board, 0, 5)
    board.moves(1)
    first = board.names()
    press(board, "Skip This Picture")
    board.problem("2 broken.jpg: The picture is cut short")
    board.wait(3, 4).find("label", "3 of 3")
    start = board.names()
    drag(board, 0, 5)
    board.moves(1)
    desktop.key("ctrl+z")
    board.moves(0)
    desktop.key("ctrl+y")
    board.moves(1)
    desktop.key("shift+F5")
    press(board, "Start Again")
    wait_for(lambda: board.names() == start, "the same shuffle")
    board.grid.key("F5")
    wait_for(lambda: board.wait(3, 4).names() != start, "a new shuffle")
    desktop.key("alt+Left")
    assert board.wait(4, 3).names() == first

    desktop.key("F10", "l")
    board.find("list item", "2 broken").click()
    press(board, "Take Out")
    press(board, "Move Up")
    press(board, "Apply")
    board.find("label", "2 of 2")
    assert board.names() == first
    quit(board)

    trip.rename(alice.home / "moved")
    board = Board(alice)
    board.find("alert", "Where is “1 wide.jpg”?")
    press(board, "Find It…")
    chooser = board.find("file chooser")
    for name in ("moved", "1 wide.jpg"):
        chooser.find("table cell", name).click()
        press(chooser, "Open")
    assert board.wait(4, 3).names() == first
    board.grid.key("alt+Left")
    board.wait(3, 4).grid.key("ctrl+n")
    board.find("radio button", "10 tall.png")


def test_windows_keep_their_own_games_and_home_lists_them(alice):
    boards = []
    for cell in (1, 2):
        boards.append(Board(alice).wait(4, 3))
        boards[-1].click(0, cell)
    tables = []
    for peg in "12":
        tables.append(Table(alice))
        tables[-1].guess(peg * 5)
        tables[-1].expect_status("Guess 2 of 15")
    played = boards[0].names()
    for board, table in zip(boards, tables):
        quit(board)
        table.close()
    assert len(list(alice.home.rglob("mastermind-autosave*.ini"))) == 2

    home = alice.start("parlour")
    home.find("label", re.compile("^Harbour"))
    assert len(home.find_all("label", re.compile("^Harbour"))) == 2
    assert len(home.find_all("label", "Guess 2 of 15")) == 2
    home.find_all("push button", re.compile("^Resume"))[-1].click()
    grid = home.find(None, "Puzzle board")
    wait_for(lambda: [cell.name for cell in grid.children] == played, "the older puzzle")


def test_help_counts_apart_and_settings_speak_plainly(alice, desktop):
    board = Board(alice, write(alice, f"{QUICK}cols=2\nrows=2\ntmHnt2=0\n")).wait(2, 2)
    board.grid.key("ctrl+e")
    board.find("page tab", "On Solving").click()
    board.find("combo box", "Setting to change then").click()
    board.find("menu item", "Columns").click()
    board.find("spin button", "Its new value").fill("5")
    press(board, "Apply")
    board.program.wait_gone("push button", "Apply")
    board.grid.key("h")
    board.click(*[index for swap in board.plan() for index in swap])
    board.find("label", re.compile("moves? in .*, with help$"))
    desktop.key("F10", "b")
    board.find("table cell", "Swap, 2 × 2, with help")


def test_everyone_gets_the_same_puzzle_of_the_day(desktop):
    def dealt(name):
        program = desktop.person(name).start("parlour", "puzzle", "--daily", env={"TZ": "UTC"})
        grid = program.find(None, "Puzzle board")
        wait_for(lambda: (cells := grid.children) and ", " in cells[0].name, "the shuffle")
        title = program.find("label", re.compile(r"^Puzzle of \d{4}-")).name
        return title, [cell.name for cell in grid.children]
    first, second = dealt("alice"), dealt("bob")
    # Midnight may fall between the two.
    assert first == second or dealt("carol") == second


def test_the_puzzle_of_the_day_has_one_first_try_in_two_windows(alice):
    def move(program):
        grid = program.find(None, "Puzzle board")
        grid.key("Home", "Prior", "space", "Right", "space", "Left", "Up")
        program.find("statusbar", re.compile("^Moves: [1-9]"))

    def dealt():
        program = alice.start("parlour", "puzzle", "--daily", env=NOON)
        grid = program.find(None, "Puzzle board")
        wait_for(lambda: (cells := grid.children) and ", " in cells[0].name, "the shuffle")
        return program

    def marks():
        return sorted(re.findall("^repeated=(.*)", "".join(
            path.read_text() for path in alice.home.rglob("puzzle-game-*.ini")), re.M))
    for program in [dealt(), dealt()]:
        move(program)
    wait_for(lambda: marks() == ["false", "true"], "the second game to be marked")


def test_mastermind_keeps_the_days_guesses(alice):
    table = Table(alice, "--daily", env=NOON)
    for guess in ("11223", "45566"):
        table.guess(guess)
    table.expect_status("Guess 3 of 12")
    table.window.key("ctrl+n")
    table.expect_status("Guess 1 of 15")
    table.close()
    table = Table(alice, env=NOON)
    table.window.key("ctrl+d")
    table.expect_status("Guess 3 of 12")
    table.expect_column(2, "45566")


def test_mastermind_ends_with_a_review_and_a_result_to_send(desktop, prosody):
    accounts = prosody.contacts("alice", "bob")
    chat, friend = (Chat(desktop.person(name), account)
                    for name, account in zip(("alice", "bob"), accounts))
    chat.row("bob", "Online")
    chat.menu("Games", "Mastermind")
    window = chat.program.find("frame", "Mastermind")
    window.key("1", "ctrl+d")
    window.find("label", re.compile(r"^Game of \d{4}-"))
    window.key(*"11223", "Return", "F10", "g")
    press(chat.program, "Give Up")
    window.find("statusbar", "Game given up.")
    window.find(None, re.compile("^Secret, peg 1: (?!covered)"))
    press(window, "Share…")
    chat.program.find("table cell", re.compile("^bob@")).click()
    press(chat.program, "Send")
    friend.open("alice")
    friend.wait_line("Game given up.")
    assert re.search(r"Game of [\d-]+\nGame given up.\n[●○·]{5}$", friend.transcript.strip())


def test_mastermind_level_review_and_copy(alice, desktop):
    table = Table(alice)
    table.choose("Level", "Expert")
    table.expect_status("Guess 1 of 12")
    table.play_sample_code()
    table.guess("88888")
    table.guess(SECRET)
    press(table.window, "Review")
    review = table.program.find("dialog", "Review")
    review.find("label", "16807")
    review.find("label", "solved").key("Escape")
    press(table.window, "Share…")
    press(table.program, "Copy")
    table.choose("Friends", "Play a Friend")
    entry = table.program.find("text", "Game code")
    entry.key("ctrl+v")
    wait_for(lambda: "Solved in 2 guesses!\n·····\n●●●●●\nGame code: CT8A-W45C" in entry.text,
             "the result")


@pytest.mark.parametrize("ending, package", [
    ("webp", "webp-pixbuf-loader"), ("heic", "heif-gdk-pixbuf"), ("avif", "libavif-gdk-pixbuf")])
def test_photos_from_phones(world, ending, package):
    person = world.person("bob")
    path = person.home / f"tall.{ending}"
    subprocess.run(["convert", photo(person.home / "tall.png", (64, 96)), path], check=True)
    assert ending.encode() in path.read_bytes()[:12].lower(), "ImageMagick lacks the encoder"
    result = person.run("parlour", "puzzle", "--check", path)
    assert result.returncode == 0 and "\ncols=3\nrows=4\n" in result.stdout
    result = person.run("parlour", "puzzle", "--check", path,
                        env={"GDK_PIXBUF_MODULE_FILE": write(person, "", "no-loaders")})
    assert result.returncode == 1 and package in result.stderr
    path.write_bytes(path.read_bytes()[:-200])
    assert "cut short" in person.run("parlour", "puzzle", "--check", path).stderr


def test_check_names_what_is_never_played(world):
    person = world.person("bob")
    result = person.run("parlour", "puzzle", "--check", write(person, "[a]\nobj=c\n[b]\n[c]\n"))
    assert (result.returncode, result.stderr) == (
        0, "[b] is never played, because no obj leads to it.\n")
