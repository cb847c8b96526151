"""Home is where a day starts."""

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
