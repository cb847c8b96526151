"""A games evening in a room, on real servers with their default rate limits."""

import re

from harness import Bot, Chat, wait_for
from harness.guest import Guest
from harness.minefield import REVIEW, Board, RoomWindow, play_out, write_settings

QUICK = ("--field", "quick")


def enter(server, desktop, room, name):
    person = desktop.person(name)
    write_settings(person, duel_field="quick")
    chat = Chat(person, server.account(name), "--room", room)
    chat.row("den", "Joined")
    return chat


def open_window(chat):
    chat.watch_room("den")
    return RoomWindow(chat.person)


def heard(client, start):
    """Waits for a line that a person without Parlour reads in the room."""
    return client.expect("message", "{*}body", lambda line: line.findtext("{*}body").startswith(
        start)).findtext("{*}body")


def test_six_bots_and_a_latecomer_end_with_one_table(server, world, desktop):
    room = server.room("den")
    people = [world.person(f"bot{number}") for number in range(6)]

    def start(number):
        organising = ("--tournament", 6, *QUICK) if number == 0 else ()
        return Bot(people[number], server.account(f"bot{number}"), "--room", room,
                   "--level", "easy", *organising)
    bots = [start(number) for number in range(6)]
    bots[0].wait_scores(1)
    idle = enter(server, desktop, room, "ida")
    bots[0].wait_scores(2)
    bots[0].program.kill()
    bots[0] = start(0)
    bots[1].wait_scores(3)
    assert not idle.program.children()
    window = open_window(idle)

    table = bots[0].wait_table(6)
    assert [bot.wait_table(6) for bot in bots] == [table] * 6
    assert [rank for rank, _, _ in table] == list("123456")
    assert sum(float(points) for _, points, _ in table) == 15
    assert [len(bot.scores) for bot in bots[1:]] == [5] * 5
    window.wait_text(f"^{table[0][2]} wins the tournament")
    wait_for(lambda: window.table("Tournament") == table, "the latecomer's table")


def test_waiting_playing_and_standings(prosody, desktop):
    room, plain = prosody.room("den"), prosody.connect("plain")
    plain.join(room, "plain")
    alice = enter(prosody, desktop, room, "alice")
    open_window(alice).press("Wait for a Game")
    assert "alice is waiting for an opponent (Quick field" in heard(plain, "MineField: ")

    bob = enter(prosody, desktop, room, "bob")
    window = open_window(bob)
    seek = window.row("Waiting", "alice")
    assert seek.description == "MineField: Quick field, no clock"
    seek.find("push button", "Accept").click()
    boards = Board(alice.person), Board(bob.person)
    while sum(boards[0].score) == 0:
        play_out(*boards, clicks=1)
    score = "{}\u2009:\u2009{}".format(*boards[0].score)
    wait_for(lambda: window.row("Playing", "alice against bob").description.startswith(score),
             "the live score")

    boards[0].resign()
    window.row("Results", "alice against bob").find("label", re.compile("^bob won by resignation"))
    window.press("Post to the Room")
    assert heard(plain, "Parlour: tonight").endswith("\n1. bob: 1/1\n2. alice: 0/1")

    carol = enter(prosody, desktop, room, "carol")
    open_window(carol).row("Results", "alice against bob").find("push button", "Review").click()
    assert Board(carol.person, REVIEW).side == 10


def test_a_member_without_parlour_joins_by_a_word(prosody, world):
    room, client = prosody.room("den"), prosody.connect("dora")
    client.join(room, "dora")
    bots = [Bot(world.person("ann"), prosody.account("ann"), "--room", room, "--tournament", 3,
                *QUICK)]
    assert heard(client, "MineField: ann opens").endswith("Write “join” to play.")
    client.chat(room, "Me! I’ll play", "groupchat")
    dora = Guest(client, f"{room}/dora (guest)")
    dora.wait_line("You have joined the tournament")
    bots.append(Bot(world.person("ben"), prosody.account("ben"), "--room", room))
    for _ in range(2):
        dora.wait_line("Round .: you play")
        dora.say("play")
        dora.play_out()
    table = bots[0].wait_table(3)
    assert sorted(nick for _, _, nick in table) == ["ann", "ben", "dora (guest)"]
    assert sum(float(points) for _, points, _ in table) == 3


def say(window, text):
    window.window.find("text", "Message").fill(text)
    window.desktop.key("Return")


def wait_said(window, text):
    window.window.find("text", "Conversation",
                       where=lambda view: text in re.sub("[\u2068\u2069]", "", view.text))


def test_the_windows_of_a_tournament(prosody, world, desktop):
    room, plain = prosody.room("den"), prosody.connect("plain")
    plain.join(room, "plain")
    # Members keep to no pace, and once the owner has left, the second bot waits for nobody.
    for name in "alice", "carol", "ann", "ben":
        plain.request(f"<query xmlns='http://jabber.org/protocol/muc#admin'><item "
                      f"affiliation='member' jid='{prosody.account(name).jid}'/></query>", room)
    Bot(world.person("ann"), prosody.account("ann"), "--room", room, "--tournament", 3, *QUICK)
    alice = enter(prosody, desktop, room, "alice")
    players_window = open_window(alice)
    players_window.press("Join")
    plain.send(f"<presence to='{room}/plain' type='unavailable'/>")
    Bot(world.person("ben"), prosody.account("ben"), "--room", room)
    players_window.press("Play")
    board = Board(alice.person)
    board.wait_text("^Round 1 of 3 · Quick")

    carol = enter(prosody, desktop, room, "carol")
    window = open_window(carol)
    onlooker = window.watch("alice")
    for nick, windows in ("alice", [board]), ("carol", [onlooker, window]):
        for number, each in enumerate(windows):
            say(each, f"hello {number}")
            for listener in board, onlooker, window:
                wait_said(listener, f"{'You' if listener in windows else nick}: hello {number}")

    board.resign()
    board.wait_text("^Round 1 of 3 · Place 3 of 3, points: 0 ")
    board.window.find("push button", "Next Game")
    board.press("Next Game")
    wait_for(lambda: "ann" in Board(alice.person).names, "the next game")
    board = Board(alice.person)
    board.wait_text("^Round 2 of 3 · ")
    board.resign()
    winner = window.wait_text("wins the tournament").split()[0]
    board.wait_text(f"^{winner} wins the tournament")

    window.window.find("radio button", "Crosstable").click()
    marks = {pair: window.window.find("label", where=lambda cell: cell.description == pair).name
             for pair in ("alice against ann", "alice against ben", "ben against alice")}
    assert list(marks.values()) == ["0", "0", "1"]
    window.row("Results", "alice").find("push button", "Review").click()
    assert "alice" in Board(carol.person, REVIEW).names
