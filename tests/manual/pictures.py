"""The scenes of scripts/pictures. Each plays a little, and saves what is shown in docs/images/."""

import re
import sys
import tempfile
import time
from pathlib import Path

from games.test_four import Four
from games.test_mastermind import SAMPLE, Table
from games.test_mastermind_race import next_guess, read_answer
from games.test_puzzle import Board as Puzzle
from harness import ROOT, Bot, Chat, World, befriend, wait_for
from harness.browser import LINK, Browser, Site
from harness.guest import Guest
from harness.minefield import (REVIEW, Board, Invitation, RoomWindow, Waiting, Window, cell_name,
                               write_settings)
from hosts import Gajim, Pidgin, Profanity
from PIL import Image, ImageDraw, ImageFont

IMAGES = ROOT / "docs/images"
ALICE, BOB = "alice@localhost", "bob@localhost"
# Nothing says when an animation has ended.
SETTLE_SECONDS = 1.5


def keep(name, picture):
    picture.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True)


def shoot(name, window, part=None):
    """`part` is (left, top, right, bottom) within the window, with any menu that lies over it."""
    desktop = window.bus.desktop
    if not part:
        window.activate_window()
        desktop.move(0, 0)
    time.sleep(SETTLE_SECONDS)
    keep(name, Image.open(desktop.screenshot(desktop.folder / "shot.png", window.box)).crop(part))


