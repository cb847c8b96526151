"""From a click to its result on the screen, beside a bare stanza's round trip."""

import argparse
import itertools
import os
import random
import statistics
import time

from harness import Client, wait_for
from harness.chat import Chat
from harness.minefield import SIDE, Board, Invitation, click_times
from harness.relay import Relay, in_background
from hosts import Pidgin, Profanity
from measuring import report, scratch_world

# A round trip crosses each player's relay twice.
RELAY_DELAY = 0.040 / 4
# Half of the pause between clicks. Nothing asks the programs anything while a click is under way.
PAUSE = 0.35
STATE_BYTES = 4 * 4096
# The prefix of a setting's keys, its chat client and its delay.
SETTINGS = {
    "relay": ("", Chat, RELAY_DELAY),
    "loopback": ("loopback_", Chat, 0),
    "pidgin": ("pidgin_", Pidgin, 0),
    "profanity": ("profanity_", Profanity, 0),
}


def route(world, accounts, delay):
    return [Relay(world, account, delay).account if delay else account for account in accounts]


class Echo:
    """Two scripted clients, one of which sends each message straight back."""

    PAYLOAD = f"<echo xmlns='urn:example:echo'>{'x' * 200}</echo>"

    def __init__(self, world, accounts):
        self._near, self._far = (Client(account).log_in() for account in accounts)
        world.on_close(self._near.drop)
        world.on_close(self._far.drop)
        in_background(self._answer)

    def _answer(self):
        while True:
            self._far.expect("message", timeout=3600)
            self._far.message(self._near.jid, self.PAYLOAD)

    def round_trip_ms(self):
        began = time.perf_counter()
        self._near.message(self._far.jid, self.PAYLOAD)
        self._near.expect("message")
        return (time.perf_counter() - began) * 1000


def durable_write_ms(folder):
    """The disk's share: a click waits for two of these, one on each side."""
    probe = os.open(folder / "probe", os.O_WRONLY | os.O_CREAT)
    began = time.perf_counter()
    os.write(probe, bytes(STATE_BYTES))
    os.fdatasync(probe)
    taken = time.perf_counter() - began
    os.close(probe)
    return taken * 1000


def logged_times(host):
    return click_times(host.log if isinstance(host, Profanity) else host.program.output)


def duel(world, kind, accounts, dice):
    """Plays one duel at random, on a desktop each, and yields each click's time."""
    hosts = [kind(desktop.person(account.name), account, env={"G_MESSAGES_DEBUG": "parlour"})
             for desktop, account in zip(world.desktops, accounts)]
    hosts[0].challenge(accounts[1].name if kind is Chat else accounts[1].jid)
    Invitation(hosts[1].person).accept()
    boards = [Board(host.person) for host in hosts]
    for cell in dice.sample(range(SIDE * SIDE), SIDE * SIDE):
        wait_for(lambda: any(board.my_turn or board.over for board in boards), "a turn")
        if boards[0].over:
            break
        host, board = next(pair for pair in zip(hosts, boards) if pair[1].my_turn)
        if board.is_closed(cell):
            count = len(logged_times(host))
            time.sleep(PAUSE)
            board.click(cell)
            time.sleep(PAUSE)
            yield wait_for(lambda: logged_times(host)[count:], "the click's time in the log")[0]
    for host in hosts:
        host.program.stop()


def measure(prefix, kind, delay, options):
    with scratch_world() as world:
        server, dice = world.prosody(), random.Random(options.seed)
        world.desktop(), world.desktop()
        echo = Echo(world, route(world, server.contacts("near", "far"), delay))
        times = itertools.chain.from_iterable(
            duel(world, kind, route(world, server.contacts(f"alice{n}", f"bob{n}"), delay), dice)
            for n in itertools.count())
        clicks, trips, writes = zip(*((taken, echo.round_trip_ms(), durable_write_ms(world.folder))
                                      for taken in itertools.islice(times, options.clicks)))
    report(f"{prefix}click_ms", statistics.median(clicks))
    report(f"{prefix}click_p90_ms", statistics.quantiles(clicks, n=10, method="inclusive")[-1])
    report(f"{prefix}click_worst_ms", max(clicks))
    report(f"{prefix}round_trip_ms", statistics.median(trips))
    report(f"{prefix}write_ms", statistics.median(writes))
    if delay:
        report(f"{prefix}ratio", statistics.median(clicks) / statistics.median(trips))


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench click", description=__doc__)
    parser.add_argument("--clicks", type=int, default=100, help="in each setting (100)")
    parser.add_argument("--seed", type=int, default=1, help="for the choice of cells (1)")
    parser.add_argument("--only", choices=SETTINGS, help="one setting instead of all")
    options = parser.parse_args()
    if options.clicks < 2:
        parser.error("--clicks must be 2 or more")
    for name in [options.only] if options.only else SETTINGS:
        measure(*SETTINGS[name], options)


if __name__ == "__main__":
    main()
