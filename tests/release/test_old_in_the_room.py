"""The last release and the working tree share a room's evening."""

from harness import Bot, wait_for
from old import OldChat

QUICK = ("--field", "quick")


def test_old_and_new_end_a_tournament_with_one_table(world, prosody, builds):
    room = prosody.room("den")
    organising = ("--tournament", 3, *QUICK)
    entrants = [Bot(world.person(name, build), prosody.account(name), "--room", room, *arguments)
                for name, build, arguments in [("ann", builds[0], organising),
                                               ("ben", builds[1], ()), ("cy", builds[1], ())]]
    table = entrants[0].wait_table(3)
    assert [bot.wait_table(3) for bot in entrants] == [table] * 3
    assert sum(float(points) for _, points, _ in table) == 3


def test_an_old_onlooker_follows_a_new_duel(world, prosody, desktop, released):
    room = prosody.room("den")
    onlooker = OldChat(desktop.person("olga", released), prosody.account("olga"), "--room", room)
    onlooker.choose("den", "Joined", "Games in the Room")
    Bot(world.person("ben"), prosody.account("ben"), "--room", room, pace=1200)
    ann = Bot(world.person("ann"), prosody.account("ann"), "--room", room,
              "--challenge", f"{room}/ben", *QUICK, pace=1200)
    watched = onlooker.watch("ann against ben")
    assert len(watched.cells) == 100
    score, = ann.wait_scores()
    wait_for(lambda: watched.score == score, "the onlooker's last score")
