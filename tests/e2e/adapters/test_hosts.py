"""Duels between different chat clients, and what they survive."""

import os
import signal

import pytest
from harness import wait_for
from harness.chat import Chat
from harness.minefield import DUEL, Board, Invitation, RoomWindow, play_out, write_settings
from hosts import Pidgin, Profanity

ALICE, BOB = "alice@localhost", "bob@localhost"


@pytest.fixture
def alice(prosody, desktop):
    return Pidgin(desktop.person("alice"), prosody.contacts("alice", "bob")[0])


@pytest.fixture
def bob(prosody, desktop, alice):
    return Profanity(desktop.person("bob"), prosody.account("bob"))


def boards_of(*hosts):
    return [Board(host.person) for host in hosts]


def start_duel(alice, bob):
    alice.challenge(BOB)
    bob.wait_line("challenges you to MineField")
    bob.enter("/parlour accept")
    return boards_of(alice, bob)


def assert_carries_on(*hosts):
    """Both players get a turn, and see the same field."""
    boards = boards_of(*hosts)
    wait_for(lambda: any(board.my_turn for board in boards), "a turn")
    for board in sorted(boards, key=lambda board: not board.my_turn):
        last = board.pass_turn()
    for board in boards:
        board.wait_open(last)
    assert boards[0].rows() == boards[1].rows()


def finish(boards):
    """Plays a quick game to the end, and gives the score as the winner would say it."""
    play_out(*boards)
    scores = [board.score for board in boards]
    assert scores[0] == scores[1] and max(scores[0]) == 10
    return "{} to {}".format(*sorted(scores[0], reverse=True))


def write_at(board, text):
    board.window.activate_window()
    board.window.find("text", "Message").click()
    board.desktop.type(text)
    board.desktop.key("Return")


def wait_lines(boards, *lines):
    """Each board shows each line once."""
    for board in boards:
        view = board.window.find("text", "Conversation")
        wait_for(lambda: lines[-1] in view.text, f"{lines[-1]!r} at the board")
        assert [view.text.count(line) for line in lines] == [1] * len(lines)


def test_pidgin_against_profanity(alice, bob):
    write_settings(alice.person, duel_field="quick")
    boards = start_duel(alice, bob)
    lines = ["Ready <b>&</b> set?", "/quit now", "Typed in Profanity", "Typed in Pidgin"]
    write_at(boards[0], lines[0])
    wait_lines(boards, lines[0])
    write_at(boards[1], lines[1])
    alice.wait_line(BOB, "(?s)Ready <b>&</b> set.*/quit now")
    bob.enter(f"/msg {ALICE} {lines[2]}")
    bob.enter("/win console")
    alice.conversation(BOB).activate_window()
    wait_lines(boards, *lines[:3])
    alice.say(BOB, lines[3])
    wait_lines(boards, *lines)
    boards[0].press("Chat")
    alice.conversation(BOB)
    boards[1].press("Chat")
    bob.wait_line(rf"\A {ALICE} \[online\]")
    result = finish(boards)
    alice.wait_line(BOB, result)
    bob.wait_line(result)


def test_pidgin_against_parlour_chat(prosody, desktop, alice):
    bob = Chat(desktop.person("bob"), prosody.account("bob"))
    write_settings(bob.person, duel_field="quick")
    bob.challenge("alice")
    Invitation(alice.person).accept()
    boards = boards_of(alice, bob)
    result = finish(boards)
    boards[0].close()
    alice.open_conversation(BOB)
    alice.wait_line(BOB, f"(?s)challenges you.*{result}")
    wait_for(lambda: not alice.games(), "the game process to leave")


def test_an_occupant_is_challenged_and_the_room_watches(prosody, desktop):
    room = prosody.room("den")
    alice = Pidgin(desktop.person("alice"), prosody.account("alice"))
    bob = Profanity(desktop.person("bob"), prosody.account("bob"))
    carol = Profanity(desktop.person("carol"), prosody.account("carol"))
    carol.join(room, "Carol")
    bob.join(room, "B&o'b")
    alice.join(room, "Alice")
    alice.pop_up(alice.occupant(room, "B&o'b")).find("menu item", "Challenge to MineField").click()
    bob.wait_line("challenges you to MineField")
    bob.enter("/parlour accept")
    assert_carries_on(alice, bob)
    assert carol.games() == [] and carol.ticks == 0

    carol.enter("/parlour watch")
    watched = RoomWindow(carol.person).watch()
    field = Board(alice.person).rows()
    wait_for(lambda: watched.rows() == field, "the onlooker to see the field")

    alice.toggle_plugin()
    alice.toggle_plugin()
    games = bob.games()
    bob.enter("/plugins reload parlour.so")
    wait_for(lambda: games[0] not in bob.games(), "the old game process to leave")
    assert_carries_on(alice, bob)


def test_an_open_challenge_is_taken_and_watched_in_pidgin(prosody, desktop, alice, bob):
    room = prosody.room("den")
    carol = Pidgin(desktop.person("carol"), prosody.account("carol"))
    for host, nick in ((alice, "Alice"), (bob, "Bob"), (carol, "Carol")):
        host.join(room, nick)
    bob.challenge()
    carol.wait_line(room, "Bob is waiting for an opponent")
    for host in alice, carol:
        Invitation(host.person).wait_text("Bob challenges the room to MineField")
    alice.say(room, "/parlour accept")
    Invitation(carol.person).wait_text("someone else accepted")
    boards = boards_of(alice, bob)
    carol.choose(carol.conversation(room), "Conversation", "More", "Games in the Room")
    watched = RoomWindow(carol.person).watch()
    watched.wait_open(boards[1].play())


def test_unloading_mid_game_keeps_the_duel(alice, bob):
    start_duel(alice, bob)[0].pass_turn()
    alice.toggle_plugin()
    wait_for(lambda: not alice.games(), "Pidgin's game process to leave")
    alice.toggle_plugin()
    assert_carries_on(alice, bob)

    bob.enter("/plugins unload parlour.so")
    wait_for(lambda: not bob.games(), "Profanity's game process to leave")
    bob.enter("/plugins load parlour.so")
    assert_carries_on(alice, bob)


def test_a_killed_host_carries_on_when_it_is_back(prosody, alice, bob):
    start_duel(alice, bob)[0].pass_turn()
    alice.program.kill()
    alice.person.wait_gone("frame")
    Board(bob.person).wait_text("is offline")
    alice = Pidgin(alice.person, prosody.account("alice"))
    assert_carries_on(alice, bob)

    os.kill(bob.pid, signal.SIGKILL)
    bob.person.wait_gone("frame")
    assert_carries_on(alice, Profanity(bob.person, prosody.account("bob")))


def test_a_frozen_or_killed_game_leaves_the_hosts_alone(alice, bob):
    start_duel(alice, bob)[0].pass_turn()
    games = alice.games() + bob.games()
    assert len(games) == 2
    try:
        for game in games:
            os.kill(game, signal.SIGSTOP)
        bob.enter("/parlour puzzle")
        bob.enter(f"/msg {ALICE} Still there?")
        alice.wait_line(BOB, "Still there")
        alice.say(BOB, "/parlour puzzle")
        alice.say(BOB, "I am.")
        bob.wait_line("I am.")
    finally:
        for game in games:
            os.kill(game, signal.SIGKILL)
    for host in (alice, bob):
        host.person.find("frame", DUEL, where=lambda window: window.pid not in games)
    assert_carries_on(alice, bob)
