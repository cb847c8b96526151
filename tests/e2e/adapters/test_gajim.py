"""The adapter in the real Gajim. Each start costs seconds, so each test does several things."""

import json
import re

from harness import Bot, wait_for
from harness.guest import Guest
from harness.minefield import Board, Invitation, Waiting, play_out, write_settings
from harness.relay import Relay
from hosts import Gajim, Pidgin

DUEL = "urn:parlour:duel:0"
CHALLENGE = f"<challenge xmlns='{DUEL}' id='{'0' * 32}'/>"

# Stands for a later Gajim, in which one of the private functions has gone.
LATER_GAJIM = """
from gajim.plugins import GajimPlugin as _Plugin

class Later(_Plugin):
    def init(self):
        from gajim.gtk.conversation.rows import widgets
        del widgets.get_groupchat_participant_menu
"""


def quick_player(desktop, name):
    person = desktop.person(name)
    write_settings(person, duel_field="quick")
    return person


def advertises_parlour(script, account):
    features = script.request("<query xmlns='http://jabber.org/protocol/disco#info'/>",
                              f"{account.jid}/gajim", "get")
    return features.find(f".//{{*}}feature[@var='{DUEL}']") is not None


def test_a_duel_against_pidgin_survives_a_restart(prosody, desktop):
    accounts = prosody.contacts("alice", "bob")
    bob = Pidgin(desktop.person("bob"), accounts[1])
    alice = Gajim(quick_player(desktop, "alice"), accounts[0], chats=[accounts[1].jid])
    assert alice.games() == []
    alice.challenge(accounts[1].jid)
    Invitation(bob.person).accept()
    theirs = Board(bob.person)
    ours = Board(alice.person)
    play_out(ours, theirs, clicks=3)
    alice.say(accounts[1].jid, "From <Gajim>")
    ours.window.find("text", "Message").fill("From the board")
    desktop.key("Return")
    bob.wait_line(accounts[0].jid, "(?s)From <Gajim>.*From the board")
    bob.say(accounts[0].jid, "From Pidgin")
    talk = ours.window.find("text", "Conversation", where=lambda talk: "Pidgin" in talk.text)
    assert re.findall("From (.*)", talk.text) == ["<Gajim>", "the board", "Pidgin"]
    alice.program.kill()
    alice.person.wait_gone("frame")

    alice = Gajim(alice.person, accounts[0])
    ours = Board(alice.person)
    play_out(ours, theirs)
    assert ours.rows() == theirs.rows() and max(ours.score) == 10
    alice.wait_line(accounts[1].jid, "{} to {}".format(*sorted(ours.score, reverse=True)))


def test_a_room_duel_survives_a_resumed_stream_and_disabling(world, prosody, desktop):
    account, room = prosody.account("alice"), prosody.room("den")
    script = prosody.connect("carol")
    script.join(room, "carol")
    # On the quick field, a good bot can win before the test has made its moves.
    bot = Bot(world.person("bob"), prosody.account("bob"), "--room", room, "--level", "easy")
    relay = Relay(world, account)
    alice = Gajim(desktop.person("alice"), relay.account, rooms=[room])

    def carry_on():
        board = Board(alice.person)
        board.wait_open(board.play())
        return board

    alice.challenge_occupant(room, "bob")
    carry_on()
    alice.wait_line(room, "Waiting for bob")
    relay.cut()
    alice.wait_online(2)
    carry_on()
    script.sync()
    assert not [each for each in script.inbox if each.get("type") == "unavailable"], "not resumed"

    assert advertises_parlour(script, account)
    alice.toggle_plugin()
    wait_for(lambda: not alice.games(), "the game process to leave")
    assert not advertises_parlour(script, account)
    alice.say(room, "/parlour watch")
    alice.wait_line(room, "Parlour is turned off|Unknown command")
    alice.toggle_plugin()
    assert advertises_parlour(script, account)
    board = carry_on()
    board.wait_turn()
    score = board.score
    board.resign()
    assert bot.wait_scores() == [score]

    bot.program.stop()
    alice.say(room, "/parlour challenge <i>")
    alice.wait_line(room, "“<i>” is not")
    alice.choose("Games", "Mastermind", 1)
    alice.person.find("frame", "Mastermind")
    alice.pick_for_chat(room, "Challenge the Room to MineField")
    script.expect("message", f"{{{DUEL}}}challenge")


