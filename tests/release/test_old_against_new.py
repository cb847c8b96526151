"""The last release and the working tree play each other, both ways round."""

from harness import Bot


def assert_whole_game(first, second):
    (a, b), = first.wait_scores()
    assert second.wait_scores() == [(a, b)]
    assert max(a, b) == 26 or a == b == 25


def test_contacts_play_a_whole_duel(world, prosody, builds):
    alice, bob = prosody.contacts("alice", "bob")
    invited = Bot(world.person("bob", builds[1]), bob)
    challenger = Bot(world.person("alice", builds[0]), alice, "--challenge", bob.jid)
    assert_whole_game(challenger, invited)


def test_an_open_challenge_in_a_room_is_played_out(world, prosody, builds):
    room = prosody.room("club")
    taker = Bot(world.person("bob", builds[1]), prosody.account("bob"), "--room", room)
    challenger = Bot(world.person("alice", builds[0]), prosody.account("alice"),
                     "--room", room, "--challenge", room)
    assert_whole_game(challenger, taker)


def test_a_series_on_the_quick_field_and_the_clock_is_played_out(world, prosody, builds):
    alice, bob = prosody.contacts("alice", "bob")
    invited = Bot(world.person("bob", builds[1]), bob, "--games", 1)
    challenger = Bot(world.person("alice", builds[0]), alice, "--challenge", bob.jid,
                     "--field", "quick", "--clock", 30, "--best-of", 3)
    assert challenger.program.wait() == invited.program.wait() == 0
    assert challenger.scores == invited.scores
    assert len(invited.scores) >= 2 and all(max(score) == 10 for score in invited.scores)
