"""The games as Wayland clients, with real input."""

import os
import re
import signal
import sys

import pytest
from harness import ROOT, Bot, Chat, wait_for
from harness.minefield import Board, Invitation
from harness.wayland import WaylandDesktop


@pytest.fixture
def desktop(world):
    return WaylandDesktop(world)


def has_keyboard(desktop, window):
    return desktop.active_window_id() == desktop.window_id(window)


def be_challenged_while_typing(world, prosody, person):
    alice, bob = prosody.contacts("alice", "bob")
    chat = Chat(person, alice, env={"WAYLAND_DEBUG": "client"})
    chat.open("bob")
    chat.window.find("text", "Message").fill("Still ")
    return chat, Bot(world.person("bob"), bob, "--challenge", alice.jid)


def test_an_invitation_leaves_the_keyboard_and_leads_to_a_duel(world, prosody, desktop):
    person = desktop.person()
    services = person.start(sys.executable, ROOT / "tests/e2e/harness/desktop_services.py")
    services.wait_output("^ready$")
    chat, bot = be_challenged_while_typing(world, prosody, person)
    services.wait_output(r'"Notify".*challenges you.*, 0\]$')
    desktop.key(*"typing", "Return")
    chat.wait_line("Still typing")

    os.kill(services.pid, signal.SIGUSR1)
    invitation = Invitation(person)
    wait_for(lambda: has_keyboard(desktop, invitation.window), "the invitation to come forward")
    chat.program.wait_output(r'activate\("token-of-the-click"')
    invitation.accept()
    board = Board(person)
    wait_for(lambda: has_keyboard(desktop, board.window), "the board to come forward")
    for _ in range(2):
        board.wait_turn()
        cell = board.first_closed()
        board.cells[cell].click()
        board.wait_open(cell)
    board.wait_turn()
    score = board.score
    board.resign()
    assert bot.wait_scores() == [score]


def test_without_notifications_a_stray_key_accepts_nothing(world, prosody, desktop):
    chat, bot = be_challenged_while_typing(world, prosody, desktop.person())
    invitation = Invitation(chat.person)
    wait_for(lambda: has_keyboard(desktop, invitation.window), "the invitation")
    desktop.key("space", "Return")
    invitation.decline()
    bot.program.wait_output("alice declined")


def test_the_solo_games_come_forward_and_play(desktop):
    person = desktop.person()
    pegs = person.start("parlour", "mastermind").find("frame", "Mastermind")
    wait_for(lambda: has_keyboard(desktop, pegs), "Mastermind to come forward")
    desktop.key(*"12345")
    pegs.find("push button", "Evaluate").click()
    pegs.find(None, re.compile("^Guess 1, answer: "))

    (person.home / "quick.puzzle").write_text("tmOpn=0\ntmStt=0\ntmMix=0\n")
    puzzle = person.start("parlour", "puzzle", "quick.puzzle").find("frame")
    wait_for(lambda: has_keyboard(desktop, puzzle), "the puzzle to come forward")
    puzzle.find(None, re.compile("belongs at"))
    for piece in puzzle.find(None, "Puzzle board").children[:2]:
        piece.click()
    puzzle.find("statusbar", re.compile("^Moves: 1 "))
