"""parlour-chat with contacts, against scripted clients."""

import base64
import hashlib
import re
from pathlib import Path

import pytest
from harness import Chat, wait_for

DUEL = "urn:parlour:duel:0"
DISCO = "http://jabber.org/protocol/disco#info"


def presence_of(client, account):
    return client.expect("presence", test=lambda stanza: (
        stanza.get("from").startswith(f"{account.jid}/parlour") and not stanza.get("type")))


def body_from(client):
    return client.expect("message", "{*}body").findtext("{*}body")


def features_of(client, presence):
    """Asks as other clients do, and checks the answer against the hash in the presence."""
    caps = presence.find("{http://jabber.org/protocol/caps}c")
    info = client.request(f"<query xmlns='{DISCO}' node='{caps.get('node')}#{caps.get('ver')}'/>",
                          presence.get("from"), "get")
    features = sorted(feature.get("var") for feature in info.findall(".//{*}feature"))
    identity = "{category}/{type}//{name}".format(**info.find(".//{*}identity").attrib)
    digest = hashlib.sha1("".join(f"{part}<" for part in [identity, *features]).encode())
    assert base64.b64encode(digest.digest()).decode() == caps.get("ver")
    return features


@pytest.fixture
def pair(prosody, desktop):
    """Alice's chat, Bob's script, and the full address of the chat."""
    alice, _ = prosody.contacts("alice", "bob")
    bob = prosody.connect("bob")
    chat = Chat(desktop.person(), alice)
    return chat, bob, presence_of(bob, alice).get("from")


def test_chat_and_discovery(server, desktop):
    alice, _ = server.contacts("alice", "bob")
    chat = Chat(desktop.person(), alice)
    chat.row("bob", "Offline").right_click()
    assert "sensitive" in chat.menu_item("Challenge to MineField").states
    desktop.key("Escape")

    bob = server.connect("bob")
    presence = presence_of(bob, alice)
    assert DUEL in features_of(bob, presence)
    bob.request("<ping xmlns='urn:xmpp:ping'/>", presence.get("from"), "get")
    with pytest.raises(RuntimeError, match="service-unavailable"):
        bob.request("<query xmlns='jabber:iq:version'/>", presence.get("from"), "get")

    bob.chat(presence.get("from"), "<b>привет</b> & all")
    chat.row("bob", "Online, 1 unread message")
    chat.open("bob")
    chat.wait_line("bob: <b>привет</b> & all")
    chat.say("1 < 2 & 'so' on")
    assert body_from(bob) == "1 < 2 & 'so' on"
    bob.send("<presence><show>dnd</show></presence>")
    assert chat.row("bob", "Busy").description == "Busy"
    bob.close()
    chat.row("bob", "Offline")


def test_two_chats_befriend_each_other_and_talk(prosody, desktop):
    alice = Chat(desktop.person("alice"), prosody.account("alice"))
    bob = Chat(desktop.person("bob"), prosody.account("bob"))
    alice.menu("Add or Join", "Add Contact…")
    alice.fill_form("Add Contact", "Add", Address="bob")
    alice.program.find("label", re.compile("“bob” is not an address"))
    alice.fill_form("Add Contact", "Add", Address="xmpp:Bob@localhost", Name="Bobby")
    alice.row("Bobby", "Awaiting approval")
    bob.window.find("push button", "Approve").click()
    alice.row("Bobby", "Online")
    bob.row("alice", "Online")

    # Both have priority -1, so a message to the bare address would reach neither.
    alice.open("Bobby")
    alice.say("hello")
    bob.open("alice")
    bob.wait_line("alice: hello")

    alice.choose(alice.row("Bobby"), "Remove Contact…")
    alice.program.find("push button", "Remove").click()
    bob.row("alice", "Status not shared")
    alice.window.wait_gone("list item", "Bobby")


