"""What is sent to an account's bare address."""

import re

from harness import Bot, Chat, wait_for
from harness.minefield import Board, Invitation, write_settings
from bot.test_bot_limits import challenge
from core.test_wire import Peer


def wait_priority(client, account, priority):
    return client.expect("presence", test=lambda stanza: (
        stanza.get("from").startswith(f"{account.jid}/parlour")
        and stanza.findtext("{*}priority") == priority))


def next_body(client):
    return client.expect("message", "{*}body").findtext("{*}body")


def test_chat_takes_the_bare_address_only_while_it_is_alone(server, desktop):
    alice, _ = server.contacts("alice", "bob")
    bob = server.connect("bob")
    bob.chat(alice.jid, "while you were out")
    bob.sync()
    chat = Chat(desktop.person(), alice)
    wait_priority(bob, alice, "0")
    bob.chat(alice.jid, "anyone there?")
    chat.open("bob")
    chat.wait_line("bob: anyone there?")
    assert "while you were out" not in chat.transcript

    bob.inbox.clear()
    everyday = server.connect("alice", "everyday")
    assert next_body(everyday) == "while you were out"
    wait_priority(bob, alice, "-1")
    bob.chat(alice.jid, "for both")
    assert next_body(everyday) == "for both"
    chat.wait_line("bob: for both")
    everyday.chat("bob@localhost", "from the phone")
    chat.wait_line("alice: from the phone")
    assert chat.transcript.count("for both") == chat.transcript.count("from the phone") == 1

    everyday.close()
    wait_priority(bob, alice, "0")
    server.connect("carol").chat(alice.jid, "never read")
    chat.row("carol", "carol@localhost, 1 unread")
    chat.program.stop()
    everyday = server.connect("alice", "everyday")
    assert next_body(everyday) == "Unread in Parlour Chat, from carol@localhost: never read"
    everyday.sync()
    assert not [stanza for stanza in everyday.inbox if stanza.find("{*}body") is not None]


def test_unread_messages_outlive_a_crash_and_a_quit_with_no_connection(prosody, desktop):
    alice, _ = prosody.contacts("alice", "bob")
    bob, person = prosody.connect("bob"), desktop.person()

    def stored():
        return list(person.home.glob(".local/share/parlour/chat-unread-*.ini"))
    chat = Chat(person, alice)
    wait_priority(bob, alice, "0")
    bob.chat(alice.jid, "before the crash")
    wait_for(stored, "the message to be stored")
    chat.program.kill()

    chat = Chat(person, alice)
    chat.row("bob", "Online, 1 unread")
    prosody.kill()
    chat.window.find("label", re.compile("Reconnecting…"))
    chat.program.stop()

    prosody.start()
    chat = Chat(person, alice)
    chat.open("bob")
    chat.wait_line("bob: before the crash")
    wait_for(lambda: not stored(), "the message to be forgotten")


def test_a_forged_copy_is_not_shown_but_a_strangers_challenge_is(prosody, desktop):
    alice, _ = prosody.contacts("alice", "bob")
    bob = prosody.connect("bob")
    person = desktop.person()
    write_settings(person, inviters="anyone")
    chat = Chat(person, alice)
    address = wait_priority(bob, alice, "0").get("from")
    chat.open("bob")
    bob.message(address, "<sent xmlns='urn:xmpp:carbons:2'><forwarded xmlns='urn:xmpp:forward:0'>"
                         "<message xmlns='jabber:client' to='bob@localhost' type='chat'>"
                         "<body>I owe you</body></message></forwarded></sent>", "chat")
    bob.chat(address, "last")
    chat.wait_line("last")
    assert "I owe you" not in chat.transcript
    challenge(Peer(prosody.connect("eve"), alice.jid)).expect("ringing")
    Invitation(person).card("eve")


def test_bot_leaves_offline_messages_to_the_everyday_client(world, prosody):
    alice, _ = prosody.contacts("alice", "bob")
    bob = prosody.connect("bob")
    bob.chat(alice.jid, "while you were out")
    bob.sync()
    Bot(world.person(), alice)
    wait_priority(bob, alice, "0")
    assert next_body(prosody.connect("alice", "everyday")) == "while you were out"


def test_failed_request_then_a_strangers_duel_with_chat_beside_it(world, prosody, desktop):
    bot = Bot(world.person("bob"), prosody.account("bob"))
    chat = Chat(desktop.person(), prosody.account("alice"))
    chat.window.key("ctrl+n")
    chat.fill_form("Add Contact", "Add", Address="bob@elsewhere.invalid", Name="Far")
    chat.window.find("label", re.compile("Your request did not reach bob@elsewhere.invalid: ."))
    chat.row("Far", "Request failed")

    script = prosody.connect("bob")
    script.chat("alice@localhost", "hello")
    chat.open("bob")
    chat.window.find("push button", "Challenge to MineField").click()
    board = Board(chat.person)
    board.window.find("push button", "Chat").click()
    chat.window.find("text", "Message", where=lambda entry: "focused" in entry.states)
    desktop.type("good luck have fun")
    desktop.key("Return")
    assert next_body(script) == "good luck have fun"
    board.window.close_window()
    board.answer("Keep for Later")
    board.wait_closed()
    chat.menu("Games", "Unfinished Duels")
    Board(chat.person).resign()
    bot.program.wait_output("^A 0 B 0 resign winner B$")
