"""Each release fills a home, and the working tree opens all of it."""

import re
import shutil

import old
import pytest
from harness import ROOT, Bot, Chat, Widget, wait_for
from harness.minefield import PRACTICE, REVIEW, SIDE, Board

# One click, on the last cell, wins it against the greedy level.
NEARLY_WON = ROOT / "tests/data/minefield-autosave-v1.ini"
AMATEUR_CODE, AMATEUR_SECRET = "CT8AW45C", "31415"
INSTANT = "tmOpn=0\ntmStt=0\ntmMix=0\ntmFin=0\ntmCls=0\n"


@pytest.fixture
def alice(upgrader, each_release):
    return upgrader(each_release)


def open_cells(board):
    return {cell for cell in range(SIDE * SIDE) if not board.is_closed(cell)}


def choose(window, program, label):
    window.key("F10")
    program.find(re.compile("menu item|button"), label).click()


def test_settings(alice):
    def shown(program):
        dialog = program.find("dialog", "Settings")
        skin = dialog.find("combo box", "Skin").call("Selection.GetSelectedChild", "i", 0)
        return (dialog.find("text", "Player name").text,
                "checked" in dialog.find("toggle button", "Sounds").states,
                Widget(dialog.bus, *skin).name)

    program = alice.start("parlour", "settings")
    program.find("text", "Player name").fill("Al <b>&;")
    program.find("toggle button", "Sounds").flip()
    program.find("combo box", "Skin").click()
    program.find("menu item", "High contrast").click()
    wanted = ("Al <b>&;", False, "High contrast")
    wait_for(lambda: shown(program) == wanted, "the choices")
    old.quit(program)

    alice.upgrade()
    assert shown(alice.start("parlour", "settings")) == wanted


def test_a_record_an_unfinished_duel_and_the_chat_account(world, prosody, alice):
    account, rival = prosody.contacts("alice", "bob")
    room = prosody.room("club")
    bot = Bot(world.person("bob"), rival, "--level", "easy")
    chat = old.OldChat(alice, account, "--room", room)
    first = chat.challenge("bob")
    first.play(1)
    first.resign(chat.program)
    resigned, = bot.wait_scores()
    record, = wait_for(lambda: list(alice.home.rglob("*.duel")), "the record")
    printed = alice.run("parlour", "replay", "--text", record).stdout
    first.window.close_window()
    chat.program.wait_gone("frame", re.compile("^MineField"))
    opened = chat.challenge("bob").play(2)
    chat.program.stop()

    alice.upgrade()
    assert alice.run("parlour", "replay", "--text", record).stdout == printed
    home = alice.start("parlour")
    home.find("list box", "Finished duels").find(None, "Review", hidden=True).do_action()
    assert Board(home, REVIEW).score == resigned
    home.stop()

    program = alice.start("parlour-chat")
    assert program.find("text", "Address").text == account.jid
    program.find("password text", "Password").fill(account.password)
    alice.desktop.key("Return")
    Chat(alice, account, program=program).row("club", "Joined")
    board = Board(program)
    assert open_cells(board) == opened
    board.pass_turn()
    board.wait_turn()
    score = board.score
    board.resign()
    assert bot.wait_scores(2)[1] == score


def test_practice_and_its_statistics(alice):
    folder = alice.home / ".local/share/parlour"
    folder.mkdir(parents=True)
    shutil.copy(NEARLY_WON, folder / "minefield-autosave.ini")
    program = alice.start("parlour", "minefield")
    board = old.OldBoard(program, "MineField")
    board.wait_turn()
    board.cells[-1].do_action()
    program.find("image", "Victory")
    old.quit(program)
    program = alice.start("parlour", "minefield", "--level", "easy")
    opened = old.OldBoard(program, "MineField").play(2)
    old.quit(program)

    alice.upgrade()
    program = alice.start("parlour", "minefield")
    board = Board(program, PRACTICE)
    assert open_cells(board) == opened
    assert "Easy" in board.panels[1 - board.me].description
    board.play()
    choose(board.window, program, "Statistics")
    program.find("dialog", "Statistics").find("label", "Hard, Won: 1")


def test_mastermind_and_its_statistics(alice):
    program = alice.start("parlour", "mastermind")
    window = program.find("frame", "Mastermind")
    window.find("push button", "Menu").click()
    for label in ("Friends", "Play a Friend"):
        alice.desktop.click(*program.find(re.compile("menu"), re.compile(f"^{label}")).point())
    program.find("text", "Game code").key(*AMATEUR_CODE, "Return")
    window.find("statusbar", "Guess 1 of 14")
    window.key(*AMATEUR_SECRET, "Return")
    window.find("statusbar", "Solved in 1 guess!")
    window.key("ctrl+n")
    window.find("statusbar", re.compile("^Guess 1 of"))
    window.key(*"11223", "Return", *"45")
    window.find(None, re.compile("^Guess 2, peg 2: turquoise"))
    pegs = old.cell_names(program, "Mastermind board")
    old.quit(program)

    alice.upgrade()
    program = alice.start("parlour", "mastermind")
    wait_for(lambda: old.cell_names(program, "Mastermind board") == pegs, "the same pegs")
    choose(program.find("frame", "Mastermind"), program, "Statistics")
    figures = [cell.name for cell in program.find("table", "Without help").children]
    assert figures[figures.index("Amateur") + 1:][:4] == ["1", "1", "1.0", "1"]


def test_a_puzzle_and_its_bests(alice):
    album = alice.home / "small.puzzle"
    album.write_text(f"{INSTANT}cols=2\nrows=2\n")
    program = alice.start("parlour", "puzzle", album)
    moves = old.solve_two_by_two(program)
    program.find("label", re.compile(f"^{moves} moves? in"))
    program.stop()
    album.write_text(f"{INSTANT}cols=4\nrows=3\n")
    program = alice.start("parlour", "puzzle", album)
    for piece in old.shuffled_pieces(program)[:2]:
        piece.do_action()
    program.find("statusbar", re.compile("^Moves: 1 "))
    pieces = old.cell_names(program, "Puzzle board")
    old.quit(program)

    alice.upgrade()
    program = alice.start("parlour", "puzzle")
    wait_for(lambda: old.cell_names(program, "Puzzle board") == pieces, "the same pieces")
    program.find("statusbar", re.compile("^Moves: 1 "))
    choose(program.find("frame"), program, "Personal Bests")
    bests = program.find("dialog", "Personal Bests")
    bests.find("table cell", re.compile("2 × 2"))
    bests.find("table cell", str(moves))


def test_an_album_that_has_grown_since(alice):
    album = alice.home / "growing.puzzle"
    text = f"[a]\n{INSTANT}cols=2\nrows=2\nobj=b\n[b]\n{INSTANT}"
    album.write_text(text)
    program = alice.start("parlour", "puzzle", album)
    old.solve_two_by_two(program)
    program.find("label", re.compile("^b · "))
    for piece in old.shuffled_pieces(program)[:2]:
        piece.do_action()
    program.find("statusbar", re.compile("^Moves: 1 "))
    pieces = old.cell_names(program, "Puzzle board")
    old.quit(program)

    alice.upgrade()
    album.write_text(f"{text}obj=c\n[c]\nres=builtin:pond\n")
    program = alice.start("parlour", "puzzle", album)
    program.find("label", "2 of 3")
    assert old.cell_names(program, "Puzzle board") == pieces
