"""Duels between real parlour-chat windows on Prosody, with real clicks."""

import re

import pytest
from harness import wait_for
from harness.chat import Bot, Chat
from harness.minefield import Board, Invitation, RoomWindow, Waiting, play_out, write_settings

MARKUP = "<b>Al &amp; %s</b>"


@pytest.fixture
def chats(prosody, desktop):
    return [Chat(desktop.person(account.name), account)
            for account in prosody.contacts("alice", "bob")]


def start_duel(alice, bob):
    alice.challenge("bob")
    Invitation(bob.person).accept()
    return Board(alice.person), Board(bob.person)


def test_from_the_context_menu_to_the_winner(prosody, desktop):
    people = desktop.person("alice"), desktop.person("bob")
    write_settings(people[0], player_name=MARKUP)
    alice, bob = map(Chat, people, prosody.contacts("alice", "bob"))

    alice.challenge("bob")
    waiting = Waiting(alice.person)
    invitation = Invitation(bob.person)
    invitation.wait_text(f"^{re.escape(MARKUP)} challenges you")
    invitation.wait_text("^alice@localhost$")
    wait_for(lambda: invitation.is_urgent, "the invitation to call for attention")
    assert desktop.active_window_id() != desktop.window_id(invitation.window)

    invitation.accept()
    boards = first, second = Board(alice.person), Board(bob.person)
    waiting.wait_closed()
    invitation.wait_closed()
    assert first.names == second.names == (MARKUP, "bob")
    assert first.status == "Your turn."
    assert MARKUP in second.status

    play_out(*boards, clicks=10)
    first.window.key("ctrl+r")
    assert not any("chance" in cell.name for cell in first.cells)
    play_out(*boards)
    first.window.activate_window()
    first.wait_text(r"^Closing in \d+ second")
    second.window.wait_gone("label", re.compile("^Closing in"))
    first.window.key("Shift_L")
    first.window.wait_gone("label", re.compile("^Closing in"))

    score = first.score
    assert second.score == score
    assert max(score) == 26 or score == (25, 25)
    assert first.winner == second.winner == (score.index(26) if 26 in score else None)
    for board in boards:
        won = board.winner == board.me
        assert bool(board.window.peek("image", "Victory")) == won
        assert board.result.startswith("You win, 26 to ") == won
    assert first.rows() == second.rows()
    assert sum("nobody found" in cell.name for cell in first.cells) == 50 - sum(score)
    assert not alice.person.peek("frame", re.compile("^Review"))

    second.window.activate_window()
    second.wait_text("^Closing in [1-9] second")
    second.wait_closed()
    assert first.window.showing


def test_challenges_that_come_to_nothing(chats):
    alice, bob = chats
    alice.challenge("bob")
    Invitation(bob.person).decline()
    waiting = Waiting(alice.person)
    waiting.wait_text("declined")
    waiting.close()
    assert not any(chat.person.peek("panel", "Field") for chat in chats)

    alice.challenge("bob")
    invitation = Invitation(bob.person)
    Waiting(alice.person).cancel()
    invitation.wait_text("cancelled")
    assert not invitation.window.peek("push button", "Accept")
    invitation.press("Close")
    invitation.wait_closed()

    alice.challenge("bob")
    Invitation(bob.person)
    bob.program.stop()
    Waiting(alice.person).wait_text("went offline")


def test_a_contact_without_parlour_can_be_told_about_it(prosody, desktop):
    account, _ = prosody.contacts("alice", "bob")
    bob = prosody.connect("bob")
    alice = Chat(desktop.person("alice"), account)
    alice.challenge("bob")
    waiting = Waiting(alice.person)
    waiting.wait_text("does not seem to have Parlour")
    waiting.press("Send a Message About Parlour")
    assert "Parlour" in bob.expect("message", "{*}body").findtext("{*}body")
    waiting.wait_closed()


def test_challenges_that_cross_give_one_duel(prosody, chats):
    alice, bob = chats
    for chat, other in (alice, "bob"), (bob, "alice"):
        chat.row(other, "Online")
    with prosody.process.frozen():
        for chat, other in (alice, "bob"), (bob, "alice"):
            chat.challenge(other)
            Waiting(chat.person)
    boards = Board(alice.person), Board(bob.person)
    play_out(*boards, clicks=2)
    for chat in chats:
        wait_for(lambda: len(chat.person.find_all("frame", re.compile("^MineField"))) == 1,
                 "the board alone")


