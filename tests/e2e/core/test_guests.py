"""Play by chat, against a scripted client that has no Parlour."""

import re
import threading

import pytest
from harness import Bot, Chat, wait_for
from harness.guest import Guest
from harness.minefield import Board, Waiting, play_out


def points(result):
    return sorted(map(int, re.search(r"(\d+) to (\d+)", result).groups()))


def check_boards(guest, as_pictures):
    assert len(guest.boards) >= 2
    for board in guest.boards:
        assert (board.picture is not None) == as_pictures
        if as_pictures:
            assert len(board.picture) < 40_000
        else:
            assert max(map(len, board.text.split("```")[1].splitlines())) <= 32


@pytest.mark.parametrize("uploads", [False, True], ids=["text", "pictures"])
@pytest.mark.parametrize("kind", ["prosody", "ejabberd"])
def test_a_stranger_plays_the_bot(world, kind, uploads):
    server = getattr(world, kind)(uploads=uploads)
    bot = Bot(world.person("bot"), server.account("bot"), "--level", "greedy", "--games", 1)
    guest = Guest(server.connect("bob"), "bot@localhost")
    guest.say("Hello?")
    guest.wait_line("Write “play”")
    guest.say("Play")
    guest.wait_line("runs the game for both")
    assert points(guest.play_out()) == sorted(bot.wait_scores()[0])
    assert max(bot.scores[0]) == 10
    assert len(guest.heard) - len(guest.boards) == (3 if uploads else 2)
    check_boards(guest, uploads)
    assert bot.program.wait() == 0


def test_a_failed_upload_gives_text(world):
    server = world.prosody()
    bot = Bot(world.person("bot"), server.account("bot"))
    authority = server.ca_file.read_text()
    guest = Guest(server.connect("bob"), "bot@localhost", side=16)
    server.ca_file.write_text(world.prosody().ca_file.read_text())
    guest.say("play classic")
    board = guest.wait_board()
    assert board.picture is None and len(board.closed) == 256
    server.ca_file.write_text(authority)
    guest.say("picture")
    board = guest.wait_board()
    assert board.picture and len(board.closed) == 256
    guest.say("resign")
    guest.wait_line("bob resigned")
    assert bot.wait_scores() == [(0, 0)]


@pytest.mark.parametrize("kind", ["prosody", "ejabberd"])
def test_a_move_that_waited_for_a_killed_bot_counts_once(world, kind):
    server = getattr(world, kind)(uploads=False)
    home, (account, _) = world.person("bot"), server.contacts("bot", "bob")
    bot = Bot(home, account, pace=60000)
    guest = Guest(server.connect("bob"), "bot@localhost")
    guest.say("play")
    guest.wait_board()
    bot.program.kill()
    guest.client.expect("presence", test=lambda stanza: (
        stanza.get("type") == "unavailable" and stanza.get("from") == bot.address))
    for _ in range(2):
        guest.client.send("<message to='bot@localhost' type='chat' id='first'><body>e5</body>"
                          "</message>")
    guest.client.sync()
    Bot(home, account)
    guest.wait_line("bob (opened E5|found 1 mine)")
    guest.say("help")
    assert "Take turns" in guest.read().text


def test_two_occupants_play_with_one_of_two_bots_dealing(world):
    prosody = world.prosody(uploads=False)
    room = prosody.room("club")
    bots = [Bot(world.person(name), prosody.account(name), "--room", room)
            for name in ("dealer", "idler")]
    guests = {}
    for name in "ann", "ben":
        client = prosody.connect(name)
        client.join(room, name)
        guests[name] = Guest(client, room, dealer="dealer")
    ann, ben = guests.values()
    ann.say("play")
    ben.wait_line("ann wants to play.*\n.*I run the game for both")
    ben.say("play")
    seats = [Guest(guest.client, f"{room}/dealer") for guest in (ann, ben)]
    playing = threading.Thread(target=seats[0].play_out)
    playing.start()
    result = seats[1].play_out()
    playing.join()
    assert ben.read().text == f"MineField: {result}"
    assert points(result) == sorted(bots[0].wait_scores()[0])
    assert not [stanza for stanza in ben.client.inbox
                if stanza.get("from") == f"{room}/idler" and stanza.findtext("{*}body")]


def test_a_contact_who_is_offline_plays_later_and_asks_for_more(world, desktop):
    server = world.prosody()
    account, _ = server.contacts("alice", "bob")
    alice = Chat(desktop.person("alice"), account)
    alice.choose(alice.row("bob", "Offline"), "Challenge to MineField")
    waiting = Waiting(alice.person)
    waiting.press("Play by Chat")
    waiting.wait_text("has the rules")
    waiting.close()
    wait_for(lambda: not alice.program.children(), "the game process to leave")

    bob = Guest(server.connect("bob"), "alice@localhost")
    bob.wait_line("alice invites you")
    bob.say("meet me at b5")
    bob.say("Yes!")
    board = Board(alice.person)
    assert board.side == 10
    results = []
    playing = threading.Thread(target=lambda: results.append(bob.play_out()))
    playing.start()
    play_out(board)
    playing.join()
    assert points(results[0]) == sorted(board.score)
    check_boards(bob, as_pictures=True)
    alice.open("bob")
    assert "meet me at b5" in alice.transcript
    assert re.search(r"\b[A-J]\d+\b", alice.transcript.partition("MineField: ")[0])
    assert "MineField: " in alice.transcript and "https:" not in alice.transcript

    bob.say("play")
    bob.wait_line("Waiting for alice")
    board.press("Accept")
    assert len(bob.wait_board().closed) == 100


def test_uploads_trust_the_ca_file_of_the_login_window(prosody, desktop):
    account, _ = prosody.contacts("alice", "bob")
    program = desktop.person().start("parlour-chat", "--account", account.jid,
                                     "--server", f"{account.host}:{account.port}")
    program.find("toggle button", "Connection").key("alt+n")
    program.find("text", "CA file").fill(str(account.ca_file))
    program.find("password text", "Password").fill(account.password)
    desktop.key("Return")
    alice = Chat(program.person, account, program=program)
    bob = Guest(prosody.connect("bob"), "alice@localhost")
    alice.challenge("bob")
    Waiting(alice.person).press("Play by Chat")
    bob.wait_line("alice invites you")
    bob.say("yes")
    Board(alice.person)
    bob.say("board")
    assert bob.wait_board().picture
