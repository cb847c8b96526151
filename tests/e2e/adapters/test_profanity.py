"""What is peculiar to Profanity: its command, its slow loop, and having no display."""

import re
import time

from harness import wait_for
from harness.minefield import Invitation, Waiting
from hosts import Profanity


def is_ticking(profanity):
    before = profanity.ticks
    time.sleep(0.3)
    return profanity.ticks > before


def test_help_and_completion(prosody, desktop):
    account, _ = prosody.contacts("alice", "bob")
    room = prosody.room("den")
    script = prosody.connect("bob")
    script.join(room, "Bob the Bold")
    alice = Profanity(desktop.person("alice"), account)
    alice.enter("/help parlour")
    alice.wait_line(r"decline *: Decline an invitation")
    alice.enter("/parlour chess")
    alice.wait_line(r"/parlour challenge \[WHO\] \[--game GAME\] \[--field")
    alice.enter("/parlour challenge nobody")
    alice.wait_line("“nobody” is not a contact")
    assert alice.complete("/parlour ma") == "/parlour mastermind"
    assert alice.complete("/parlour challenge b") == "/parlour challenge bob@localhost"
    alice.join(room, "Alice")
    line = alice.complete("/parlour challenge B")
    assert line == '/parlour challenge "Bob the Bold"'
    assert alice.games() == [] and alice.ticks == 0
    alice.enter(line)
    challenge = script.expect("message", "{urn:parlour:duel:0}challenge")
    assert challenge.get("from") == f"{room}/Alice"


def test_it_ticks_only_while_an_invitation_is_open(prosody, desktop):
    accounts = prosody.contacts("alice", "bob")
    alice = Profanity(desktop.person("alice"), accounts[0])
    bob = Profanity(desktop.person("bob"), accounts[1])
    alice.wait_contact(accounts[1].jid)
    alice.challenge(accounts[1].jid)
    bob.wait_line(r"alice \(alice@localhost\) challenges you")
    wait_for(lambda: is_ticking(bob), "the tick")
    alice.enter("/parlour cancel")
    Invitation(bob.person).wait_text("cancelled")
    bob.enter("/parlour accept")
    bob.wait_line("There is no invitation to answer")

    bob.challenge(accounts[0].jid)
    alice.wait_line("challenges you")
    alice.enter("/parlour decline")
    Waiting(bob.person).wait_text("declined")
    bob.enter("/parlour mastermind")
    bob.person.find("frame", re.compile("Mastermind"))
    wait_for(lambda: not is_ticking(alice) and not is_ticking(bob), "the ticks to stop")


def test_with_no_display_it_says_so_and_declines(world, prosody, desktop):
    accounts = prosody.contacts("alice", "bob")
    alice = Profanity(desktop.person("alice"), accounts[0])
    bob = Profanity(world.person("bob"), accounts[1])
    alice.wait_contact(accounts[1].jid)
    alice.challenge(accounts[1].jid)
    Waiting(alice.person).wait_text("has no display")
    bob.wait_line("declined, because there is no display")
    bob.enter("/parlour puzzle")
    bob.wait_line("there is no display here")
    wait_for(lambda: not bob.games(), "the game process to leave")


def test_presence_that_outruns_the_roster_counts_after_reconnecting(prosody, desktop):
    account, _ = prosody.contacts("alice", "bob")
    alice = Profanity(desktop.person("alice"), account)
    prosody.kill()
    alice.wait_line("Lost connection")
    prosody.start()
    script = prosody.connect("bob")
    alice.enter("/connect alice")
    alice.enter(alice.complete("/parlour challenge b"))
    assert script.expect("message", "{urn:parlour:duel:0}challenge").get("to") == script.jid


def test_a_lost_connection_and_unloading_are_safe(prosody, desktop):
    account, bob = prosody.contacts("alice", "bob")
    alice = Profanity(desktop.person("alice"), account)
    prosody.kill()
    alice.wait_line("Lost connection")
    alice.challenge(bob.jid)
    alice.wait_line("You are offline")
    alice.enter("/plugins unload parlour.so")
    alice.enter("/parlour puzzle")
    alice.wait_line("Unknown command: /parlour")