def test_draw_rematch_and_resignation(chats):
    alice, bob = chats
    first, second = start_duel(alice, bob)
    second.press("Offer a Draw")
    first.wait_text("^bob offers a draw")
    first.press("Accept the Draw")
    for board in first, second:
        board.wait_text("by agreement")
        assert board.winner is None

    first.wait_text("^Closing in")
    first.click(0)
    first.window.wait_gone("label", re.compile("^Closing in"))
    first.press("Rematch")
    second.wait_text("^alice asks for a rematch")
    assert not second.window.peek("label", re.compile("^Closing in"))
    assert not bob.person.peek("frame", "MineField Invitations")
    second.press("Accept")
    for board in first, second:
        wait_for(lambda: board.names == ("bob", "alice"), "the roles to swap")

    second.pass_turn()
    first.window.key("ctrl+n")
    first.answer("Cancel")
    first.resign()
    second.wait_text("You win: alice resigned")
    assert first.winner == second.winner == 0

    second.press("Rematch")
    first.press("Decline")
    second.wait_text("alice declined")


def test_a_window_that_was_asked_for_comes_in_front(chats, desktop):
    alice = chats[0]
    first, _ = start_duel(*chats)
    first.play()
    alice.menu("Games", "Mastermind")
    asked_for = desktop.window_id(alice.person.find("frame", "Mastermind"))
    wait_for(lambda: desktop.active_window_id() == asked_for, "the new window to come in front")


def test_a_click_is_pending_at_once_and_then_calls_the_opponent(chats):
    first, second = start_duel(*chats)
    with chats[1].program.frozen():
        first.click(0)
        wait_for(lambda: first.cells[0].name == "A1, being opened", "the pending mark")
        first.click(255)
        first.wait_text("^Waiting for bob to answer your move")
    first.wait_open(0)
    assert first.cells[255].name != "P16, being opened"

    if first.my_turn:
        first.pass_turn()
    second.wait_spoken(r"alice opens .*[A-P]\d+.* Your turn\.$")
    wait_for(lambda: second.is_urgent, "the board to call for attention")
    assert not first.is_urgent


def test_closing_warns_and_can_keep_the_duel(chats):
    alice, bob = chats
    first, second = start_duel(alice, bob)
    cell = first.play()
    first.window.close_window()
    first.answer("Cancel")
    first.window.close_window()
    first.answer("Keep for Later")
    first.wait_closed()
    second.wait_text("^alice asks to adjourn")
    second.press("Adjourn")
    second.wait_text("^Adjourned")

    alice.challenge("bob")
    first = Board(alice.person)
    assert not first.is_closed(cell)
    first.window.close_window()
    first.answer("Resign")
    first.wait_closed()
    second.wait_text("You win: alice resigned")


def test_invitations_share_a_window_and_duels_run_at_once(world, prosody, desktop):
    account, *others = prosody.contacts("alice", "bob", "carol")
    alice = Chat(desktop.person("alice"), account)
    bots = [Bot(world.person(other.name), other, "--challenge", account.jid) for other in others]
    invitation = Invitation(alice.person)
    for name in "bob", "carol":
        invitation.card(name)
    assert len(alice.person.find_all("frame", re.compile("^MineField"))) == 1

    boards = []
    for name in "bob", "carol":
        invitation.accept(name)
        boards.append(Board(alice.person, f"MineField with {name}"))
    for board in boards:
        board.play()
    bots[0].program.stop()
    boards[0].wait_text("bob is offline; the game is kept")
    play_out(boards[1], clicks=2)


def test_a_room_watches_unless_a_player_refuses(prosody, desktop):
    room = prosody.room("den")
    alice, bob, carol = (Chat(desktop.person(name), prosody.account(name), "--room", room)
                         for name in ("alice", "bob", "carol"))
    alice.open("den")
    alice.challenge_occupant("bob")
    invitation = Invitation(bob.person)
    assert "checked" in invitation.window.find("check box", "Let the room watch").states
    invitation.accept()
    boards = Board(alice.person), Board(bob.person)
    play_out(*boards, clicks=2)

    carol.watch_room("den")
    gallery = RoomWindow(carol.person)
    watched = gallery.watch("alice against bob")
    watched.click(255)
    play_out(*boards, clicks=1)
    wait_for(lambda: watched.rows() == boards[0].rows(), "the onlooker's field")
    assert not watched.window.peek("push button", "Review")
    boards[1].resign()
    watched.window.find("push button", "Review")
    assert watched.winner == 0

    boards[1].press("Rematch")
    boards[0].wait_text("^The room can watch")
    boards[0].press("Play Unwatched")
    wait_for(lambda: boards[1].names == ("bob", "alice"), "the rematch")
    boards[1].play()
    gallery.wait_text("^No game that can be watched")
    assert not gallery.window.find("list box", "Playing").children
