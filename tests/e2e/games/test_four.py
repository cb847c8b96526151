"""Four in a Row, in real windows and on the command line."""

import re

from harness import ROOT, Chat, wait_for
from harness.minefield import REVIEW, RoomWindow, Window

RECORD = ROOT / "tests/data/record-v3.duel"


class Four(Window):
    def __init__(self, scope, title="^Four in a Row"):
        super().__init__(scope, re.compile(title))
        self.cells = self.window.find("panel", "Board").children

    def cell(self, column, row):
        return self.cells[(6 - row) * 7 + column - 1]

    def wait_disc(self, column, row, words=""):
        cell = self.cell(column, row)
        wait_for(lambda: "empty" not in cell.name and words in cell.name, f"the disc {words}")


def test_solving_and_replaying_need_no_display(world):
    person = world.person()
    assert person.run("parlour", "four", "--solve", "545343554336").stdout == "win\n"
    assert person.run("parlour", "four", "--solve", "5453435543364").stdout == "loss\n"
    refused = person.run("parlour", "four", "--solve", "4444444")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "Move 7 is in column 4, which is full." in refused.stderr
    assert person.run("parlour", "replay", "--text", RECORD).stdout.endswith("..BBABA\nA 1 B 0\n")


def test_practice_by_keyboard_is_resumed(desktop):
    person = desktop.person()
    game = person.start("parlour", "four", "--level", "expert")
    board = Four(game)
    board.window.key("2", "Return")
    board.wait_disc(2, 1, "You")
    board.wait_spoken("Computer played column")
    board.close()
    Four(person.start("parlour", "four")).wait_disc(2, 1, "You")


def test_a_duel_from_the_menu_to_the_review(prosody, desktop):
    accounts = prosody.contacts("alice", "bob")
    people = desktop.person("alice"), desktop.person("bob")
    chat = Chat(people[0], accounts[0])
    Chat(people[1], accounts[1])
    chat.choose(chat.row("bob", "Online"), "Challenge to Four in a Row")
    invitation = Window(people[1], re.compile("Invitations"))
    invitation.wait_text("Four in a Row, no clock")
    invitation.press("Accept")
    boards = [Four(person, "^Four in a Row with") for person in people]
    heights = [0] * 8
    for move, column in enumerate(map(int, "54534355433644657")):
        heights[column] += 1
        boards[move % 2].cell(column, 6).do_action()
        for board in boards:
            board.wait_disc(column, heights[column])
    assert boards[1].cell(7, 1).name == "Column 7, row 1, alice, in the winning line"

    boards[1].window.key("ctrl+r")
    review = Four(people[1], REVIEW)
    review.wait_text("You lost the game with move 6, in column 3. Column 4 would have won.")
    assert review.cell(4, 3).name == "Column 4, row 3, empty, the better move"


def test_the_rooms_window_remembers_the_game(prosody, desktop):
    person = desktop.person()
    Chat(person, prosody.account("alice"), "--room", prosody.room("den")).watch_room("den")
    window = RoomWindow(person)
    window.window.find("toggle button", "Your terms").click()
    person.find("radio button", "Four in a Row").click()
    person.wait_gone("radio button", "Quick")
    window.window.find("push button", "Wait for a Game").do_action()
    assert window.row("Waiting", "alice").description == "Four in a Row, no clock"
    assert "duel-game=four" in (person.home / ".config/parlour/settings.ini").read_text()
