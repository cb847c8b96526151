"""The last release leaves things unfinished with other people, and the working tree goes on."""

import re

import old
import pytest
from harness import Bot, Chat, wait_for
from harness.guest import Guest
from harness.minefield import Board, RoomWindow


@pytest.fixture
def alice(upgrader, released):
    return upgrader(released)


def open_cells(board):
    return {cell for cell in range(len(board.cells)) if not board.is_closed(cell)}


def stored(person, pattern):
    return list(person.home.glob(f".local/share/parlour/{pattern}"))


def test_a_game_by_chat(prosody, alice):
    account, _ = prosody.contacts("alice", "bob")
    chat = old.OldChat(alice, account)
    chat.challenge_absent("bob", "Play by Chat")
    client = prosody.connect("bob")
    client.expect("message", test=lambda line: "invites you" in line.findtext("{*}body", ""))
    client.chat(account.jid, "yes")
    board = old.OldBoard(chat.program)
    # Who begins is tossed for, and a mine gives another turn.
    for cell in range(99, 89, -1):
        if board.my_turn:
            break
        client.chat(account.jid, f"{'abcdefghij'[cell % 10]}10")
        wait_for(lambda: cell in board.open_cells(), "the guest's move")
    board.click()
    board.pass_turn()
    opened, score = board.open_cells(), board.score
    chat.program.stop()
    client.close()

    alice.upgrade()
    chat = Chat(alice, account)
    chat.row("bob")
    bob = Guest(prosody.connect("bob"), account.jid)
    cell = min(set(range(100)) - opened)
    bob.say("board")
    wanted = {f"{'ABCDEFGHIJ'[each % 10]}{each // 10 + 1}" for each in set(range(100)) - opened}
    while set(bob.wait_board().closed) != wanted:
        pass  # The old program's boards may have waited on the server.
    bob.say(f"{'abcdefghij'[cell % 10]}{cell // 10 + 1}")
    board = Board(alice)
    board.wait_open(cell)
    assert open_cells(board) > opened and sum(board.score) - sum(score) in (0, 1)
    bob.say("resign")
    board.wait_over()
    assert board.winner == board.me


def test_a_series(world, prosody, released, alice):
    account, rival = prosody.contacts("alice", "bob")
    bot = Bot(world.person("bob", released), rival, "--level", "easy", "--games", 1)
    old.write_settings(alice, "duel-best-of=3")
    chat = old.OldChat(alice, account)
    board = chat.challenge("bob")
    board.resign(chat.program)
    bot.wait_scores()
    board.wait_turn()
    opened = board.play(1)
    chat.program.stop()

    alice.upgrade()
    Chat(alice, account)
    board = Board(alice)
    assert open_cells(board) == opened
    board.play()
    board.resign()
    board.window.find(None, where=lambda part: re.search("wins the series 2–0", part.description))
    assert bot.program.wait() == 0 and len(bot.scores) == 2


def test_a_kept_challenge_and_unread_messages(world, alice):
    # So that only the home can have kept the messages.
    prosody = world.prosody(archive=False, stream_management=False)
    account, rival, _ = prosody.contacts("alice", "bob", "carol")
    old.write_settings(alice, "duel-field=quick")
    chat = old.OldChat(alice, account)
    window = chat.challenge_absent("bob", "Keep for Later")
    wait_for(lambda: not window.showing, "the window to close")
    carol = prosody.connect("carol")
    lines = ["Dinner at <8> & a game?", "Привет\nand a second line"]
    for line in lines:
        carol.chat(account.jid, line)
    wait_for(lambda: any("second line" in path.read_text()
                         for path in stored(alice, "chat-unread-*.ini")), "the unread messages")
    chat.program.kill()
    chat.program.stop()

    alice.upgrade()
    (alice.home / ".config/parlour/settings.ini").unlink()
    chat = Chat(alice, account)
    chat.row("carol", "Online, 2 unread")
    chat.open("carol")
    for line in lines:
        chat.wait_line(line)
    bot = Bot(world.person("bob"), rival, pace=60000)
    board = Board(alice)
    assert board.side == 10
    board.play()
    board.resign()
    assert bot.wait_scores() == [board.score]


def test_an_evening(world, prosody, released, alice):
    room, account = prosody.room("den"), prosody.account("alice")
    bob = world.person("bob", released)
    bot = Bot(bob, prosody.account("bob"), "--room", room, "--level", "easy")
    chat = old.OldChat(alice, account, "--room", room)
    chat.challenge_occupant("den", "bob").resign(chat.program)
    chat.choose("den", "Joined", "Games in the Room")
    chat.program.find("list box", "Tonight").find("list item", "bob")
    chat.program.stop()
    bot.program.stop()

    # With bob gone, only her own file knows the result.
    alice.upgrade()
    chat = Chat(alice, account, "--room", room)
    chat.watch_room("den")
    window = RoomWindow(alice)

    def wait_standings(points):
        wanted = [("1", points, "bob"), ("2", "0", "alice")]
        wait_for(lambda: window.table("Tonight") == wanted, f"the standings {wanted}")
    wait_standings("1")
    Bot(bob, prosody.account("bob"), "--room", room, "--level", "easy")
    chat.open("den")
    chat.challenge_occupant("bob")
    Board(alice).resign()
    wait_standings("2")
