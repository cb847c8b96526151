"""Duels that outlive kills and restarts, on real servers."""

import os
import signal

from harness import Bot, Chat, befriend, wait_for
from harness.minefield import Board, Invitation, play_out
from throwaway.process import TIMEOUT

# Seconds of silence before parlour-chat pings, and those that it gives the answer.
GIVING_UP = 60 + 30


def start_duel(desktop, alice_account, bob_account):
    chats = [Chat(desktop.person(account.name), account)
             for account in (alice_account, bob_account)]
    chats[0].challenge("bob")
    Invitation(chats[1].person).accept()
    play_out(*(Board(chat.person) for chat in chats), clicks=3)
    return chats


def assert_goes_on(chats, rows):
    """Both windows are back without anyone asking, show all of `rows`, and take more clicks."""
    boards = [Board(chat.person) for chat in chats]
    for board in boards:
        board.wait_text(r"^(Your|It is \w+’s) turn\.$")
        wait_for(lambda: board.panels[1 - board.me].description != "Offline",
                 "the opponent to answer")
    wait_for(lambda: boards[0].rows() == boards[1].rows(), "one field on both sides")
    assert all(old in (".", new) for old, new in zip("".join(rows), "".join(boards[0].rows())))
    play_out(*boards, clicks=2)
    assert boards[0].rows() == boards[1].rows() != rows
    return boards


def kill_game(chat):
    (game,) = chat.program.children()
    os.kill(game, signal.SIGKILL)
    wait_for(lambda: game not in chat.program.children(), "the game process to end")


def kill_client(chat):
    for game in chat.program.children():
        os.kill(game, signal.SIGSTOP)
        os.kill(chat.program.pid, signal.SIGKILL)
        os.kill(game, signal.SIGKILL)
    chat.program.kill()


def test_kills_on_either_side_and_on_both(prosody, desktop):
    chats = start_duel(desktop, *prosody.contacts("alice", "bob"))
    rows = Board(chats[0].person).rows()
    kill_game(chats[1])
    rows = assert_goes_on(chats, rows)[0].rows()
    for chat in chats:
        kill_game(chat)
    boards = assert_goes_on(chats, rows)

    # The click is made while the opponent is gone, and its maker is killed in turn.
    mover = 0 if boards[0].my_turn else 1
    rows, cell = boards[mover].rows(), boards[mover].first_closed()
    kill_client(chats[1 - mover])
    boards[mover].wait_text("is offline; the game is kept")
    boards[mover].click(cell)
    wait_for(lambda: "being opened" in boards[mover].cells[cell].name, "the pending click")
    kill_client(chats[mover])
    chats = [Chat(chat.person, chat.account) for chat in chats]
    for chat in chats:
        Board(chat.person).wait_open(cell)
    assert_goes_on(chats, rows)


def test_server_crash(server, desktop):
    chats = start_duel(desktop, *server.contacts("alice", "bob"))
    board = Board(chats[0].person)
    rows = board.rows()
    # ejabberd writes its accounts out only when it stops in good order.
    server.restart()
    assert_goes_on(chats, rows)
    rows = board.rows()
    server.kill()
    board.wait_text("You are offline; the game is kept")
    server.start()
    assert_goes_on(chats, rows)


def test_connection_that_dies_in_silence(prosody, desktop):
    chats = start_duel(desktop, *prosody.contacts("alice", "bob"))
    boards = [Board(chat.person) for chat in chats]
    mover = next(board for board in boards if board.my_turn)
    rows, cell = mover.rows(), mover.first_closed()
    with prosody.process.frozen():
        mover.click(cell)
        for board in boards:
            board.wait_text("You are offline; the game is kept", timeout=GIVING_UP + TIMEOUT)
    for board in boards:
        board.wait_open(cell)
    assert_goes_on(chats, rows)


def test_second_client_on_one_machine_waits_its_turn(prosody, desktop):
    alice, bob = start_duel(desktop, *prosody.contacts("alice", "bob"))
    second = Chat(bob.person, bob.account)
    second.row("alice", "Online")
    rows = assert_goes_on([alice, bob], Board(alice.person).rows())[0].rows()
    assert not second.program.peek("panel", "Field")
    kill_client(bob)
    assert_goes_on([alice, second], rows)


def test_between_prosody_and_ejabberd(world):
    accounts = [server.account(name) for server, name in zip(world.federation(), ("alice", "bob"))]
    befriend(*accounts)
    bob = Bot(world.person("bob"), accounts[1])
    alice = Bot(world.person("alice"), accounts[0], "--challenge", accounts[1].jid)
    assert alice.wait_scores() == bob.wait_scores()
    assert max(alice.scores[0]) == 26 or alice.scores[0] == (25, 25)
