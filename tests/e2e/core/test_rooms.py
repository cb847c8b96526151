"""Duels in rooms on both servers, with their default rate limits."""

import re

from harness import Bot, Chat, wait_for
from harness.minefield import Board, Invitation, RoomWindow, Waiting, play_out

MODERATED = {"muc#roomconfig_moderatedroom": "1"}
ADMIN = "http://jabber.org/protocol/muc#admin"


def open_room(server, settings=None):
    """The room's address, and its owner, who has no Parlour."""
    room, owner = server.room("den"), server.connect("owner")
    owner.join(room, "owner")
    if settings:
        owner.configure_room(room, settings)
    return room, owner


def enter(server, desktop, room, name):
    chat = Chat(desktop.person(name), server.account(name), "--room", room)
    chat.row("den", "Joined")
    chat.open("den")
    return chat


def set_role(owner, room, nick, role):
    owner.request(f"<query xmlns='{ADMIN}'><item nick='{nick}' role='{role}'/></query>", room)


def lines_heard(owner):
    owner.sync()
    return [text for stanza in owner.inbox if (text := stanza.findtext("{*}body"))
            and "/" in stanza.get("from")]


def test_a_late_onlooker_ends_with_the_players_field(server, world, desktop):
    room, owner = open_room(server)
    bob = Bot(world.person("bob"), server.account("bob"), "--room", room, "--level", "expert")
    carol, alice = (enter(server, desktop, room, name) for name in ("carol", "alice"))
    alice.challenge_occupant("bob")
    board = Board(alice.person)
    play_out(board, clicks=3)
    alice.change_nick("den", "Al & <co>")
    play_out(board, clicks=2)
    board.wait_turn()
    assert not carol.program.children()

    carol.watch_room("den")
    watched = RoomWindow(carol.person).watch("alice against bob")
    wait_for(lambda: watched.rows() == board.rows(), "the field while both players think")
    play_out(board)
    board.window.key("Shift_L")
    watched.wait_over()
    assert watched.rows() == board.rows()
    assert bob.wait_scores() == [board.score] == [watched.score]
    [result] = wait_for(lambda: lines_heard(owner), "the result, which is all that the room reads")
    assert f"{max(board.score)} to {min(board.score)}" in result


def test_leaving_rejoining_and_a_taken_nick(server, world, desktop):
    room, _ = open_room(server)
    Bot(world.person("bob"), server.account("bob"), "--room", room, "--unwatched")
    alice = enter(server, desktop, room, "alice")
    alice.challenge_occupant("bob")
    board = Board(alice.person)
    play_out(board, clicks=2)
    alice.leave("den")
    board.wait_text("You are not in the room; the game is kept")

    impostor = server.connect("mallory")
    impostor.join(room, "alice")
    impostor.expect("message", "{*}here")
    alice.join(room, Nickname="alicia")
    board.wait_text("turn")
    play_out(board, clicks=2)
    impostor.sync()
    assert not [stanza for stanza in impostor.inbox if stanza.find("{*}play") is not None]


def test_a_visitor_plays_and_watches(server, world, desktop):
    room, owner = open_room(server, MODERATED)
    vera = enter(server, desktop, room, "vera")
    set_role(owner, room, "vera", "visitor")
    Bot(world.person("bob"), server.account("bob"), "--room", room)
    set_role(owner, room, "bob", "participant")
    vera.challenge_occupant("bob")
    play_out(Board(vera.person), clicks=2)
    assert not lines_heard(owner)

    alice = enter(server, desktop, room, "alice")
    set_role(owner, room, "alice", "participant")
    alice.challenge_occupant("bob")
    board = Board(alice.person)
    play_out(board, clicks=2)
    board.wait_turn()
    vera.watch_room("den")
    watched = RoomWindow(vera.person).watch("alice against bob")
    wait_for(lambda: watched.rows() == board.rows(), "the visitor's view")


def test_without_private_messages(ejabberd, desktop):
    room, owner = open_room(ejabberd, MODERATED)
    # Debian 12's ejabberd has an option of its own in place of the standard one.
    standard = "muc#roomconfig_allowpm"
    owner.configure_room(room, {standard: "none"} if standard in owner.room_options(room)
                         else {"allow_private_messages": "0"})
    alice, bob = (enter(ejabberd, desktop, room, name) for name in ("alice", "bob"))
    alice.challenge_occupant("bob")
    waiting = Waiting(alice.person)
    waiting.wait_text("forbids private messages")
    assert not bob.program.children()
    waiting.press("Play in Public")
    invitation = Invitation(bob.person)
    invitation.wait_text("the whole room can watch")
    invitation.accept()
    boards = Board(alice.person), Board(bob.person)
    play_out(*boards, clicks=3)

    def corners():
        return [board.cells[0].point() for board in boards]
    usual = corners()
    set_role(owner, room, "bob", "visitor")
    for board in boards:
        board.wait_text("no way to play")
    assert corners() == usual
    set_role(owner, room, "bob", "participant")
    for board in boards:
        board.window.wait_gone("label", re.compile("no way to play"))
    play_out(*boards, clicks=2)
    assert boards[0].rows() == boards[1].rows()
