"""Games between any two people, and the ladder."""

import json
import re
import urllib.request

from harness import Bot, Chat, wait_for
from harness.browser import LINK, Site
from harness.guest import Guest
from harness.minefield import Board, Invitation


def read_page(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return response.read().decode()


def read_state(link):
    site, token = link.split("#")
    return json.loads(read_page(
        urllib.request.Request(f"{site}state", headers={"Parlour-Pass": token})))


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
    in_german = urllib.request.Request(top.split()[-1], headers={"Accept-Language": "de"})
    assert "schreibe „list me as“" in read_page(in_german)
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


def test_a_stand_ins_game_is_watched_outlasts_a_restart_and_counts(world, prosody):
    room = prosody.room("den")
    site = Site(world, prosody.account("games"), "--room", room, "--tournament", 3,
                "--game", "four")
    clients = {name: prosody.connect(name) for name in ("dora", "emil", "olga")}
    for name, client in clients.items():
        client.join(room, name)
    assert Guest(clients["olga"], room, "games").read().text.endswith("write “watch”.")
    olga = Guest(clients["olga"], f"{room}/games")
    clients["olga"].chat(room, "Watch, please", "groupchat")
    olga.wait_line("^Nobody is playing")
    dora, emil = (Guest(clients[name], f"{room}/{name} (guest)") for name in ("dora", "emil"))
    dora.client.chat(room, "join", "groupchat")
    dora.wait_line("You have joined")
    emil.client.chat(room, "join", "groupchat")
    for guest in dora, emil:
        guest.wait_line("^Round 1")
        guest.say("play")
    link = LINK.search(olga.wait_line(r"Watch dora \(guest\) against emil").text)[0]
    dora.wait_line("^https://")
    dora.say("4")
    wait_for(lambda: read_state(link)["moves"] == 1, "the move on the page")

    site.bot.program.kill()
    site.start()
    for guest in dora, emil:
        guest.wait_line("your game goes on")

    def wait_leaving(nick):
        olga.client.expect("presence", test=lambda presence: (
            presence.get("from"), presence.get("type")) == (f"{room}/{nick}", "unavailable"))

    def hand_over_nick(holder, taker):
        holder.send(f"<presence to='{room}/dora' type='unavailable'/>")
        wait_leaving("dora")
        taker.join(room, "dora")
    namesake = prosody.connect("namesake")
    hand_over_nick(dora.client, namesake)
    hand_over_nick(namesake, dora.client)
    dora.wait_line("your game goes on")

    olga.say("watch")
    assert LINK.search(olga.wait_line(LINK).text)[0] == link
    emil.say("4")
    wait_for(lambda: read_state(link)["moves"] == 2, "the next move on the page")
    emil.say("resign")
    wait_for(lambda: list(site.person.home.rglob("ladder.ini")), "the result")
    asker = Guest(dora.client, site.account.jid)
    asker.say("stats")
    asker.wait_line("^Four in a Row: rating 1662; won 1")