def test_two_accounts_copies_blocked_people_and_a_missing_menu(prosody, desktop):
    work, boss = prosody.contacts("work", "boss")
    home, friend = prosody.contacts("home", "friend")
    room, pest = prosody.room("den"), prosody.connect("pest")
    phone = prosody.connect("work", "phone")
    phone.request(f"<block xmlns='urn:xmpp:blocking'><item jid='{pest.account.jid}'/></block>")
    pest.join(room, "pest")
    pest.configure_room(room, {"muc#roomconfig_whois": "anyone"})
    bosses, friends = prosody.connect("boss"), prosody.connect("friend")

    person = desktop.person("alice")
    later = person.home / ".local/share/gajim/plugins/later"
    later.mkdir(parents=True)
    (later / "__init__.py").write_text(LATER_GAJIM)
    manifest = json.loads((person.build.path("gajim-adapter") / "plugin-manifest.json").read_text())
    (later / "plugin-manifest.json").write_text(
        json.dumps({**manifest, "name": "Later", "short_name": "later"}))
    alice = Gajim(person, work, home, chats=[boss.jid], rooms=[room])

    alice.wait_line(boss.jid, "cannot add to all the menus")
    bosses.message(f"{work.jid}/phone", f"<body>On the phone</body>{CHALLENGE}", "chat")
    alice.wait_line(boss.jid, "On the phone")
    pest.expect("presence", test=lambda stanza: stanza.get("from") == f"{room}/work")
    pest.message(f"{room}/work", CHALLENGE)
    pest.message(room, CHALLENGE, "groupchat")
    pest.chat(room, "Afterwards", "groupchat")
    alice.wait_line(room, "Afterwards")
    assert alice.games() == []

    alice.open(boss.jid)
    alice.click(alice.window.find("toggle button", where=lambda button: (
        button.name == "Parlour" or button.peek("label", "Parlour"))))
    alice.pick("Challenge to MineField", 0, section=0)
    assert bosses.expect("message", f"{{{DUEL}}}challenge").get("from") == f"{work.jid}/gajim"
    Waiting(person).cancel()
    friends.chat(home.jid, "Hello")
    alice.say(friend.jid, "/parlour challenge")
    assert friends.expect("message", f"{{{DUEL}}}challenge").get("from") == f"{home.jid}/gajim"


def test_play_by_chat_goes_by_gajims_upload_and_omemo(world, desktop):
    server = world.prosody()
    account, bob, carol = server.contacts("alice", "bob", "carol")
    alice = Gajim(desktop.person("alice"), account, chats=[bob.jid, carol.jid], omemo=[bob.jid])

    def invite(contact):
        alice.challenge(contact.jid)
        Waiting(alice.person).press("Play by Chat")

    guest = Guest(server.connect("carol"), account.jid)
    invite(carol)
    guest.wait_line("alice invites you")
    guest.say("yes")
    board = Board(alice.person)
    if board.my_turn:
        board.pass_turn()
    shown = guest.wait_board()
    assert shown.picture
    guest.say("resign")
    board.wait_over()
    board.close()

    bobs = Gajim(desktop.person("bob"), bob, chats=[account.jid], omemo=[account.jid], plugin=False)
    spy = server.connect("bob", "spy")
    spy.request("<enable xmlns='urn:xmpp:carbons:2'/>")

    def greet():
        """Gajim holds a line back until it has the other's keys."""
        bobs.say(account.jid, "Anyone there?")
        return "Anyone there" in bobs.transcript(account.jid)
    wait_for(greet, "the keys")
    alice.wait_line(bob.jid, "Anyone there")
    invite(bob)
    bobs.wait_line(account.jid, "alice invites you")
    bobs.say(account.jid, "yes")
    board = Board(alice.person)
    if board.my_turn:
        board.pass_turn()
    wait_for(lambda: list(bobs.data.glob("downloads/*.png")), "bob to decrypt the picture")
    cell = board.first_closed()
    move = board.cells[cell].name.partition(",")[0]
    alice.program.kill()
    board.wait_closed()
    bobs.say(account.jid, move)
    bobs.wait_line(account.jid, rf"(?m)^{move}$")
    Gajim(alice.person, account)
    Board(alice.person).wait_open(cell)

    spy.sync()
    bodies = [body.text for stanza in spy.inbox for body in stanza.findall(".//{*}body")]
    assert len(bodies) >= 4 and all(re.search("OMEMO", body) for body in bodies)