def test_a_stranger_is_shown_but_cannot_touch_the_roster(prosody, pair):
    chat, _, address = pair
    eve = prosody.connect("eve")
    with pytest.raises(RuntimeError, match="service-unavailable"):
        eve.request("<query xmlns='jabber:iq:roster'>"
                    "<item jid='bob@localhost' subscription='remove'/></query>", address)
    eve.message(address, "<body>psst</body>", "normal")
    chat.open("eve")
    chat.wait_line("eve: psst")
    chat.say("who are you?")
    assert body_from(eve) == "who are you?"
    chat.row("bob", "Online")

    eve.send("<presence type='subscribe' to='alice@localhost'/>")
    chat.window.find("push button", "Refuse").click()
    chat.window.wait_gone("push button", "Refuse")
    chat.say("no")
    assert body_from(eve) == "no"
    roster = eve.request("<query xmlns='jabber:iq:roster'/>", type="get")
    assert roster.find(".//{*}item").attrib == {"jid": "alice@localhost", "subscription": "none"}


def test_large_and_odd_stanzas_hold_nothing_up(pair):
    chat, bob, address = pair
    chat.open("bob")
    for number, payload in enumerate([
        f"<x xmlns='test'>{'word ' * 2400}</x>",
        f"<x xmlns='test' long='{'a' * 9000}'/>",
        f"<x xmlns='test'>{'<a>' * 100}{'</a>' * 100}</x>",
    ]):
        bob.message(address, f"{payload}<body>odd {number}</body>", "chat")
        # Prosody's own parser holds a long tag back until more arrives.
        bob.send(" " * len(payload))
        chat.wait_line(f"odd {number}")
    bob.message(address, f"<move xmlns='{DUEL}' id='nonsense'/>")
    bob.chat(address, "last")
    chat.wait_line("last")
    assert len(chat.transcript.splitlines()) == 4


def test_reconnects_and_keeps_what_was_typed(prosody, pair):
    chat, _, _ = pair
    chat.open("bob")
    prosody.kill()
    chat.window.find("label", re.compile("Reconnecting…"))
    chat.row("bob", "Offline")
    chat.say("still there?")
    chat.wait_line("Not sent: there is no connection.")

    prosody.start()
    bob = prosody.connect("bob")
    chat.row("bob", "Online")
    chat.window.wait_gone("label", re.compile("Reconnecting…"))
    chat.window.key("Return")
    assert body_from(bob) == "still there?"


def test_keyboard_alone(pair, desktop):
    chat, bob, _ = pair
    chat.row("bob", "Online")
    chat.window.key("ctrl+l", "shift+F10")
    assert "selected" in chat.menu_item("Challenge to MineField").states
    desktop.key("Escape", "Return")
    desktop.type("typed")
    desktop.key("Return")
    assert body_from(bob) == "typed"
    desktop.key("ctrl+q")
    assert chat.program.wait() == 0


def test_says_why_it_refuses_a_plugin(prosody, desktop):
    alice, _ = prosody.contacts("alice", "bob")
    bob = prosody.connect("bob")
    maps = Path("/proc/self/maps").read_text()
    other_library = re.search(r"/\S+/libglib-2\.0\.so\S*", maps)[0]
    for plugin, cause in [("missing.so", "did not load .*missing.so"),
                          (other_library, "is not Parlour’s plugin")]:
        chat = Chat(desktop.person(), alice, env={"PARLOUR_PLUGIN": plugin})
        chat.window.find("label", re.compile(f"There are no games: .*{cause}"))
        presence = presence_of(bob, alice)
        assert DUEL not in features_of(bob, presence)
        chat.program.stop()
        bob.expect("presence", test=lambda stanza: (
            stanza.get("from") == presence.get("from") and stanza.get("type") == "unavailable"))
        bob.inbox.clear()


def test_the_view_follows_messages_of_several_lines(pair):
    chat, bob, address = pair
    chat.open("bob")
    view = chat.window.find("text", "Messages")

    def shows_the_end():
        left, top, width, height = view.call("Component.GetExtents", "u", 0)
        corner = view.call("Text.GetOffsetAtPoint", "iiu", left + width - 20, top + height - 2, 0)
        return corner > view.text.rfind("\n")

    for number, lines in enumerate([40, 1, 5, 20, 3, 1]):
        bob.chat(address, "a line\n" * (lines - 1) + f"end {number}")
        chat.wait_line(f"end {number}")
        wait_for(shows_the_end, "the view to follow")

    view.click(button=4, count=10)
    wait_for(lambda: not shows_the_end(), "the view to scroll up")
    bob.chat(address, "one\nmore")
    chat.wait_line("more")
    assert not shows_the_end()
