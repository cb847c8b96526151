"""What every game's window has, the home window and the settings."""

import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest
from harness import ROOT, Chat, wait_for
from bot.test_bot_limits import challenge
from core.test_wire import Peer

DATA = ROOT / "tests/data"
CLOSED = re.compile(", closed$")
# The closed cell of each built-in skin, and the field of the sample skin.
LIGHT, DARK, CONTRAST, SAMPLE = "#B5C1D1", "#56627A", "#858585", "#0000FF"


@pytest.fixture
def alice(desktop):
    return desktop.person("alice")


@pytest.fixture
def services(alice):
    program = alice.start(sys.executable, ROOT / "tests/e2e/harness/desktop_services.py")
    program.wait_output("^ready$")
    return program


def start(person, *arguments, **options):
    program = person.start("parlour", *arguments, **options)
    return program, program.find(re.compile("frame|dialog"))


def settings_file(person):
    return person.home / ".config/parlour/settings.ini"


def wait_saved(person, line):
    file = settings_file(person)
    wait_for(lambda: file.exists() and line in file.read_text().splitlines(), f"{line} on disk")


def write_settings(person, text):
    settings_file(person).parent.mkdir(parents=True, exist_ok=True)
    settings_file(person).write_text(f"[parlour]\nversion=1\n[settings]\n{text}\n")


def wait_colour(person, window, colour):
    def is_shown():
        picture = window.screenshot(person.home / "window.png")
        colours = person.desktop.tool("convert", picture, "-depth", 8, "-unique-colors", "txt:")
        return colour in colours
    wait_for(is_shown, f"{colour} in {window}")


def test_keys_that_every_window_has(alice, desktop):
    program, window = start(alice, "mastermind")
    window.key("F1")
    assert "five pegs" in program.find("dialog", "Rules").find("text").text
    desktop.key("Escape")
    program.wait_gone("dialog")

    window.key("ctrl+question")
    shortcuts = program.find("dialog", "Keyboard Shortcuts")
    assert shortcuts.find("list item", "New game").description == "Ctrl+N"
    shortcuts.key("ctrl+w")
    program.wait_gone("dialog")

    window.key("F10")
    program.find("menu item", "Settings").click()
    program.find("dialog", "Settings")
    window.key("ctrl+q")
    assert program.wait() == 0


def test_size_is_remembered(alice, desktop):
    program, window = start(alice, "mastermind")
    desktop.resize(window, 448, 320)
    wait_for(lambda: window.box[2:] == (448, 320), "the window to shrink")
    window.key("ctrl+w")
    assert program.wait() == 0
    assert start(alice, "mastermind")[1].box[2:] == (448, 320)


def test_screen_reader_reads_and_plays_a_board(alice, desktop):
    listener = desktop.listen()
    _, window = start(alice, "minefield")
    window.key("Home", "Page_Up", "Right", "Right", *["Down"] * 6)
    cell = listener.expect(lambda event: (event.detail, event.number) == ("focused", 1)
                           and event.source.name == "C7, closed").source
    field = cell.parent
    assert [each for each in field.children if "focused" in each.states] == [cell]
    assert field.call("Component.GetAccessibleAtPoint", "iiu", *cell.point(), 0) == cell.address

    cell.do_action()
    listener.expect(lambda event: event.source == cell and event.detail == "accessible-name")
    listener.expect(lambda event: (event.detail, event.number) == ("showing", 1)
                    and event.source.role == "notification")
    listener.expect(lambda event: event.detail == "accessible-name" and "C7" in event.value
                    and event.source.role == "notification")


def test_settings_persist_and_reach_other_processes(alice):
    _, dialog = start(alice, "settings")
    _, other = start(alice, "settings")
    dialog.find("text", "Player name").fill("Al <b>&")
    wait_saved(alice, "player-name=Al <b>&")
    other.find("text", where=lambda entry: entry.text == "Al <b>&")
    other.find("radio button", "Typed in:", where=lambda radio: "checked" in radio.states)

    other.find("radio button", "Auto").click()
    wait_saved(alice, "player-name=")
    dialog.find("toggle button", "Sounds").flip()
    wait_saved(alice, "sounds=false")
    other.find("toggle button", "Sounds", where=lambda switch: "checked" not in switch.states)


