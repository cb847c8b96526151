"""Practice and review, through the real window."""

import re
import shutil
import subprocess
import time
from pathlib import Path

from harness import ROOT, wait_for
from harness.minefield import PRACTICE, REVIEW, Board, click_times, write_settings

DATA = ROOT / "tests/data"
RECORD = DATA / "record-v1.duel"
C7, K12, P16 = 6 * 16 + 2, 11 * 16 + 10, 255


def store(person, name):
    """Gives the person a sample as their own file. The autosave is won by a click on P16."""
    path = person.home / f".local/share/parlour/minefield-{name}.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(DATA / f"minefield-{name}-v1.ini", path))


def test_practice_by_keyboard_and_screen_reader_then_resume(desktop):
    person = desktop.person()
    game = person.start("parlour", "minefield", "--level", "expert",
                        env={"G_MESSAGES_DEBUG": "parlour"})
    board = Board(game, PRACTICE)
    assert board.panels[1].description == "Expert"
    listener = desktop.listen()

    board.window.key("k", "1", "2")
    wait_for(lambda: "focused" in board.cells[K12].states, "the cursor on K12")
    board.window.key("b", "8", "Up", "Right", "Return")
    board.wait_open(C7)
    assert re.fullmatch(r"C7, (\w+ mines? nearby|mine found by you)", board.cells[C7].name)
    wait_for(lambda: click_times(game.output), "the click's time in the log")

    while board.my_turn:
        cell = board.first_closed()
        board.cells[cell].do_action()
        board.wait_open(cell)
    listener.expect(lambda event: re.match(r"Computer (opens|finds).* [A-P]\d+", str(event.value)))

    game.kill()
    resumed = Board(person.start("parlour", "minefield"), PRACTICE)
    assert not resumed.is_closed(C7)
    assert resumed.panels[1].description.splitlines()[0] == "Expert"


def test_winning_counts_and_leads_to_the_review_and_the_export(desktop):
    person = desktop.person()
    autosave = store(person, "autosave")
    store(person, "statistics")
    game = person.start("parlour", "minefield")
    board = Board(game, PRACTICE)
    assert not any("chance" in cell.name for cell in board.cells)

    board.window.key("ctrl+n")
    board.answer("Cancel")
    board.play(P16)
    assert (board.score, board.winner) == ((24, 26), 1)
    board.window.find("image", "Victory")
    assert not autosave.exists()

    exported = person.home / "won.duel"
    board.window.key("ctrl+s")
    game.find("file chooser").find("text").fill(str(exported))
    desktop.key("Return")
    wait_for(exported.exists, "the exported record")
    printed = person.run("parlour", "replay", "--text", exported).stdout
    assert printed.splitlines() == [*board.rows(), "A 24 B 26"]

    game.wait_gone("file chooser")
    board.window.key("F10")
    game.find(re.compile("menu item|push button"), "Statistics").click()
    game.find("dialog", "Statistics").find("label", "Hard, Won: 3").key("Escape")
    board.press("Review")
    review = Board(game, REVIEW)
    assert (review.names[0], review.me) == ("Computer", 1)

    played = person.start("parlour").find("list box", "Against the computer")
    played.find("list item", "Computer (Hard)").find("label", "Won 26 : 24")


def test_levels_and_fields_are_offered_and_each_window_keeps_its_game(desktop):
    person = desktop.person()
    classic = store(person, "autosave")
    game = person.start("parlour", "minefield", "--field", "quick")
    board = Board(game, PRACTICE)
    board.press("Medium")
    wait_for(lambda: board.panels[1].description == "Medium", "the new level")
    board.play(99)
    board.window.find("push button", "Resign")
    assert classic.read_bytes() == (DATA / "minefield-autosave-v1.ini").read_bytes()

    assert Board(person.start("parlour", "minefield"), PRACTICE).score == (24, 25)
    game.kill()
    resumed = Board(person.start("parlour", "minefield"), PRACTICE)
    assert (len(resumed.cells), resumed.is_closed(99)) == (100, None)


def test_review_shows_a_mistake_and_lets_it_be_tried_again(desktop):
    program = desktop.person().start("parlour", "replay", DATA / "record-v2.duel")
    review = Board(program, REVIEW)
    review.wait_text("one machine tossed the coin")
    review.wait_text("Your worst click was number 26, at A3")
    review.press("Next Mistake")
    review.wait_text("^Inaccuracy")
    review.window.key("ctrl+Up", "ctrl+Up")
    review.wait_spoken("Blunder.* 100% to 0%.* left 3 sure mines .* Better was H2")

    review.press("Try Again")
    retry = Board(program, "Trying click 26 again")
    retry.play(17)
    retry.wait_text("^As good as the expert")


