"""What is peculiar to Pidgin: its menus, its command and its accounts."""

import re
import socket

from harness import wait_for
from harness.minefield import Invitation, Waiting
from hosts import Pidgin

CHALLENGE = "Challenge to MineField"
DISCOVERY = "http://jabber.org/protocol/disco#info"
FEATURE = "urn:parlour:duel:0"


def labels(menu):
    """The entries of a menu that has popped up, which is then dismissed."""
    found = [item.name for item in menu.find_all("menu item")]
    menu.bus.desktop.key("Escape")
    wait_for(lambda: not menu.showing, "the menu to close")
    return found


def test_an_idle_plugin_only_adds_menus(prosody, desktop):
    account, bob, carol = prosody.contacts("alice", "bob", "carol")
    room = prosody.room("den")
    script = prosody.connect("bob")
    script.join(room, "Bob")
    alice = Pidgin(desktop.person("alice"), account)
    assert CHALLENGE in labels(alice.buddy_menu(bob.jid))
    assert CHALLENGE in labels(alice.buddy_menu(carol.jid, online=False))

    device = f"{account.jid}/pidgin"
    features = script.request(f"<query xmlns='{DISCOVERY}'/>", device, "get")
    assert features.find(f".//{{*}}feature[@var='{FEATURE}']") is not None
    script.message(device, f"<play xmlns='{FEATURE}' id='{'0' * 32}'/>", "chat")
    script.send(f"<message to='{device}' type='error' id='parlour-1'>"
                "<error type='cancel'/></message>")
    script.chat(device, "Is parlour-1 <b>fun</b>?")
    alice.wait_line(bob.jid, "fun")
    hint, line = alice.transcript(bob.jid).splitlines()
    assert "To play a game here" in hint
    assert re.fullmatch(r"\(.*\) bob\S*: Is parlour-1 <b>fun</b>\?", line)
    alice.say(bob.jid, "It is.")
    script.expect("message", test=lambda message: message.findtext("{*}body") == "It is.")
    assert not alice.program.peek("dialog")

    alice.join(room, "Alice")
    assert CHALLENGE in labels(alice.pop_up(alice.occupant(room, "Bob")))
    desktop.key("shift+F10")
    assert CHALLENGE in labels(alice.open_menu())
    assert CHALLENGE not in labels(alice.pop_up(alice.occupant(room, "Alice")))
    assert alice.games() == []


def test_solo_games_and_settings(prosody, desktop):
    account, bob = prosody.contacts("alice", "bob")
    alice = Pidgin(desktop.person("alice"), account)
    alice.open_conversation(bob.jid)
    alice.say(bob.jid, "/parlour chess")
    alice.wait_line(bob.jid, r"/parlour challenge \[WHO\] \[--game GAME\] \[--field")
    alice.say(bob.jid, "/parlour challenge <i>")
    alice.wait_line(bob.jid, "“<i>” is neither")
    alice.say(bob.jid, "/parlour practice")
    alice.person.find("frame", "MineField").close_window()
    plugins = alice.open_plugins()
    plugins.find("push button", "Configure Plugin").click()
    alice.person.find(None, "Settings").close_window()
    plugins.find("push button", "Close").click()
    wait_for(lambda: not alice.games(), "the game process to leave")

    alice.choose(alice.buddy_list, "Tools", "Parlour", "Mastermind")
    alice.person.find("frame", "Mastermind")
    alice.program.kill()
    alice.person.find("frame", "Mastermind").key("F1")
    alice.person.find(None, re.compile("Rules|How to Play"))


def test_two_accounts_are_kept_apart(prosody, desktop):
    work, boss = prosody.contacts("work", "boss")
    home, friend = prosody.contacts("home", "friend")
    scripts = [prosody.connect(name) for name in ("boss", "friend")]
    alice = Pidgin(desktop.person("alice"), work, home)
    for account, contact, script in zip((work, home), (boss, friend), scripts):
        alice.open_conversation(contact.jid)
        alice.choose(alice.conversation(contact.jid), "Conversation", "More", CHALLENGE)
        challenge = script.expect("message", f"{{{FEATURE}}}challenge")
        assert challenge.get("from") == f"{account.jid}/pidgin"
        Waiting(alice.person).cancel()
        script.expect("message", f"{{{FEATURE}}}cancel")


def test_an_invitation_opens_no_conversation_but_shows_in_it(prosody, desktop):
    accounts = prosody.contacts("alice", "bob")
    alice = Pidgin(desktop.person("alice"), accounts[0])
    bob = Pidgin(desktop.person("bob"), accounts[1], loaded=False)
    bob.toggle_plugin()
    alice.challenge(accounts[1].jid)
    Invitation(bob.person).decline()
    Waiting(alice.person).wait_text("declined")
    assert not bob.program.peek("frame", re.compile("^alice"))
    bob.open_conversation(accounts[0].jid)
    bob.wait_line(accounts[0].jid, "challenges you to MineField")


def test_a_missing_program_is_named(prosody, desktop, tmp_path):
    alice = Pidgin(desktop.person("alice"), prosody.account("alice"),
                   env={"PARLOUR_PROGRAM": tmp_path / "gone"})
    alice.choose(alice.buddy_list, "Tools", "Parlour", "Puzzle")
    assert alice.program.find("label", re.compile(re.escape(f"{tmp_path}/gone is missing")))


def test_other_protocols_get_nothing(prosody, desktop):
    with socket.create_server(("127.0.0.1", 0)) as irc:
        irc.settimeout(60)
        alice = Pidgin(desktop.person("alice"), prosody.account("alice"),
                       irc_port=irc.getsockname()[1])
        with irc.accept()[0] as stream:
            stream.sendall(b":irc 001 alice :Welcome\r\n:irc 376 alice :End of MOTD\r\n"
                           b":alice!a@irc JOIN #den\r\n:irc 353 alice = #den :alice bob\r\n"
                           b":irc 366 alice #den :End of NAMES\r\n")
            entries = labels(alice.pop_up(alice.occupant("#den", "bob")))
            assert "Info" in entries and CHALLENGE not in entries
            alice.say("#den", "/parlour challenge bob")
            alice.wait_line("#den", "Duels need an XMPP account")
