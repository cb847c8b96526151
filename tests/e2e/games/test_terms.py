"""A duel's terms, in real windows."""

import re

from harness import Chat, wait_for
from harness.chat import CHALLENGE
from harness.minefield import Board, Invitation, Waiting, write_settings
from shell.test_shell_windows import wait_colour

SECOND_COLOUR = "#C94707"


def test_a_series_on_the_clock_is_kept_for_later(prosody, desktop):
    accounts = prosody.contacts("alice", "bob")
    alice, bob = desktop.person("alice"), desktop.person("bob")
    write_settings(alice, duel_field="quick", duel_clock=10, duel_best_of=3)
    chat = Chat(alice, accounts[0])
    chat.choose(chat.row("bob", "Offline"), CHALLENGE)
    waiting = Waiting(alice)
    waiting.wait_text("bob is offline. The challenge is kept")
    waiting.press("Keep for Later")
    waiting.wait_closed()
    home = alice.start("parlour")
    home.find("label", "Challenge to bob@localhost")
    home.stop()

    # His phone comes first. It has no Parlour, and the game process leaves again.
    prosody.connect("bob", "phone")
    chat.row("bob", "Online")
    wait_for(lambda: not chat.program.children(), "the game process to leave")
    Chat(bob, accounts[1])
    invitation = Invitation(bob)
    invitation.wait_text("Quick field, 10 seconds a move, best of 3")
    invitation.accept()
    boards = Board(alice), Board(bob)
    assert [(board.side, board.me) for board in boards] == [(10, 0), (10, 1)]
    wait_for(lambda: re.search(r"[^.]", "".join(boards[1].rows())), "the click at zero")

    boards[1].resign()
    wait_for(lambda: not any(board.over for board in boards), "the next game")
    assert [board.me for board in boards] == [1, 0]
    # Alice is second now and has kept her colour, so the turn shows in the other.
    boards[0].window.activate_window()
    wait_colour(alice, boards[0].panels[0], SECOND_COLOUR)
    boards[1].resign()
    wait_for(lambda: boards[0].result == "You win the series 2–0", "the series on the banner")
