"""A line that is on its way as the connection dies arrives once, or is shown as not sent."""

import re

import pytest
from harness import Bot, Chat, wait_for
from harness.guest import Guest
from harness.relay import Relay


def bodies_until(client, last):
    found = []
    while last not in found:
        found.append(client.expect("message", "{*}body").findtext("{*}body"))
    return found


def say(chat, text):
    chat.say(text)
    wait_for(lambda: not chat.window.find("text", "Message").text, "the line to be taken")


def cut_and_wait_for_return(relay, contact):
    def presence(kind):
        return contact.expect("presence", test=lambda stanza: (
            stanza.get("from").startswith(f"{relay.account.jid}/") and stanza.get("type") == kind))
    contact.sync()
    contact.inbox.clear()
    relay.cut()
    presence("unavailable")
    presence(None)


@pytest.mark.parametrize("arrives", [False, True])
def test_a_line_to_a_contact_is_shown_once(world, prosody, desktop, arrives):
    alice, bob, _ = prosody.contacts("alice", "bob", "carol")
    relay, carol = Relay(world, alice), prosody.connect("carol")
    reader, writer = Chat(desktop.person("bob"), bob), Chat(desktop.person("alice"), relay.account)
    reader.open("alice")
    writer.row("bob", "Online")
    writer.open("bob")
    relay.mute(from_client=not arrives)
    say(writer, "in doubt")
    if arrives:
        reader.wait_line("in doubt")
    cut_and_wait_for_return(relay, carol)
    say(writer, "afterwards")
    reader.wait_line("afterwards")
    assert reader.transcript.count("in doubt") == writer.transcript.count("in doubt") == 1


def test_lines_to_a_room_and_an_occupant(world, server, desktop):
    room, bob = server.room("club"), server.connect("bob")
    bob.join(room, "bob")
    bob.configure_room(room, {"muc#roomconfig_whois": "anyone"})
    relay = Relay(world, server.account("alice"))
    chat = Chat(desktop.person(), relay.account, "--room", room)
    chat.row("club", "Joined")
    relay.mute(from_client=False)
    say(chat, "arrived")
    assert bodies_until(bob, "arrived") == ["arrived"]
    relay.mute()
    say(chat, "lost")
    chat.choose(chat.occupant("bob"), "Send a Private Message")
    say(chat, "whispered")
    relay.cut()
    heard = bodies_until(bob, "lost")
    if "whispered" not in heard:
        heard += bodies_until(bob, "whispered")
    assert sorted(heard) == ["lost", "whispered"]

    # The nick's next holder does not get what was meant for Bob.
    relay.mute()
    say(chat, "a secret")
    carol = server.connect("carol")
    carol.join(room, "carol")
    bob.close()
    carol.expect("presence", test=lambda stanza: stanza.get("type") == "unavailable")
    carol.join(room, "bob")
    relay.cut()
    chat.wait_line("This may not have been sent: a secret")
    say(chat, "who is this?")
    assert "a secret" not in bodies_until(carol, "who is this?")
    chat.open("club")
    assert chat.transcript.count("alice: arrived") == chat.transcript.count("alice: lost") == 1


def test_quitting_on_a_dead_connection_keeps_unread_and_unsent_lines(world, prosody, desktop):
    alice, _, _ = prosody.contacts("alice", "bob", "carol")
    person, relay, bob = desktop.person(), Relay(world, alice), prosody.connect("bob")
    chat = Chat(person, relay.account)
    chat.open("carol")
    bob.chat(bob.expect("presence", test=lambda stanza: stanza.get("from").startswith(alice.jid))
             .get("from"), "never read")
    chat.row("bob", "Online, 1 unread")
    relay.mute()
    say(chat, "never sent")
    chat.program.stop()

    chat = Chat(person, alice)
    chat.open("bob")
    chat.wait_line("bob: never read")
    chat.open("carol")
    chat.wait_line("This may not have been sent: never sent")
    wait_for(lambda: not list(person.home.glob(".local/share/parlour/chat-un*")), "both to go")


def test_a_line_in_doubt_at_a_crash_is_shown(world, prosody, desktop):
    alice, _ = prosody.contacts("alice", "bob")
    person, relay = desktop.person(), Relay(world, alice)
    chat = Chat(person, relay.account)
    chat.open("bob")
    say(chat, "confirmed")
    wait_for(lambda: not list(person.home.glob(".local/share/parlour/chat-*")), "the answer")
    relay.mute()
    say(chat, "in doubt")
    chat.program.kill()

    chat = Chat(person, alice)
    chat.open("bob")
    chat.wait_line("This may not have been sent: in doubt")
    assert "confirmed" not in chat.transcript


def test_what_is_written_to_a_dead_connection_comes_from_the_archive(world, server, desktop):
    alice, _ = server.contacts("alice", "bob")
    relay, bob = Relay(world, alice), server.connect("bob")
    bob.chat(alice.jid, "for the everyday client")
    bob.sync()
    chat = Chat(desktop.person(), relay.account)
    address = bob.expect("presence", test=lambda stanza: (
        stanza.findtext("{*}priority") == "0" and alice.jid in stanza.get("from"))).get("from")
    chat.open("bob")
    expected = []
    for count in 60, 2:
        relay.mute()
        for to in [address, alice.jid] * (count // 2):
            expected.append(f"line {len(expected)}")
            bob.chat(to, expected[-1])
        cut_and_wait_for_return(relay, bob)
        chat.wait_line(expected[-1])
        expected.append(f"line {len(expected)}")
        bob.chat(address, expected[-1])
        chat.wait_line(expected[-1])
    assert re.findall("bob: (.*)", chat.transcript) == expected


@pytest.mark.parametrize("kind", ["prosody", "ejabberd"])
def test_without_an_archive_the_server_keeps_it(world, desktop, kind):
    server = getattr(world, kind)(archive=False)
    alice, _ = server.contacts("alice", "bob")
    relay, bob = Relay(world, alice), server.connect("bob")
    chat = Chat(desktop.person(), relay.account)
    address = bob.expect("presence", test=lambda stanza: (
        stanza.findtext("{*}priority") == "0" and alice.jid in stanza.get("from"))).get("from")
    chat.open("bob")
    bob.chat(address, "arrived")
    chat.wait_line("arrived")
    say(chat, "so did this")
    bodies_until(bob, "so did this")
    relay.mute()
    bob.chat(address, "swallowed")
    bob.sync()
    chat.program.kill()
    relay.cut()

    def waiting():
        """ejabberd may store it only after a quick log-in has looked."""
        with server.connect("alice") as everyday:
            everyday.sync()
            return [body.text for each in everyday.inbox for body in each.findall("{*}body")]
    assert wait_for(waiting, "an offline message") == ["swallowed"]


def test_the_bots_picture_for_a_guest_is_sent_again(world, prosody):
    relay = Relay(world, prosody.account("bot"))
    Bot(world.person(), relay.account)
    guest = Guest(prosody.connect("guest"), "bot@localhost")
    guest.say("play")
    first = guest.wait_board()
    relay.mute(from_server=False)
    guest.say("board")
    wait_for(lambda: relay.swallowed > 400, "the bot's answer")
    relay.cut()
    assert first.picture and guest.wait_board().picture == first.picture