def likeliest_mine(board):
    """By the single numbers alone, as a beginner reckons."""
    rows, side = board.rows(), board.side
    hints = {(x, y): [] for y in range(side) for x in range(side) if rows[y][x] == "."}
    for y, row in enumerate(rows):
        for x in (x for x in range(side) if row[x].isdigit()):
            around = [(i, j) for j in range(max(y - 1, 0), min(y + 2, side))
                      for i in range(max(x - 1, 0), min(x + 2, side))]
            closed = [cell for cell in around if cell in hints]
            need = int(row[x]) - sum(rows[j][i] in "AB" for i, j in around)
            for cell in closed:
                hints[cell].append(need / len(closed))

    def chance(cell):
        off_centre = abs(cell[0] - side // 2) + abs(cell[1] - side // 2)
        return all(hints[cell]) and max(hints[cell], default=0.2), -off_centre
    x, y = max(hints, key=chance)
    return y * side + x


def play(boards, until):
    while wait_for(lambda: any(each.my_turn or each.over for each in boards), "a turn"):
        if until() or boards[0].over:
            return
        for board in (each for each in boards if each.my_turn):
            board.play(likeliest_mine(board))


def duel(world, desktop):
    accounts = world.prosody().contacts("alice", "bob")
    alice, bob = (Chat(desktop.person(each.name), each) for each in accounts)
    alice.open("bob")
    alice.row("bob", "Online").right_click()
    shoot("chat", alice.window, (0, 0, 560, 260))
    alice.menu_item("Challenge to MineField").click()
    invitation = Invitation(bob.person)
    shoot("challenge", Waiting(alice.person).window)
    shoot("invitation", invitation.window)
    invitation.accept()
    boards = Board(alice.person), Board(bob.person)
    for board, line in zip(boards, ["Loser makes the tea?", "Put the kettle on, then"]):
        board.window.key("ctrl+t")
        desktop.type(line)
        desktop.key("Return", "Escape")
    play(boards, lambda: sum(boards[0].score) >= 20 and boards[0].my_turn)
    shoot("duel", boards[0].window)
    play(boards, lambda: False)
    loser = next(board for board in boards if board.winner != board.me)
    loser.press("Review")
    review = Board(loser.scope, REVIEW)
    review.window.key("ctrl+Home", "ctrl+Down", "ctrl+Down", "ctrl+Down")
    shoot("review", review.window)
    alice.menu("Games", "History")
    shoot("home", alice.person.find("frame", "Parlour"))


def gajim(world, desktop):
    account, _ = world.prosody().contacts("alice", "bob")
    alice = Gajim(desktop.person("alice"), account, chats=[BOB])
    alice.open(BOB)
    alice.click(alice.row(BOB), button=3)
    shoot("gajim", alice.window, (0, 0, 420, 320))


def pidgin(world, desktop):
    server = world.prosody()
    account, _ = server.contacts("alice", "bob")
    server.connect("bob")
    alice = Pidgin(desktop.person("alice"), account)
    desktop.resize(alice.buddy_list, 600, 480)
    alice.buddy_menu(BOB)
    shoot("pidgin", alice.buddy_list, (0, 0, 602, 500))


def profanity(world, desktop):
    account, other = world.prosody().contacts("alice", "bob")
    Chat(desktop.person("bob"), other)
    alice = Profanity(desktop.person("alice"), account)
    alice.wait_contact(BOB)
    alice._tmux("resize-window", "-x", "80", "-y", "9")
    alice.enter(f"/msg {BOB}")
    alice.enter("Fancy a game?")
    alice.keys("/parlour challenge")
    alice.wait_line("/parlour challenge")
    picture = Image.new("RGB", (700, 190))
    ImageDraw.Draw(picture).multiline_text(
        (12, 12), alice.screen, "#ddd", ImageFont.truetype("DejaVuSansMono.ttf", 14), spacing=5)
    keep("profanity", picture)


def guest(world, desktop):
    ours, theirs = world.prosody().contacts("alice", "bob")
    alice = Chat(desktop.person("alice"), ours)
    bob = Gajim(desktop.person("bob"), theirs, chats=[ALICE], plugin=False)
    bob.open(ALICE)
    desktop.resize(bob.window, 900, 700)
    alice.challenge("bob")
    Waiting(alice.person).press("Play by Chat")
    bob.wait_line(ALICE, "invites you")
    bob.say(ALICE, "yes")
    board = Board(alice.person)
    board.wait_turn()
    while board.my_turn or sum(board.score) < 5:
        cell = likeliest_mine(board)
        if board.my_turn:
            board.play(cell)
        else:
            bob.say(ALICE, cell_name(cell, board.side).lower())
            board.wait_open(cell)
    bob.window.activate_window()
    time.sleep(SETTLE_SECONDS)
    shoot("guest", bob.window, (422, 46, 900, 716))


def link(world, desktop):
    server = world.prosody()
    account, _ = server.contacts("alice", "bob")
    lender = server.account("bot")
    befriend(account, lender)
    Site(world, lender)
    bob = Guest(server.connect("bob"), ALICE)
    person = desktop.person("alice")
    write_settings(person, duel_field="quick")
    Chat(person, account).challenge("bob")
    waiting = Waiting(person)
    waiting.window.find("push button", "Send a Link")
    shoot("no-parlour", waiting.window)
    waiting.press("Send a Link")
    waiting.answer("Send the Link")
    page = Browser(world).open(LINK.search(bob.wait_line(LINK).text)[0])
    page.press("Play")
    board = Board(person)
    while wait_for(lambda: board.my_turn or page.playable(), "a turn"):
        if board.my_turn:
            board.play(likeliest_mine(board))
        elif sum(board.score) < 6:
            cell = likeliest_mine(board)
            page.move(sum(bool(board.is_closed(each)) for each in range(cell)))
            board.wait_open(cell)
        else:
            break
    time.sleep(SETTLE_SECONDS)
    page.driver.save_screenshot(str(desktop.folder / "page.png"))
    keep("page", Image.open(desktop.folder / "page.png"))


def room(world, desktop):
    server = world.prosody()
    den = server.room("den")
    bots = [Bot(world.person(name), server.account(name), "--room", den, "--level", "easy",
                *(("--tournament", 4, "--field", "quick") if name == "ann" else ()), pace=300)
            for name in ("ann", "ben", "cleo", "dev")]
    alice = Chat(desktop.person("alice"), server.account("alice"), "--room", den)
    alice.watch_room("den")
    window = RoomWindow(alice.person)
    bots[0].wait_scores(1)
    window.row("Results")
    window.row("Playing")
    shoot("room", window.window)


def four(world, desktop):
    accounts = world.prosody().contacts("alice", "bob")
    alice, bob = (Chat(desktop.person(each.name), each) for each in accounts)
    alice.choose(alice.row("bob", "Online"), "Challenge to Four in a Row")
    Window(bob.person, re.compile("Invitations")).press("Accept")
    boards = [Four(each.person, "^Four in a Row with") for each in (alice, bob)]
    columns = "5453435543364465"
    for move, column in enumerate(columns):
        boards[move % 2].cell(int(column), 6).do_action()
        for board in boards:
            board.wait_disc(int(column), columns[:move + 1].count(column))
    shoot("four", boards[0].window)


def mastermind(world, desktop):
    person = desktop.person("alice")
    shoot("mastermind", Table(person, SAMPLE).window)
    window = person.start("parlour", "race", "--level", "easy").find("frame")
    board, answers = window.find("panel", "Your board"), []
    for number in 1, 2, 3:
        guess = next_guess(answers) if answers else "11223"
        window.find(re.compile("status ?bar"), re.compile("Your turn"))
        window.key(*guess, "Return")
        answers.append((guess, read_answer(board, number)))
    shoot("mastermind-race", window)


def puzzle(world, desktop):
    person = desktop.person("alice")
    (person.home / "harbour.puzzle").write_text("[Harbour]\ncols=5\nrows=4\n")
    board = Puzzle(person, "harbour.puzzle").wait(5, 4)
    for swap in board.plan()[:-4]:
        board.click(*swap)
    shoot("puzzle", board.grid.window)


SCENES = {scene.__name__: scene for scene in (
    duel, gajim, pidgin, profanity, guest, link, room, four, mastermind, puzzle)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SCENES):
        sys.exit(f"There is no scene {unknown.pop()}. The scenes are: {' '.join(SCENES)}")
    for name in sys.argv[1:] or SCENES:
        with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as world:
            SCENES[name](world, world.desktop())