def test_skin_changes_during_a_game(alice):
    _, board = start(alice, "minefield")
    wait_colour(alice, board, LIGHT)
    settings, dialog = start(alice, "settings")
    dialog.find("combo box", "Skin").click()
    settings.find("menu item", "High contrast").click()
    wait_colour(alice, dialog, CONTRAST)
    wait_colour(alice, board, CONTRAST)

    skin = shutil.copy(DATA / "skins/good/8-bit-rle.bmp", alice.home / "mine.bmp")
    dialog.find("push button", "Choose a skin file").click()
    chooser = settings.find("file chooser")
    chooser.find("table cell", "mine.bmp").click()
    chooser.find("push button", "Open").click()
    wait_colour(alice, board, SAMPLE)

    shutil.copy(DATA / "skins/bad/255x64.bmp", skin)
    cause = dialog.find("label", re.compile("255x64.*256x64.*built-in skin is used")).name
    board.find("push button", "Skin Not Loaded", where=lambda button: button.description == cause)
    wait_colour(alice, board, LIGHT)
    shutil.copy(DATA / "skins/good/24-bit.bmp", skin)
    board.wait_gone("push button", "Skin Not Loaded")
    dialog.find("radio button", "Duels").click()
    dialog.find("label", "Terms of my challenges")
    dialog.key("ctrl+q")
    settings.wait_gone("dialog", "Settings")


def test_damaged_settings_are_reported_and_kept(alice):
    write_settings(alice, "\0")
    start(alice)[1].find("label", re.compile("kept as “settings.ini.damaged”"))
    assert "\0" in settings_file(alice).with_suffix(".ini.damaged").read_text()


def test_chat_client_reports_damaged_settings(alice, prosody):
    write_settings(alice, "\0")
    chat = Chat(alice, prosody.account("alice"))
    chat.window.find("label", re.compile("kept as “settings.ini.damaged”"))


def test_a_slip_turns_a_challenge_away_and_the_chat_client_says_so(alice, prosody):
    account, _ = prosody.contacts("alice", "bob")
    bob = prosody.connect("bob")
    chat = Chat(alice, account)
    chat.row("bob", "Online")
    # The server drops what comes for the bare address until the client has raised its priority.
    bob.expect("presence", test=lambda stanza: (
        stanza.get("from").startswith(f"{account.jid}/") and stanza.findtext("{*}priority") == "0"))
    write_settings(alice, "inviter=nobody")
    assert challenge(Peer(bob, account.jid)).expect("decline")["reason"] == "not-allowed"
    chat.window.find("label", re.compile("names: inviter. .* inviters=nobody, watchable=false"))
    assert not alice.peek("push button", "Accept")


def test_windows_follow_the_desktops_colour_scheme(alice, services):
    _, board = start(alice, "minefield")
    wait_colour(alice, board, DARK)
    os.kill(services.pid, signal.SIGUSR2)
    wait_colour(alice, board, LIGHT)
    write_settings(alice, "theme=dark")
    wait_colour(alice, board, DARK)


def test_chat_client_has_the_games_colour_scheme(alice):
    login = alice.start("parlour-chat").find("frame")
    wait_colour(alice, login, "#F6F5F4")
    write_settings(alice, "theme=dark")
    wait_colour(alice, login, "#353535")


def play_until(board, condition, what):
    """Clicks as a screen reader does, which leaves the keyboard where it is."""
    def play():
        if done := condition():
            return done
        if board.find("statusbar").name.startswith("Your turn"):
            board.find("push button", CLOSED).do_action()
    return wait_for(play, what)


