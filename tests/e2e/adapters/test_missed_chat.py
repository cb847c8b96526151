"""Prosody keeps no offline copy of what a connection swallows, once that has asked the archive."""

from harness import wait_for
from harness.guest import Guest
from harness.minefield import Waiting
from harness.relay import Relay
from hosts import Pidgin

from .test_phones import ALICE, BOB, end


def test_chat_that_a_dead_connection_swallows_after_the_game_is_shown(world, desktop):
    server = world.prosody(uploads=False)
    account, _, _ = server.contacts("alice", "bob", "carol")
    bob, carol = Guest(server.connect("bob"), ALICE), server.connect("carol")
    person, relay = desktop.person("alice"), Relay(world, account)
    alice = Pidgin(person, account)
    alice.challenge(BOB)
    Waiting(person).press("Play by Chat")
    bob.wait_line("invites you")
    end(alice)

    alice = Pidgin(person, relay.account)
    alice.program.wait_output("<fin ")
    bob.say("no")
    wait_for(lambda: not list(person.home.glob(".local/share/parlour/duels/*/open/*.state")),
             "the invitation to be put away")
    relay.mute()
    carol.inbox.clear()
    carol.chat(ALICE, "Help!!")
    carol.sync()
    end(alice)
    relay.cut()

    Pidgin(person, account).wait_line(carol.account.jid, "Help!!")
