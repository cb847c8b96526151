"""Play by chat through Pidgin and Profanity, in clear and under OTR."""

import re
import socket

import pytest
from harness import wait_for
from harness.guest import Guest
from harness.minefield import Board, Waiting, cell_name
from harness.relay import in_background
from hosts import Pidgin, Profanity

ALICE, BOB = "alice@localhost", "bob@localhost"


def invite(host, contact):
    host.challenge(contact)
    Waiting(host.person).press("Play by Chat")


def move_by_script(guest):
    """A move that is sent before its board is asked about, and not played."""
    def send(name):
        while guest.wait_board().closed[0] != name.upper():
            pass
        guest.say(name)
    return send


def play(board, send, guest_moves=100):
    """Both sides open the first closed cell, to the end or until the guest has moved enough."""
    while guest_moves and not board.over:
        if board.my_turn:
            board.play()
            continue
        cell = board.first_closed()
        send(cell_name(cell, board.side))
        board.wait_open(cell)
        guest_moves -= 1


def test_pidgin_sends_pictures_and_shows_all_that_the_guest_writes(world, desktop):
    server = world.prosody()
    account, _ = server.contacts("alice", "bob")
    alice = Pidgin(desktop.person("alice"), account, env={"PARLOUR_CA_FILE": account.ca_file})
    alice.open_conversation(BOB)
    alice.say(BOB, "/parlour challenge")
    Waiting(alice.person).press("Play by Chat")
    bob = Guest(server.connect("bob"), ALICE)
    bob.wait_line("invites you")
    bob.say("yes")
    play(Board(alice.person), move_by_script(bob), guest_moves=2)
    assert bob.boards[0].picture
    bob.say("text")
    assert bob.wait_line("^```\n 1 ").closed
    bob.say("meet me at b5 <soon>")
    alice.wait_line(BOB, "meet me at b5 <soon>")
    for line in ("Help!!", "u2"):
        bob.say(line)
        alice.wait_line(BOB, line)
    assert len(re.findall(r"\b[A-J]\d+\b", alice.transcript(BOB))) == 2
    assert not re.search("https:|```", alice.transcript(BOB))


def start_socks_proxy(world, account):
    """Gives its port. Whatever is asked of it, it leads to that account's server."""
    listener = socket.create_server(("127.0.0.1", 0))
    world.on_close(listener.close)

    def carry(source, sink):
        while data := source.recv(65536):
            sink.sendall(data)

    def serve():
        with listener.accept()[0] as client, \
                socket.create_connection((account.host, account.port)) as server:
            for reply in (b"\5\0", b"\5\0\0\1" + bytes(6)):
                client.recv(512)
                client.sendall(reply)
            in_background(carry, server, client)
            carry(client, server)

    in_background(serve)
    return listener.getsockname()[1]


def test_pidgin_behind_tor_uploads_nothing(world, desktop):
    server = world.prosody()
    account, _ = server.contacts("alice", "bob")
    port = start_socks_proxy(world, account)
    alice = Pidgin(desktop.person("alice"), account, env={"PARLOUR_CA_FILE": account.ca_file},
                   proxy=f"<type>tor</type><host>127.0.0.1</host><port>{port}</port>")
    bob = Guest(server.connect("bob"), ALICE)
    alice.open_conversation(BOB)
    alice.say(BOB, "/parlour challenge")
    Waiting(alice.person).press("Play by Chat")
    bob.wait_line("invites you")
    bob.say("yes")
    play(Board(alice.person), move_by_script(bob), guest_moves=1)
    assert bob.boards[0].text.startswith("```\n 1 ")
    assert "http:upload" not in alice.program.output.partition("invites you")[2]