def test_your_turn_notifies_without_taking_the_keyboard(alice, desktop, services):
    _, board = start(alice, "minefield")
    board.activate_window()
    _, other = start(alice, "settings")
    other.activate_window()
    play_until(board, lambda: re.search('"Notify".*"Your turn"', services.output), "a notification")
    board_id = desktop.window_id(board)
    assert "urgency" in desktop.tool("xprop", "-id", board_id, "WM_HINTS")
    assert desktop.active_window_id() == desktop.window_id(other)

    os.kill(services.pid, signal.SIGUSR1)
    wait_for(lambda: desktop.active_window_id() == board_id, "the board to come forward")
    services.wait_output(r'"CloseNotification", 7')
    assert "urgency" not in desktop.tool("xprop", "-id", board_id, "WM_HINTS")


@pytest.mark.parametrize("sounds, played", [("true", 1), ("false", 0)])
def test_sounds_can_be_muted(alice, sounds, played):
    (alice.home / ".asoundrc").write_text(
        'pcm.!default { type file; slave.pcm null; file "|cat > part && mv part $$.raw" }')
    write_settings(alice, f"sounds={sounds}")
    program, window = start(alice, "mastermind", env={"CANBERRA_DRIVER": "alsa"})

    def has_loaded_the_library():
        return "libcanberra" in Path(f"/proc/{program.pid}/maps").read_text()
    assert not has_loaded_the_library()
    window.key(*"12345", "Return")
    window.find("push button", re.compile("Guess 1.*black"))
    wait_for(lambda: len(list(alice.home.glob("*.raw"))) == played, "the recording")
    assert has_loaded_the_library() == bool(played)
    for recording in alice.home.glob("*.raw"):
        assert 500 < max(memoryview(recording.read_bytes()).cast("h")) < 8000


def test_home_resumes_a_solo_game(alice):
    program, home = start(alice)
    home.find("push button", "Mastermind").click()
    game = program.find("frame", "Mastermind")
    game.key(*"12345", "Return", "ctrl+w")
    program.wait_gone("frame", "Mastermind")
    home.activate_window()
    row = home.find("list box", "Unfinished games").find("list item", "Mastermind")
    assert row.description == "Guess 2 of 15"
    row.find("push button", "Resume").click()
    program.find("frame", "Mastermind").find("statusbar", "Guess 2 of 15")


def test_home_lists_an_unfinished_duel(alice):
    shelf = alice.home / ".local/share/parlour/duels" / ("0" * 16) / "open"
    shelf.mkdir(parents=True)
    kept = shutil.copy(DATA / "duel-v1-a.state", shelf / f"{'0' * 16}-{'0' * 32}.state")
    _, home = start(alice)
    row, = home.find("list box", "Unfinished games").children
    assert row.name == "Duel with \u2068bob\u2069 (bob@test)"
    assert row.description.startswith("MineField · 7 moves\n")
    assert "in the chat client of alice@test" in row.description
    assert not row.peek("push button")
    assert kept.read_bytes() == (DATA / "duel-v1-a.state").read_bytes()


def test_home_lists_duels_and_scores(alice):
    records = alice.home / ".local/share/parlour/records"
    records.mkdir(parents=True)
    lost = (DATA / "record-v1.duel").read_text().replace("=Bob", "=<i>Bob")
    for number in range(7):
        text = lost.replace("own=A", "own=B") if number < 2 else lost
        (records / f"{number}.duel").write_text(text.replace("2025", f"201{number}"))
    (records / "broken.duel").write_text("nonsense")

    program, home = start(alice)
    home.find("label", re.compile("kept as “broken.duel.damaged”"))
    score = home.find("list box", "Head to head").find("list item", re.compile("<i>Bob.*bob@"))
    assert score.description == "Won: 2, drawn: 0, lost: 5"
    finished = home.find("list box", "Finished duels")
    assert len(finished.children) == 5
    finished.children[0].find("label", "Lost 24 : 26")
    home.find("push button", "Show More", hidden=True).do_action()
    wait_for(lambda: len(finished.children) == 7, "the older duels")
    finished.find("push button", "Review", hidden=True).do_action()
    program.find("frame", where=lambda window: window != home).find("panel", "Field")
