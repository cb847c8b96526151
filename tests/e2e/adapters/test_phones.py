"""Three games in a row with a phone on each side. The player's phone takes all that is written to
the bare address, so the host has only carbon copies and the archive to go by."""

import re

import pytest
from harness import Bot, Chat, wait_for
from harness.guest import RESULT, Guest
from harness.minefield import Board, Waiting, cell_name
from harness.phone import Phone
from hosts import Gajim, Pidgin, Profanity

ALICE, BOB = "alice@localhost", "bob@localhost"
OMEMO = ("<body>This message is encrypted.</body><encrypted xmlns='eu.siacs.conversations.axolotl'>"
         "<header sid='1'/><payload>AA==</payload></encrypted>")


def phones(world, kind):
    server = getattr(world, kind)(uploads=False)
    alice, bob = server.contacts("alice", "bob")
    own_phone = Phone(world, alice)
    own_phone.send("<presence><priority>100</priority></presence>")
    own_phone.sync()
    return alice, own_phone, Guest(Phone(world, bob), ALICE)


def start(kind, person, account):
    return Gajim(person, account, chats=[BOB]) if kind is Gajim else kind(person, account)


def end(host):
    """The server keeps a killed Gajim's stream, and tells nobody."""
    games = host.program.children() if isinstance(host, Chat) else host.games()
    if isinstance(host, Profanity):
        host.enter("/quit")
    else:
        host.program.kill()
    wait_for(lambda: not any(map(is_running, games)), "the game process to leave")


def is_running(process):
    try:
        with open(f"/proc/{process}/stat") as status:
            return status.read().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def give_turn(board, bob):
    """Gives the board that asks for the guest's move, and a cell that is closed."""
    wait_for(lambda: not board.over, "the game to begin")
    if board.my_turn:
        board.pass_turn()
    closed = [cell_name(cell, board.side) for cell in range(100) if board.is_closed(cell)]
    while (said := bob.wait_board()).closed != closed:
        pass
    return said, board.first_closed()


def resign(bob):
    bob.say("resign")
    return bob.wait_line(RESULT).text


@pytest.mark.parametrize(("kind", "server"), [
    (Chat, "prosody"), (Gajim, "prosody"), (Pidgin, "ejabberd"), (Profanity, "prosody")])
def test_three_games_from_a_host(world, desktop, kind, server):
    account, _, bob = phones(world, server)
    person = desktop.person("alice")
    alice = start(kind, person, account)
    alice.challenge("bob" if kind is Chat else BOB)
    Waiting(person).press("Play by Chat")
    bob.client.react(bob.wait_line("invites you").stanza, "👍")
    board = Board(person)
    said, cell = give_turn(board, bob)
    bob.client.reply(said.stanza, cell_name(cell, board.side))
    board.wait_open(cell)
    resign(bob)

    bob.say("play")
    board.press("Accept")
    board = Board(person)
    _, cell = give_turn(board, bob)
    move = cell_name(cell, board.side)
    end(alice)
    bob.client.reconnect()
    bob.say(move)
    bob.client.sync()
    alice = start(kind, person, account)
    board = Board(person)
    board.wait_open(cell)
    resign(bob)

    bob.say("again!")
    board.press("Accept")
    board = Board(person)
    _, cell = give_turn(board, bob)
    bob.say("k5")
    bob.client.correct(ALICE, cell_name(cell, board.side))
    board.wait_open(cell)
    assert re.search(r"Games so far: alice 3, bob 0", resign(bob))
    assert not [said.text for said in bob.heard if re.search("Not yet|Did you mean", said.text)]
    if kind is Gajim:
        # What is not in its history cannot be offered for editing either.
        assert not re.search("invites you|Games so far", alice.transcript(BOB))


@pytest.mark.parametrize("server", ["prosody", "ejabberd"])
def test_three_games_with_the_bot(world, server):
    account, own_phone, bob = phones(world, server)
    home = world.person("alice")
    bot = Bot(home, account, "--level", "greedy")
    bob.client.send(f"<message to='{bot.address}' type='chat'>{OMEMO}</message>")
    bob.wait_line("cannot read encrypted")
    bob.client.send(f"<message to='{bot.address}'><body>play</body></message>")
    bob.play_out()
    # Until the server has confirmed the result to the bot, a crash makes it come again.
    bob.client.request("<query xmlns='http://jabber.org/protocol/disco#info'/>", bot.address, "get")

    bob.say("play")
    move = bob.wait_board().closed[0]
    bot.program.kill()
    own_phone.expect("presence", test=lambda stanza: (
        stanza.get("type") == "unavailable" and stanza.get("from") == bot.address))
    bob.say(move)
    bob.client.sync()
    Bot(home, account, "--level", "greedy")
    while move in bob.wait_board().closed:
        pass
    resign(bob)

    bob.say("again!")
    bob.play_out()
    assert len([said for said in bob.heard if RESULT.search(said.text)]) == 3


def test_of_two_bots_on_one_account_the_older_plays(world):
    server = world.prosody(uploads=False)
    account, _ = server.contacts("alice", "bob")
    bots = [Bot(world.person(name), account, "--level", "greedy") for name in ("older", "younger")]
    bob = Guest(server.connect("bob"), ALICE)
    bob.say("play")
    bob.play_out()
    assert {said.stanza.get("from") for said in bob.heard} == {bots[0].address}
    bots[0].program.kill()
    bob.client.expect("presence", test=lambda stanza: stanza.get("type") == "unavailable")
    bob.say("play")
    assert bob.wait_board().stanza.get("from") == bots[1].address


def test_an_invitation_that_bounces_or_is_held_back_is_told_to_the_player(world, desktop):
    server = world.prosody()
    account, _, carol = server.contacts("alice", "bob", "carol")
    server.connect("bob").request(f"<block xmlns='urn:xmpp:blocking'><item jid='{ALICE}'/></block>")
    alice = Gajim(desktop.person("alice"), account, chats=[BOB, carol.jid], omemo=[carol.jid])
    for contact, words in (BOB, "turned back"), (carol.jid, "did not send a message to carol"):
        alice.challenge(contact)
        waiting = Waiting(alice.person)
        waiting.press("Play by Chat")
        waiting.wait_text(words)
        waiting.close()