def test_profanity_takes_a_move_that_waited_and_notices_encryption(world, desktop):
    server = world.prosody()
    account, _ = server.contacts("alice", "bob")
    bob = Guest(server.connect("bob"), ALICE)
    alice = Profanity(desktop.person("alice"), account, env={"PARLOUR_CA_FILE": account.ca_file})
    invite(alice, BOB)
    bob.wait_line("invites you")
    alice.enter("/disconnect")
    alice.wait_line("logged out successfully")
    bob.say("yes")
    bob.client.sync()
    alice.enter("/connect alice")
    board = Board(alice.person)
    play(board, move_by_script(bob), guest_moves=1)
    while board.my_turn:
        board.play()
    bob.say("help")
    bob.wait_line("Anything else is just chat")
    assert bob.boards and all(said.picture for said in bob.boards)
    assert not [said for said in bob.heard if "(the board)" in said.text]
    alice.enter("/wins unread")
    alice.wait_line(rf"(?s)\A Profanity.*Chat {BOB}.*, [3-9] unread")

    # With this, Profanity sends nothing more to bob, and shows no sign of that to a plugin.
    bob.say("board")
    bob.wait_board()
    alice.enter(f"/otr policy always {BOB}")
    alice.enter(f"/msg {BOB}")
    alice.wait_line(r"me: \(the board\)")
    bob.say("board")
    wait_for(lambda: alice.screen.count("OTR policy set to: always") >= 2, "two refusals")
    alice.enter(f"/otr policy manual {BOB}")
    alice.enter("That was all.")
    count = len(bob.heard)
    bob.wait_line("That was all")
    assert [said.text for said in bob.heard[count:-1] if not said.text.startswith("?OTR")] == []


@pytest.mark.parametrize("kind", [Pidgin, Profanity])
def test_an_occupant_plays_in_private_on_typed_terms(world, desktop, kind):
    prosody = world.prosody(uploads=False)
    room = prosody.room("den")
    script = prosody.connect("bob")
    script.join(room, "Bob the Bold")
    alice = kind(desktop.person("alice"), prosody.account("alice"))
    alice.join(room, "Alice")
    command = '/parlour challenge "Bob the Bold" --field quick --clock 30'
    alice.say(room, command) if kind is Pidgin else alice.enter(command)
    challenge = script.expect("message", "{urn:parlour:duel:0}challenge").find("{*}challenge")
    assert (challenge.get("field"), challenge.get("clock")) == ("quick", "30")
    Waiting(alice.person).press("Play by Chat")
    bob = Guest(script, f"{room}/Alice")
    bob.wait_line("invites you")
    bob.say("yes")
    play(Board(alice.person), move_by_script(bob), guest_moves=1)
    assert bob.boards[0].text.startswith("```\n 1 ")


def test_nothing_goes_in_clear_under_otr(world, desktop):
    """Each is the other's guest in turn. Pidgin's log has every stanza between them."""
    accounts = world.prosody().contacts("alice", "bob")
    alice = Pidgin(desktop.person("alice"), accounts[0], otr=True,
                   env={"PARLOUR_CA_FILE": accounts[0].ca_file})
    bob = Profanity(desktop.person("bob"), accounts[1], loaded=False,
                    env={"PARLOUR_CA_FILE": accounts[1].ca_file})
    bob.enter("/otr gen")
    bob.wait_line("Private key generation complete")
    bob.enter(f"/otr start {ALICE}")
    alice.program.find("dialog", "Generating private key").find("push button", "OK").click()
    bob.wait_line("OTR session started")
    start = len(alice.program.output)

    invite(alice, BOB)
    bob.wait_line("invites you")
    bob.enter("yes")
    board = Board(alice.person)
    play(board, bob.enter)
    assert max(board.score) == 10
    bob.wait_line(r"(?s)A B C D E F G H I J.*for another game")
    board.close()

    alice.toggle_plugin()
    bob.enter("/plugins load parlour.so")
    invite(bob, ALICE)
    alice.wait_line(BOB, "invites you")
    alice.say(BOB, "yes")
    play(Board(bob.person), lambda cell: alice.say(BOB, cell), guest_moves=2)
    alice.wait_line(BOB, "A B C D E F G H I J")

    log = alice.program.output[start:]
    bodies = re.findall(r"<body>(.{0,20})", log)
    assert len(bodies) > 20 and [body for body in bodies if not body.startswith("?OTR")] == []
    assert "http:upload" not in log
