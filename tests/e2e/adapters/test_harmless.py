"""Parlour leaves the chat around it as it would have been."""

from harness import Bot, Chat
from harness.minefield import Board, Invitation, Waiting
from hosts import Pidgin, Profanity
from throwaway.prosody import CONFIGURATION

DUEL = "urn:parlour:duel:0"
MUC = "http://jabber.org/protocol/muc"


def test_profanity_keeps_its_requests_errors_and_typing(prosody, desktop):
    account, carol = prosody.contacts("alice", "carol")
    bob = prosody.connect("bob")
    alice = Profanity(desktop.person("alice"), account, loaded=False)
    alice.enter("/plugins load parlour.so")
    alice.enter(f"/sub request {bob.account.jid}")
    bob.expect("presence", test=lambda presence: presence.get("type") == "subscribe")
    alice.challenge(bob.account.jid)
    bob.expect("message", f"{{{DUEL}}}challenge")
    Waiting(alice.person).cancel()
    bob.send(f"<presence type='subscribed' to='{account.jid}'/>")
    alice.wait_contact(bob.account.jid)

    alice.enter("/msg nobody@elsewhere.invalid")
    alice.challenge()
    Waiting(alice.person).wait_text("turned back")
    assert "Error" not in alice.screen

    script = prosody.connect("carol")
    for line in ("/states on", "/outtype on", f"/msg {carol.jid}"):
        alice.enter(line)
    alice.keys("hello")
    script.expect("message", "{*}composing")
    script.expect("message", "{*}paused", timeout=20)


def test_profanity_says_that_a_contact_is_offline(prosody, desktop):
    account, bob, carol = prosody.contacts("alice", "bob", "carol")
    prosody.connect("carol")
    alice = Profanity(desktop.person("alice"), account)
    alice.wait_contact(carol.jid)
    alice.challenge(bob.jid)
    Waiting(alice.person).wait_text("is offline")


def test_an_encrypted_room_gets_no_line_in_clear(world, prosody, desktop):
    room = prosody.room("den")
    alice = Profanity(desktop.person("alice"), prosody.account("alice"))
    owner = prosody.connect("owner")
    owner.join(room, "Owner")
    owner.configure_room(room, {"muc#roomconfig_membersonly": "1",
                                "muc#roomconfig_whois": "anyone"})
    for name in ("alice", "bob"):
        owner.request(f"<query xmlns='{MUC}#admin'><item affiliation='member' "
                      f"jid='{prosody.account(name).jid}'/></query>", room)
    Bot(world.person("bob"), prosody.account("bob"), "--room", room)
    alice.enter("/omemo gen")
    alice.wait_line("generated")
    alice.join(room, "Alice")
    # The answer comes after the one that tells Profanity what kind of room this is.
    alice.enter("/info")
    alice.wait_line("muc_membersonly")
    alice.enter("/omemo start")
    alice.wait_line(r"\[OMEMO\]")
    alice.challenge("bob")
    board = Board(alice.person)
    board.play()
    board.resign()
    alice.wait_line("bob wins")
    owner.expect("message", f"{{{DUEL}}}play")
    assert not [stanza for stanza in owner.inbox if "MineField" in stanza.findtext("{*}body", "")]


def test_pidgins_ignore_stops_invitations(world, prosody, desktop):
    room = prosody.room("den")
    script = prosody.connect("bob")
    script.join(room, "Bob")
    alice = Pidgin(desktop.person("alice"), prosody.account("alice"))
    alice.join(room, "Alice")
    alice.pop_up(alice.occupant(room, "Bob")).find("menu item", "Ignore").click()
    for to, type in ((room, "groupchat"), (f"{room}/Alice", "headline")):
        script.message(to, f"<challenge xmlns='{DUEL}' id='{'0' * 32}'/>", type)
    script.message(room, "<subject>Afterwards</subject>", "groupchat")
    alice.wait_line(room, "Afterwards")
    assert alice.games() == []
    Bot(world.person("carol"), prosody.account("carol"), "--room", room, "--challenge",
        f"{room}/Alice")
    Invitation(alice.person).card("carol")


def test_pidgin_reaches_parlour_chat_and_blocks_by_itself(world, desktop, monkeypatch):
    monkeypatch.setattr("throwaway.prosody.CONFIGURATION",
                        CONFIGURATION.replace('"blocklist",', ""))
    prosody = world.prosody()
    account, bob, pest = prosody.contacts("alice", "bob", "pest")
    chat = Chat(desktop.person("bob"), bob)
    alice = Pidgin(desktop.person("alice"), account)
    alice.open_conversation(bob.jid)
    alice.say(bob.jid, "hello")
    chat.row("alice", "Online, 1 unread")

    script = prosody.connect("pest")
    alice.buddy_menu(pest.jid).find("menu item", "Block").click()
    script.message(account.jid, f"<challenge xmlns='{DUEL}' id='{'0' * 32}'/>")
    script.send("<presence><show>dnd</show><status>Afterwards</status></presence>")
    alice.program.wait_output("Afterwards")
    assert alice.games() == []

    alice.choose(alice.buddy_list, "Tools", "Parlour", "Unfinished Duels")
    alice.person.find("label", "No unfinished games.")
