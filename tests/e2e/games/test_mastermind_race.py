"""The Mastermind race: its vectors from the reference page alone, and real windows."""

import hashlib
import itertools
import json
import re
from pathlib import Path

from harness import Bot, Chat, wait_for
from harness.browser import Browser, Site
from harness.guest import Guest

DATA = Path(__file__).parents[2] / "data" / "mastermind"
VECTORS = json.loads((DATA / "race-vectors.json").read_text())
CODES = ["".join(pegs) for pegs in itertools.product("12345678", repeat=5)]
PEGS = "red orange yellow green turquoise blue purple pink".split()
ANSWER = re.compile(r"^Guess \d+, answer: (\d) black, (\d) grey")
SOLVED = (5, 0)


def answer(guess, code):
    black = sum(a == b for a, b in zip(guess, code))
    return black, sum(min(guess.count(peg), code.count(peg)) for peg in set(guess)) - black


def link(game, role, steps_down):
    value = bytes.fromhex(game["last_link"][role])
    for _ in range(steps_down):
        value = hashlib.sha256(
            b"parlour link" + bytes.fromhex(game["id"]) + role.encode() + value).digest()
    return value


def test_the_vectors_follow_from_the_reference():
    for game in VECTORS:
        fitting = {"A": CODES, "B": CODES}
        for n, move in enumerate(game["guesses"], 1):
            links = b"".join(link(game, role, len(game["guesses"]) - n) for role in "AB")
            seed = hashlib.sha256(b"parlour deal" + bytes.fromhex(game["id"]) + links).hexdigest()
            mover, guess = "BA"[n % 2], CODES[move["move"]]
            codes = fitting[mover]
            drawn = codes[int(seed, 16) % len(codes)]
            black, grey = answer(guess, drawn)
            assert move == dict(by=mover, guess=guess, move=move["move"], seed=seed,
                                codes=len(codes), drawn=drawn, black=black, grey=grey)
            fitting[mover] = [code for code in codes if answer(guess, code) == (black, grey)]


def test_a_record_is_printed_and_reviewed(desktop):
    alice = desktop.person()
    lines = [f"{n // 2 + 1:<2} {move['by']} {move['guess']} {move['black']} {move['grey']}"
             for n, move in enumerate(VECTORS[0]["guesses"])]
    printed = alice.run("parlour", "replay", "--text", DATA / "race.duel").stdout
    assert printed.splitlines() == [*lines, "A 1 B 0"]
    reviewed = alice.run("parlour", "replay", "--text", "--review", DATA / "race.duel").stdout
    assert [int(line.split()[5]) for line in reviewed.splitlines()[:8]] == [
        move["codes"] for move in VECTORS[0]["guesses"][2:]]

    window = alice.start("parlour", "replay", DATA / "race.duel").find("frame", "Review")
    window.find(None, "Bob’s board", where=lambda board: board.peek(None, ANSWER))
    window.find("label", "4467")
    window.find("statusbar", re.compile("^Alice w"))


def next_guess(answers):
    return next(code for code in CODES if all(answer(guess, code) == got for guess, got in answers))


def read_answer(board, number):
    cell = board.find(None, re.compile(f"^Guess {number}, answer"))
    return tuple(map(int, ANSWER.match(cell.name).groups()))


def test_a_race_against_the_bot_by_keyboard(prosody, desktop):
    ours, theirs = prosody.contacts("alice", "bot")
    alice = Chat(desktop.person("alice"), ours)
    bot = Bot(desktop.person("bot"), theirs, "--level", "expert", "--games", 1)
    alice.choose(alice.row("bot", "Online"), "Challenge to a Mastermind Race")
    window = alice.person.find("frame", re.compile("^Mastermind Race with "))
    own = window.find("panel", "Your board")
    window.activate_window()
    answers = []
    for _ in range(12):
        window.find("statusbar", re.compile("Your turn"))
        guess = next_guess(answers)
        # A slip is taken back on the board, and does not become a line of chat.
        window.key("8", "8", "BackSpace", "BackSpace", *guess, "Return")
        answers.append((guess, read_answer(own, len(answers) + 1)))
        own.find(None, re.compile(f"^Guess {len(answers)}, peg 1: {PEGS[int(guess[0]) - 1]}"))
        other = read_answer(window.find("panel", "bot’s board"), len(answers))
        if SOLVED in (answers[-1][1], other):
            break
    solved = answers[-1][1] == SOLVED, other == SOLVED
    assert bot.wait_scores() == [(solved[0] > solved[1], solved[1] > solved[0])]


def test_a_guest_sends_five_digits(world):
    server = world.prosody(uploads=False)
    bot = Bot(world.person("bot"), server.account("bot"), "--level", "expert", "--games", 1)
    guest = Guest(server.connect("bob"), "bot@localhost")
    guest.say("play mastermind")
    guest.wait_line("Your turn")
    guest.say("11229")
    guest.wait_line("A guess is five digits")
    for number in range(1, 8):
        guest.say("1 1 2 2 3" if number == 1 else "11223")
        said = guest.wait_line(rf"\n {number} 11223 [#+-]{{5}}  \d{{5}} ")
        if "#####" in said.text:
            break
    assert sorted(bot.wait_scores()[0]) == [0, 1]


def test_the_page_has_a_keypad(world, prosody):
    site = Site(world, prosody.account("bot"), "--level", "easy")
    guest = Guest(prosody.connect("bob"), "bot@localhost")
    page = Browser(world).open(site.ask_for_game(guest, "play mastermind"))
    page.wait_text("Your turn")
    for key in [*"187", "Remove a peg", *"236", "Evaluate the guess"]:
        page.tap(key)
    wait_for(lambda: page.cells("[data-look=peg]")[:5] == [
        f"You, guess 1: {digit}" for digit in "18236"], "the guess")
    assert page.run("return document.documentElement.scrollWidth") == 360
    assert not page.faults()
