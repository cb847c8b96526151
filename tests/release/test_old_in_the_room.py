"""The last release in a room that holds an evening."""

from harness import Bot, Chat, wait_for
from harness.minefield import Gallery


def test_the_last_release_plays_and_watches_beside_a_tournament(world, prosody, desktop, released):
    room = prosody.room("den")
    old = Chat(desktop.person("olga", released), prosody.account("olga"), "--room", room)
    old.row("den", "Joined")
    entrants = [Bot(world.person(name), prosody.account(name), "--room", room, "--level", "easy",
                    *(("--tournament", 3, "--field", "quick") if name == "a" else ()))
                for name in "abc"]
    assert len({tuple(bot.wait_table(3)) for bot in entrants}) == 1
    assert not old.program.children()

    old_bot = Bot(world.person("otto", released), prosody.account("otto"), "--room", room,
                  "--challenge", f"{room}/a", pace=400)
    old.watch_room("den")
    watched = Gallery(old.person).watch("otto against a")
    score = old_bot.wait_scores()[0]
    assert entrants[0].wait_scores(3)[2] == score
    wait_for(lambda: watched.score == score, "the old onlooker's last score")
