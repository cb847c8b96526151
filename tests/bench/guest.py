"""How long a guest waits for the answer to a move, on a Prosody without upload."""

import argparse
import statistics
import time

from harness.chat import Bot, Chat
from harness.guest import RESULT, Guest
from harness.minefield import Board, Waiting
from measuring import report, scratch_world


def time_game(guest, let_opponent_play):
    """Milliseconds from sending each move to the first message after it."""
    times, said = [], guest.read()
    while not RESULT.search(said.text):
        if said.closed:
            began = time.monotonic()
            guest.say(said.closed[0])
            said = guest.read()
            times.append(1000 * (time.monotonic() - began))
        else:
            let_opponent_play(said)
            said = guest.read()
    return times


def against_bot(world, server, games):
    Bot(world.person("bot"), server.account("bot"), "--level", "easy", pace=100)
    guest = Guest(server.connect("bob"), "bot@localhost")
    for _ in range(games):
        guest.say("play")
        yield from time_game(guest, lambda said: None)


def against_player(world, server):
    account, _ = server.contacts("alice", "carol")
    alice = Chat(world.desktop().person("alice"), account)
    alice.choose(alice.row("carol", "Offline"), "Challenge to MineField")
    Waiting(alice.person).press("Play by Chat")
    guest = Guest(server.connect("carol"), account.jid)
    guest.wait_line("invites you")
    guest.say("yes")
    board = Board(alice.person)
    return time_game(guest, lambda said: board.pass_turn())


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench guest", description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="against the bot (5)")
    options = parser.parse_args()
    with scratch_world() as world:
        server = world.prosody(uploads=False)
        for name, times in [("bot", list(against_bot(world, server, options.games))),
                            ("window", against_player(world, server))]:
            report(f"{name}_moves", len(times))
            report(f"{name}_median_ms", statistics.median(times))
            report(f"{name}_worst_ms", max(times))


if __name__ == "__main__":
    main()
