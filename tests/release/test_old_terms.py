"""The last release knows no terms. It must never misplay them, or show a wrong field."""

import old
from harness import Bot, Chat, wait_for
from harness.minefield import Board, Waiting, write_settings


def test_an_old_peer_declines_each_term(world, prosody, released):
    alice, bob = prosody.contacts("alice", "bob")
    invited = Bot(world.person("bob", released), bob)
    for term in ("--field", "quick"), ("--clock", 10), ("--best-of", 3):
        challenger = Bot(world.person("alice"), alice, "--challenge", bob.jid, *term)
        challenger.program.wait_output("bob has an older Parlour")
        assert challenger.program.wait() == 1
    assert not list(invited.person.home.glob("**/*.state"))


def test_the_classic_game_is_one_click_away(world, prosody, desktop, released):
    alice, bob = prosody.contacts("alice", "bob")
    Bot(world.person("bob", released), bob)
    person = desktop.person("alice")
    write_settings(person, duel_field="quick", duel_clock=30)
    Chat(person, alice).challenge("bob")
    waiting = Waiting(person)
    waiting.wait_text("bob has an older Parlour")
    waiting.press("Play the Classic Game")
    board = Board(person)
    assert board.side == 16
    board.pass_turn()
    board.wait_turn()


def test_an_old_onlooker_sees_only_classic_fields(world, prosody, desktop, released):
    room = prosody.room("club")
    for caller, taker, term in ("ann", "ben", ("--field", "quick")), ("cy", "di", ("--clock", 60)):
        Bot(world.person(taker), prosody.account(taker), "--room", room, pace=1500)
        playing = Bot(world.person(caller), prosody.account(caller), "--room", room,
                      "--challenge", f"{room}/{taker}", *term, pace=1500)
        wait_for(lambda: list(playing.person.home.glob("**/open/*.state")), "the challenge")
    onlooker = Chat(desktop.person("eve", released), prosody.account("eve"), "--room", room)
    onlooker.wait_line("ann and ben have started a duel")
    onlooker.wait_line("cy and di have started a duel")
    listed, cells = old.watch_last_duel(onlooker.program, "club")
    assert listed == ["cy against di"]
    assert len(cells) == 256
    wait_for(lambda: any("nearby" in cell.name for cell in cells), "a click")