def test_review_steps_through_a_record(desktop):
    review = Board(desktop.person().start("parlour", "replay", RECORD), REVIEW)
    assert (review.me, review.names[1], review.score, review.winner) == (0, "Bob", (24, 26), 1)
    review.window.find("chart", "Graph of the chance of winning")

    review.window.key("Home")
    review.wait_text("^The start of the game")
    assert review.cells[0].name == "A1, closed, 20% chance of a mine"

    review.window.key("Right")
    review.wait_spoken(r"^You \w+ .*H13.* The chance of a mine was 20%\. "
                       r"A good click\. Good luck then")
    review.wait_text(r"^You, Expected: 0\.2$")
    review.press("End of the game")
    review.wait_text("^Bob, Found: 26$")
    review.wait_text(r"^Bob, Luck: [+-]\d+\.\d$")
    review.wait_text(r"^Bob, Sure mines missed: [1-9]\d*$")


def test_a_file_that_is_no_record_is_refused_with_its_name(desktop):
    person = desktop.person()
    (person.home / "notes.duel").write_text("Buy milk.\n")
    game = person.start("parlour", "replay", "notes.duel")
    game.find("alert", "This game cannot be reviewed").find("label", re.compile(r"^notes\.duel: "))


def test_an_unknown_level_is_refused_with_the_known_ones(world):
    result = world.person().run("parlour", "minefield", "--level", "hard")
    assert result.returncode == 2
    assert "expert" in result.stderr


def test_an_unknown_field_is_refused_with_the_known_ones(world):
    result = world.person().run("parlour", "minefield", "--field", "huge")
    assert result.returncode == 2
    assert "classic or quick" in result.stderr


def test_the_table_uses_the_pictures_and_colours_of_a_skin(desktop):
    person = desktop.person()
    pictures = [f"#{16 * index + 5:02X}07{250 - 16 * index:02X}" for index in range(16)]
    corners = {"224,32": "#01FE01", "255,32": "#FEFE01", "224,63": "#01FEFE", "255,63": "#7FFE7F"}
    drawing = [f"fill {colour} rectangle {index % 8 * 32},{index // 8 * 32} 256,64"
               for index, colour in enumerate(pictures)]
    drawing += [f"fill {colour} point {place}" for place, colour in corners.items()]
    skin = person.home / "plain.png"
    subprocess.run(["convert", "-size", "256x64", "xc:", "+antialias", "-draw", " ".join(drawing),
                    f"PNG24:{skin}"], check=True)
    write_settings(person, skin="file", skin_file=skin)
    review = Board(person.start("parlour", "replay", RECORD), REVIEW)

    def colours():
        shot = review.window.screenshot(person.home / "shot.png")
        listing = desktop.tool("convert", shot, "-depth", 8, "-unique-colors", "txt:")
        return set(re.findall(r"#\w{6}", listing))

    numbers = {pictures[int(digit)] for digit in "".join(review.rows()) if digit.isdigit()}
    at_the_end = {*numbers, *pictures[10:12], pictures[14], *corners.values()}
    wait_for(lambda: at_the_end <= colours(), "the cells, the victory symbol and the four colours")
    assert not {*pictures[12:14], pictures[15]} & colours()
    for key, turn_symbol in ("Left", pictures[13]), ("Home", pictures[12]):
        review.window.key(key)
        wait_for(lambda: turn_symbol in colours(), "the turn symbol")
    review.window.key("F10")
    review.scope.find(re.compile("menu item|check box"), "Show the Odds").click()
    wait_for(lambda: pictures[9] in colours(), "the closed cells")


def test_a_waiting_board_sleeps(desktop):
    person = desktop.person()
    store(person, "autosave")
    game = person.start("parlour", "minefield")
    Board(game, PRACTICE).play(P16)

    def wakeups():
        return re.findall(r"ctxt_switches:\s+(\d+)", Path(f"/proc/{game.pid}/status").read_text())

    def slept_through():
        before = wakeups()
        time.sleep(1.2)
        return wakeups() == before
    wait_for(slept_through, "a second with no wake-up")
