"""Home is where a day starts."""

import re

from games.test_puzzle import QUICK, Board, write
from games.test_solo_games import NOON


def test_a_game_of_the_day_keeps_its_result(desktop):
    alice = desktop.person("alice")
    home = alice.start("parlour", env=NOON)
    today = home.find("list box", "Games of the day")
    alice.find("label", "No streak yet")

    # In a process of its own, while home is in the background.
    program = alice.start("parlour", "mastermind", "--daily", env=NOON)
    program.find("frame", "Mastermind").key(*"11223", "Return", "F10", "g")
    program.find("push button", "Give Up").click()
    today.find("label", "Game given up.")
    alice.find("label", "1 day in a row")
    today.find("list item", "Picture Puzzle").find("push button", "Play")
    assert not list(alice.home.rglob("mastermind-statistics.ini")), "It counts for no level."

    again = alice.start("parlour", "mastermind", "--daily", env=NOON)
    again.find("statusbar", "Game given up.")
    again.find("push button", "Share…").do_action()
    shared = again.find("dialog", "Share the Result").find(
        "label", where=lambda label: label.name.startswith("Parlour")).name
    assert "first try" not in shared
    today.find("push button", "Share…").do_action()
    home.find("list box", "Solo games", hidden=True)
    home.find("label", shared)


def test_a_solved_puzzle_is_listed_and_the_days_is_not_dealt_again(desktop):
    alice = desktop.person("alice")
    board = Board(alice, write(alice, f"{QUICK}cols=2\nrows=2\n")).wait(2, 2)
    board.click(*[index for swap in board.plan() for index in swap])
    score = board.find("label", re.compile(r"^\d+ moves? in ")).name
    home = alice.start("parlour", env=NOON)
    home.find("list box", "Solo games", hidden=True).find("label", re.compile(score), hidden=True)

    # As if that had been today's.
    results = alice.home / ".local/share/parlour/solo-results.ini"
    today = alice.run("/bin/date", "+%F", env=NOON).stdout.strip()
    results.write_text(results.read_text().replace("game=puzzle", f"game=puzzle\nday={today}"))
    again = alice.start("parlour", "puzzle", "--daily", env=NOON)
    told = again.find("alert", "You have solved today’s puzzle")
    told.find("label", score)
    told.find("push button", "Share…").click()
    again.find("label", re.compile(f"Puzzle of {today}.*\n{score}"))
