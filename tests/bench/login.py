"""The bot's processor time to log in with few and with many unfinished games by chat."""

import argparse
import base64
import configparser
import ctypes
import hashlib
import os
import statistics
import time

from harness import Bot, Build
from harness.guest import Guest
from measuring import report, scratch_world

FEW = 100
# What a log-in sets going is part of its cost.
SETTLE_SECONDS = 2


def read_keys(path):
    keys = configparser.ConfigParser(interpolation=None)
    keys.read(path)
    return keys


def commitment(game, role, secret):
    link = base64.b64decode(secret)
    for _ in range(256):
        link = hashlib.sha256(b"parlour link" + game + role + link).digest()
    return base64.b64encode(link).decode()


def sealed(keys):
    groups = {group: dict(keys.items(group)) for group in keys.sections()}
    lines = "".join(f"{group}/{key}={value}\n" for group, values in groups.items()
                    for key, value in values.items() if group != "parlour")
    groups["parlour"]["checksum"] = hashlib.sha256(lines.encode()).hexdigest()
    return "".join(f"[{group}]\n" + "".join(f"{key}={value}\n" for key, value in values.items())
                   for group, values in groups.items())


def multiply(state, games):
    """Copies a game that waits for its guest's first move, each time for another guest."""
    keys, guests = read_keys(state), state.parent.parent / "guests"
    note, = guests.iterdir()
    duel, note_text = keys["Duel"], note.read_text()
    first_id = base64.b64decode(duel["id"]).hex()
    for number in range(1, games):
        guest, game = f"guest{number}@localhost", os.urandom(16)
        keys["Match"]["counterpart"] = guest
        if "Peer" in keys:
            keys["Peer"]["guest"] = guest
        duel["id"] = base64.b64encode(game).decode()
        duel["a-commit"] = duel["peer-link"] = commitment(
            game, b"A", duel.get("peer-secret") or duel["guest-secret"])
        duel["b-commit"] = commitment(game, b"B", duel["secret"])
        name = hashlib.sha256(guest.encode()).hexdigest()[:16]
        state.with_name(f"{name}-{game.hex()}.state").write_text(sealed(keys))
        (guests / f"{name}.ini").write_text(note_text.replace(first_id, game.hex()))


def processor_ms(pid):
    """In the program and in the kernel, of all threads."""
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0
    return 1000 * time.clock_gettime(clock.value)


class Home:
    def __init__(self, world, server, name, games, build):
        self.server, self.games = server, games
        self.person, self.account = world.person(name, build), server.account(name)
        bot = Bot(self.person, self.account)
        self.ask(f"{name}-guest", "play")
        bot.program.stop()
        self.person.upgrade()
        multiply(*self.person.home.rglob("*.state"), games)
        self.written = self.stamps()

    def ask(self, name, word):
        guest = Guest(self.server.connect(name), self.account.jid)
        guest.say(word)
        guest.wait_board()

    def stamps(self):
        return {(path, path.stat().st_mtime_ns) for pattern in ("*.state", "guests/*")
                for path in self.person.home.rglob(pattern)}

    def log_in(self):
        bot = Bot(self.person, self.account)
        time.sleep(SETTLE_SECONDS)
        spent = processor_ms(bot.program.pid)
        bot.program.stop()
        return spent

    def check_that_a_copy_plays(self):
        bot = Bot(self.person, self.account)
        self.ask(f"guest{self.games - 1}", "a1")
        assert len(self.stamps()) == len(self.written) and not bot.program.faults()
        bot.program.stop()


def measure(world, server, label, build, options):
    homes = [Home(world, server, f"{label}{games}", games, build) for games in (FEW, options.games)]
    # The first log-in makes the index.
    first = [home.log_in() for home in homes]
    runs = [[home.log_in() for home in homes] for _ in range(options.runs)]
    later = [statistics.median(column) for column in zip(*runs)]
    for kind, (few, many) in (("first_login", first), ("login", later)):
        report(f"{label}_{kind}_{FEW}_ms", few)
        report(f"{label}_{kind}_{options.games}_ms", many)
        report(f"{label}_{kind}_ratio", many / few)
    report(f"{label}_files_rewritten", sum(len(home.written - home.stamps()) for home in homes))
    homes[-1].check_that_a_copy_plays()


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench login", description=__doc__)
    parser.add_argument("--games", type=int, default=10000, help="in the larger home (10000)")
    parser.add_argument("--runs", type=int, default=5, help="log-ins after the first (5)")
    parser.add_argument("--released", action="store_true",
                        help="the last release fills the homes; run scripts/build-release first")
    options = parser.parse_args()
    with scratch_world() as world:
        label, build = ("released", Build.released()) if options.released else ("current", None)
        measure(world, world.prosody(uploads=False), label, build, options)


if __name__ == "__main__":
    main()
