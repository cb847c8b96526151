"""Games between any two people, and the ladder."""

import re
import urllib.request

from harness import Bot, Chat, wait_for
from harness.browser import Site
from harness.guest import Guest
from harness.minefield import Board, Invitation


def read_page(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return response.read().decode()


def test_two_people_play_in_private_and_climb_the_ladder(world, prosody):
    account = prosody.account("games")
    site = Site(world, account)
    bot = site.bot
    ann, bob = (Guest(prosody.connect(name), account.jid) for name in ("ann", "bob"))
    ann.say(f"play {prosody.room('stranger')}")
    ann.wait_line("^I may not invite")
    ann.say("play four bob@localhost")
    bob.wait_line("^ann invites you to Four in a Row")
    bob.say("yes")
    links = {guest.wait_line("http://").text.split()[-1] for guest in (ann, bob)}
    assert len(links) == 2
    for guest in ann, bob:
        guest.say("text")
        guest.wait_line("^```")
    ann.say("1")
    bob.wait_line("^```")
    bob.say("2")
    ann.wait_line("^```")
    bob.say("resign")
    for guest in ann, bob:
        guest.wait_line("another game")
    bot.program.wait_output(r"^[\d-]+ [\d:]+ Four in a Row, ann@localhost against bob@localhost: "
                            ".*resigned")
    assert "http" not in bot.program.output

    bot.program.stop()
    site.start()
    ann.say("List me as Ann B.")
    ann.wait_line("You are listed as Ann B")
    bob.say("top")
    top = bob.wait_line(r"^Four in a Row\n1\. Ann B\.: 1662 \(1 game\)\nTo be listed").text
    assert re.findall("<bdi>(.*?)<", read_page(top.split()[-1])) == ["Ann B."]
    bob.say("stats")
    stats = bob.wait_line("rating 1338; won 0, drawn 0, lost 1\nYou are not listed").text
    assert "<td>1338</td>" in read_page(stats.split()[-1])
    assert "1338" not in read_page(stats.split()[-1][:-1])


def test_a_rooms_signed_result_counts(world, prosody, desktop):
    room = prosody.room("den")
    bot = Bot(world.person(), prosody.account("games"), "--room", room)
    alice, bob = (Chat(desktop.person(name), prosody.account(name), "--room", room)
                  for name in ("alice", "bob"))
    for chat in alice, bob:
        chat.row("den", "Joined")
    alice.challenge_occupant("bob")
    Invitation(bob.person).accept()
    Board(bob.person).resign()
    wait_for(lambda: list(bot.person.home.rglob("ladder.ini")), "the result")
    asker = Guest(prosody.connect("alice"), bot.account.jid)
    asker.say("stats")
    assert asker.read().text.startswith("MineField: rating 1662; won 1")
