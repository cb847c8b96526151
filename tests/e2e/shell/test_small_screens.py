"""Every window fits a phone and a netbook, in each language."""

import gettext
import subprocess

import pytest
from harness import ROOT
from harness.chat import ROOM_WINDOW, start_logged_in
from harness.desktop import Desktop
from throwaway.process import wait_for

# Each command, and the keys that open its dialogs.
WINDOWS = {
    (): ["ctrl+comma"],
    ("minefield",): ["ctrl+question", "F1"],
    ("four",): [],
    ("mastermind",): [],
    ("puzzle",): ["ctrl+n", "ctrl+e"],
    ("replay", ROOT / "tests/data/record-v1.duel"): [],
}


@pytest.fixture(scope="module", params=["C", "de_DE", "ru_RU"])
def language(request, tmp_path_factory):
    name = f"{request.param}.UTF-8"
    if request.param == "C":
        return {"LANG": name}
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", request.param, "-f", "UTF-8", folder / name], check=True)
    return {"LOCPATH": str(folder), "LANG": name}


def controls(widget):
    for child in widget.children:
        role = child.role
        if role != "table" and child.showing:
            if role.endswith("button") or role == "combo box":
                yield child
            else:
                yield from controls(child)


def misfits(window, width, height):
    """The window if it is larger than the screen, and each control that sticks out at its sides."""
    frame = window.box
    if frame.width > width or frame.height > height:
        return [f"{window} is {frame.width}x{frame.height}"]
    boxes = [(control, control.box) for control in controls(window)]
    return [f"{control} sticks out of {window}" for control, box in boxes
            if box.width > 1 and not 0 <= box.x - frame.x <= frame.width - box.width]


@pytest.mark.parametrize("size", [(360, 720), (1024, 600)], ids=str)
def test_every_window_fits(world, language, size):
    person = Desktop(world, size).person()
    person.env.update(language)
    found = []
    for arguments, keys in WINDOWS.items():
        program = person.start("parlour", *arguments)
        window = program.find("frame")
        window.activate_window()
        found += misfits(window, *size)
        for key in keys:
            window.key(key)
            dialog = wait_for(lambda: [each for each in program.roots()
                                       if each != window and each.showing], "a dialog")[0]
            dialog.activate_window()
            found += misfits(dialog, *size)
            dialog.key("ctrl+w")
            wait_for(lambda: not dialog.showing, "the dialog to close")
        program.stop()
    assert not found, "\n".join(found)


def test_the_windows_of_a_room_and_a_duel_fit_a_phone(world, prosody, build, language):
    size = 360, 720
    alice, bot = prosody.contacts("alice", "bot")
    person = Desktop(world, size).person("alice")
    person.env.update(language)
    start_logged_in(person, "parlour-chat", alice, "--room", prosody.room("den"))
    chat = person.find("list item", "bot").window
    chat.activate_window()
    found = misfits(chat, *size)

    def another(*known):
        window = wait_for(lambda: [each for each in person.roots()
                                   if each not in known and each.showing], "a window")[0]
        window.activate_window()
        return window

    words = gettext.translation("parlour", build.folder / "po", [language["LANG"][:2]],
                                fallback=True)
    joined = words.gettext("Joined")
    chat.find("list item", "den", where=lambda row: joined in row.description).right_click()
    person.find("menu item", words.gettext(ROOM_WINDOW)).click()
    room = another(chat)
    found += misfits(room, *size)

    start_logged_in(world.person("bot"), "parlour-bot", bot, "--challenge", alice.jid)
    invitation = another(chat, room)
    found += misfits(invitation, *size)
    invitation.find_all("push button")[-1].click()
    found += misfits(another(chat, room, invitation), *size)
    assert not found, "\n".join(found)
