"""How long a guest waits for the answer to a move, alone and as one of many who return."""

import argparse
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from harness.chat import Bot, Chat
from harness.guest import RESULT, Guest
from harness.minefield import Board, Waiting
from login import multiply
from measuring import report, scratch_world

# ejabberd's default.
RATE, BURST = 3000, 20000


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


def await_board(guest):
    before = guest.client.bytes_read
    guest.client.expect("message", "{*}body", lambda stanza: stanza.findtext("{*}body").startswith(
        "```"), timeout=600)
    return time.monotonic(), guest.client.bytes_read - before


def returning_guests(world, count):
    """All move at once in games that sleep, while the bot is in a duel with a clock."""
    server = world.ejabberd(uploads=False)
    home, (account, rival) = world.person("host"), server.contacts("host", "rival")
    bot = Bot(home, account)
    guests = [Guest(server.connect(f"guest{number}"), account.jid) for number in range(count)]
    guests[0].say("play")
    guests[0].wait_board()
    bot.program.stop()
    multiply(*home.home.rglob("*.state"), count)
    bot = Bot(home, account, "--level", "easy", pace=100)
    duellist = Bot(world.person("rival"), rival, "--challenge", account.jid, "--field", "quick",
                   "--clock", 10, "--games", 1, pace=300)
    bot.program.wait_output("The game begins")

    with ThreadPoolExecutor(count) as pool:
        began = time.monotonic()
        for guest in guests:
            guest.say("e5")
        answers = pool.map(await_board, guests)
        duellist.wait_scores()
        report("returning_clock_duel_s", time.monotonic() - began)
        times, sizes = zip(*answers)
    report("returning_guests", count)
    report("returning_median_s", statistics.median(times) - began)
    report("returning_worst_s", max(times) - began)
    report("returning_bytes_each", statistics.mean(sizes))
    report("returning_least_possible_s", max(0, sum(sizes) - BURST) / RATE)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench guest", description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="against the bot (5)")
    parser.add_argument("--returning", type=int, default=200, help="guests on ejabberd (200)")
    options = parser.parse_args()
    with scratch_world() as world:
        returning_guests(world, options.returning)
        if not options.games:
            return
        server = world.prosody(uploads=False)
        for name, times in [("bot", list(against_bot(world, server, options.games))),
                            ("window", against_player(world, server))]:
            report(f"{name}_moves", len(times))
            report(f"{name}_median_ms", statistics.median(times))
            report(f"{name}_worst_ms", max(times))


if __name__ == "__main__":
    main()
