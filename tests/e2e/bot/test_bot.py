"""parlour-bot against itself, and scripts/demo."""

import json
import re
import time
import urllib.request
from pathlib import Path

from harness import ROOT, Bot, Chat, wait_for
from harness.chat import start_logged_in
from harness.minefield import Board
from harness.stored import stored_text
from throwaway.process import descendants

SWITCHES = re.compile(r"ctxt_switches:\s*(\d+)")


def is_final(score):
    return max(score) == 26 and min(score) < 25 or score == (25, 25)


def stored_clicks(person):
    return sum(int(re.search(r"^count=(\d+)$", stored_text(state), re.MULTILINE)[1])
               for state in person.home.rglob("*.state"))


def test_strangers_befriend_each_other_and_play_a_series(world, prosody):
    bob = Bot(world.person("bob"), prosody.account("bob"), "--games", 2, "--level", "easy")
    alice = Bot(world.person("alice"), prosody.account("alice"), "--challenge", "bob@localhost",
                "--games", 2)
    assert alice.program.wait() == bob.program.wait() == 0
    assert alice.scores == bob.scores
    assert len(alice.scores) == 2 and all(map(is_final, alice.scores))


def test_plays_out_a_series_on_its_own_terms(world, prosody):
    alice, bob = prosody.contacts("alice", "bob")
    rival = Bot(world.person("bob"), bob, "--games", 1, "--level", "easy")
    caller = Bot(world.person("alice"), alice, "--challenge", bob.jid, "--field", "quick",
                 "--clock", 10, "--best-of", 3)
    assert caller.program.wait() == rival.program.wait() == 0
    assert caller.scores == rival.scores and all(max(score) == 10 for score in caller.scores)
    # The roles alternate.
    winners = [(b > a) ^ (game % 2) for game, (a, b) in enumerate(caller.scores)]
    assert winners.count(winners[-1]) == 2


def test_plays_four_in_a_row(world, prosody):
    alice, bob = prosody.contacts("alice", "bob")
    rival = Bot(world.person("bob"), bob, "--games", 2, "--level", "easy")
    caller = Bot(world.person("alice"), alice, "--challenge", bob.jid, "--game", "four",
                 "--games", 2)
    assert caller.program.wait() == rival.program.wait() == 0
    results = [re.findall(r"^A \d.*", bot.program.output, re.MULTILINE) for bot in (caller, rival)]
    assert results[0] == results[1] and len(results[0]) == 2
    assert set(results[0]) <= {"A 1 B 0", "A 0 B 1", "A 0 B 0"}
    records = [path.read_text() for path in rival.person.home.rglob("*.duel")]
    assert len(records) == 2 and all("\ngame=four\n" in record for record in records)


def test_takes_an_open_challenge_under_another_nick(world, server):
    room = server.room("club")
    onlooker = server.connect("carol")
    onlooker.join(room, "bob")
    bob = Bot(world.person("bob"), server.account("bob"), "--room", room)
    assert f"In the room {room} as bob2" in bob.program.output
    alice = Bot(world.person("alice"), server.account("alice"), "--room", room, "--challenge", room)
    assert alice.wait_scores() == bob.wait_scores()
    assert is_final(alice.scores[0])


def test_plays_several_at_once_up_to_its_limit(world, prosody):
    room = prosody.room("club")
    host = Bot(world.person("host"), prosody.account("host"), "--room", room, "--max-games", 2)

    def challenge(name):
        return Bot(world.person(name), prosody.account(name), "--challenge", f"{room}/host",
                   pace=60000)
    for name in ("first", "second"):
        challenge(name)
        host.program.wait_output(f"{room}/{name}\\b.*: The game begins")
    third = challenge("third")
    assert third.program.wait() == 1
    assert "busy" in third.program.output


def test_resumes_after_being_killed(world, prosody):
    alice_account, bob_account = prosody.contacts("alice", "bob")
    room, home = prosody.room("club"), world.person("bob")
    slow = Bot(home, bob_account, "--room", room, pace=60000)
    alice = Bot(world.person("alice"), alice_account, "--challenge", f"{room}/bob")
    wait_for(lambda: stored_clicks(home) > 0, "bob to store a click")
    slow.program.kill()
    assert alice.scores == []
    assert Bot(home, bob_account, "--room", room).wait_scores() == alice.wait_scores()


