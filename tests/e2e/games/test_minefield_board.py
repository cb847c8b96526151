"""The board around the moves: the turn, the chat, the clock and the end."""

import re
import sys

import pytest
from harness import ROOT, wait_for
from harness.chat import Bot, Chat
from harness.minefield import Board, Invitation, write_settings
from shell.test_keyboards import press


def start_duel(prosody, desktop, **settings):
    """On the quick field. Both players have these settings."""
    people = desktop.person("alice"), desktop.person("bob")
    for person in people:
        write_settings(person, duel_field="quick", **settings)
    chats = list(map(Chat, people, prosody.contacts("alice", "bob")))
    chats[0].challenge("bob")
    Invitation(people[1]).accept()
    return chats, [Board(person) for person in people]


def wait_said(board, text):
    board.window.find("text", "Conversation",
                      where=lambda view: text in re.sub("[\u2068\u2069]", "", view.text))


def test_turns_and_talk_leave_the_field_alone(prosody, desktop):
    (alice, bob), (first, second) = start_duel(prosody, desktop)
    assert first.title == "Your turn – MineField with bob"
    assert second.title == "alice’s turn – MineField with alice"
    second.click(0)
    second.wait_spoken("^alice’s turn$")

    # The field has the keyboard, and "g" is one of its columns.
    first.window.key(*"gl", "space", *"hf", "Return")
    wait_said(first, "You: gl hf")
    wait_said(second, "alice: gl hf")
    assert first.my_turn and set("".join(first.rows())) == {"."}
    bob.open("alice")
    bob.wait_line("gl hf")
    bob.say("<b>and you")
    wait_said(first, "bob: <b>and you")
    wait_said(second, "You: <b>and you")

    first.window.key("n", "i")
    first.play(55)
    desktop.key("c", "e", "space", "Return")
    wait_said(second, "alice: nice")

    def places():
        return [widget.box for widget in (
            first.cells[0], first.cells[-1], first.window.find("push button", "Resign"))]
    before = places()
    write_settings(alice.person, skin="file", skin_file="/missing.bmp")
    first.window.find("push button", "Skin Not Loaded")
    second.press("Offer a Draw")
    first.window.find("push button", "Accept the Draw")
    assert places() == before

    first.resign()
    assert (first.result, second.result) == ("bob wins", "You win")
    assert first.title == "MineField with bob"
    assert not first.window.peek("label", re.compile("^Closing in"))


def test_a_sentence_on_the_field_is_never_a_move(prosody, desktop):
    _, (first, second) = start_duel(prosody, desktop)
    for sentence in ("a1 was luck", "2 more", "u2", "b", "C3, then d4"):
        first.window.activate_window()
        desktop.type(sentence)
        desktop.key("Return", "Escape")
        wait_said(second, f"alice: {sentence}")
    press(desktop, "ru", "f", "1", ("space",), "l", "f", ("Return",), ("Escape",))
    wait_said(second, "alice: а1 да")
    desktop.tool("setxkbmap", "us")

    desktop.tool("xdotool", "getactivewindow", "windowsize", "600", "700")
    first.window.wait_gone("text", "Conversation")
    desktop.type("a1 was b2 luck")
    desktop.key("Return")
    first.window.find("label", re.compile("no line for chat"))
    assert first.my_turn and set("".join(first.rows())) == {"."}
    desktop.key("c", "7", "Return")
    wait_for(lambda: second.rows()[6][2] != ".", "C7 to open")


def test_a_clock_runs_out_and_a_series_goes_on(prosody, desktop):
    _, boards = start_duel(prosody, desktop, duel_clock=10, duel_best_of=3)
    first, second = boards
    for board in boards:
        wait_for(lambda: re.search(r"\b\d seconds? left", board.panels[0].description), "the clock")
    second.wait_text("^alice ran out of time")

    lower = first.panels[first.me].box
    first.resign()
    first.wait_text(r"^The next game starts in \d+ second")
    first.window.find("label", where=lambda label: label.description == "Series: bob leads 1–0")
    second.window.find("label", where=lambda label: label.description == "Series: you lead 1–0")
    second.press("Next Game")
    wait_for(lambda: first.me == 1 and first.panels[1].box == lower, "the next game")


def test_a_setting_keeps_the_finished_board_open(world, prosody, desktop):
    account, other = prosody.contacts("alice", "bob")
    alice = desktop.person("alice")
    write_settings(alice, close_finished="no")
    Chat(alice, account)
    Bot(world.person("bob"), other, "--field", "quick", "--challenge", account.jid)
    Invitation(alice).accept()
    board = Board(alice)
    board.resign()
    board.window.activate_window()
    board.window.find("push button", "Rematch", where=lambda button: "sensitive" in button.states)
    assert not board.window.peek("label", re.compile("^Closing in"))


@pytest.mark.parametrize("capability, name",
                         [("body-markup", "&lt;b&gt;R&amp;D"), ("body", "<b>R&D")])
def test_a_notification_stays_text(world, prosody, desktop, capability, name):
    account, other = prosody.contacts("alice", "bob")
    alice = desktop.person("alice")
    services = alice.start(sys.executable, ROOT / "tests/e2e/harness/desktop_services.py",
                           capability)
    services.wait_output("^ready$")
    Chat(alice, account)
    Bot(world.person("bob"), other, "--name", "<b>R&D", "--challenge", account.jid)
    Invitation(alice).card().find("push button", "Accept").do_action()
    assert services.wait_output(r'"Your turn", "(\S+) opens')[1] == name