def test_reports_a_resignation(world, prosody, desktop):
    alice, bob = prosody.contacts("alice", "bob")
    bot = Bot(world.person("bob"), bob, "--games", 1, "--name", "Robot")
    chat = Chat(desktop.person("alice"), alice)
    chat.challenge("bob")
    board = Board(chat.person)
    assert board.names == ("alice", "Robot")
    board.resign()
    bot.program.wait_output("^A 0 B 0 resign winner B$")


def test_sleeps_when_idle(world, prosody):
    bot = Bot(world.person(), prosody.account("bob"), "--room", prosody.room("club"))
    status = Path(f"/proc/{bot.program.pid}/status")

    def sleeps_through_a_second():
        before = status.read_text()
        time.sleep(1.2)
        return SWITCHES.findall(before) == SWITCHES.findall(status.read_text())
    wait_for(sleeps_through_a_second, "a second without a wake-up")


def test_room_password(world, prosody):
    room, owner, person = prosody.room("club"), prosody.connect("owner"), world.person()
    owner.join(room, "owner")
    owner.configure_room(room, {"muc#roomconfig_roomsecret": "sesame"})
    refused = start_logged_in(person, "parlour-bot", prosody.account("bob"), "--room", room)
    assert refused.wait() == 1 and "This room needs a password." in refused.output
    (person.home / "secret").write_text("sesame\n")
    with (person.home / "secret").open() as secret:
        Bot(person, prosody.account("bob"), "--room", room, "--room-password-fd", 0, stdin=secret)
    owner.expect("presence", test=lambda stanza: stanza.get("from") == f"{room}/bob")


def test_mistakes_on_the_command_line(world):
    valid = ["--account", "a@localhost", "--server", "127.0.0.1:1", "--password-fd", "0"]
    for arguments, cause in [
        ([], "Both --account and --password-fd"),
        ([*valid, "--level", "best"], "expert"),
        ([*valid, "--max-games", "0"], "--max-games takes a number from 1 to 100"),
        ([*valid, "--field", "huge"], "quick"),
        ([*valid, "--clock", "5"], "30"),
        ([*valid, "--best-of", "2"], "5"),
        ([*valid, "--challenge", "A@localhost"], "cannot challenge itself"),
        ([*valid, "--room", "a@rooms", "--challenge", "b@rooms/nick"], "must be in the room"),
    ]:
        refused = world.person().run("parlour-bot", *arguments, input="secret\n")
        assert refused.returncode == 2 and cause in refused.stderr


def start_demo(person, *arguments):
    temporary = person.world.new_folder("temporary")
    # The tests' build is up to date, and tests that run side by side must not rebuild it.
    tools = person.world.new_folder("tools")
    (tools / "ninja").symlink_to("/bin/true")
    return temporary, person.start(ROOT / "scripts/demo", *arguments, env={
        "PARLOUR_BUILD": person.world.build.folder, "TMPDIR": temporary,
        "PATH": f"{tools}:{person.env['PATH']}"})


def test_demo_without_a_display(world):
    person = world.person()
    temporary, demo = start_demo(person)
    assert demo.wait() == 0
    score = re.fullmatch(r"A (\d+) B (\d+)", demo.output.splitlines()[-1])
    assert is_final((int(score[1]), int(score[2])))
    assert list(temporary.iterdir()) == list(person.home.iterdir()) == []


def test_demo_opens_a_window_and_cleans_up(desktop):
    person = desktop.person()
    temporary, demo = start_demo(person)
    chat = Chat(person, None, program=demo)
    chat.row("robot", "Online")
    site, token = demo.wait_output(r"in a browser, open (\S+)#(\w+)$").groups()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    asking = urllib.request.Request(f"{site}state", headers={"Parlour-Pass": token})
    with direct.open(asking) as answer:
        assert json.load(answer)["status"] == "Your turn."
    started = descendants(demo.pid)
    assert len(started) >= 3
    chat.window.close_window()
    assert demo.wait() == 0
    wait_for(lambda: not any(Path(f"/proc/{pid}/exe").exists() for pid in started), "all to end")
    assert list(temporary.iterdir()) == list(person.home.iterdir()) == []
