"""Every window fits a phone and a netbook, in each language, with nothing cut off.

tests/shell/fit has the judge, and a tour of the game process's windows."""

import gettext
import re
import signal
import subprocess

import pytest
from harness.chat import start_logged_in
from harness.desktop import Desktop

SIZES = [(360, 720), (1024, 600)]


@pytest.fixture(scope="module", params=["C", "de_DE", "ru_RU"])
def language(request, tmp_path_factory):
    name = f"{request.param}.UTF-8"
    if request.param == "C":
        return {"LANG": name}
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", request.param, "-f", "UTF-8", folder / name], check=True)
    return {"LOCPATH": str(folder), "LANG": name}


def misfits(output):
    return "\n".join(dict.fromkeys(re.findall(r"Misfit: (.*)", output)))


def check_tour(desktop, build, **env):
    tour = desktop.person().run(
        build.folder / "tests/shell/fit/all-windows", timeout=180,
        env={**env, "PARLOUR_CATALOGUES": build.folder / "po", "NO_AT_BRIDGE": 1})
    assert tour.returncode == 0, tour.stdout[-3000:] + tour.stderr
    assert not misfits(tour.stdout), misfits(tour.stdout)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_games_windows_fit(world, build, language, size):
    check_tour(Desktop(world, size), build, **language)


def test_the_games_windows_shrink_on_a_large_screen(desktop, build):
    check_tour(desktop, build, PARLOUR_SHRINK_WINDOWS=1)


def look(program, count):
    """At its windows and menus, of which there are so many."""
    looked = program.output.count("Looked at")
    program.popen.send_signal(signal.SIGUSR1)
    program.wait_until(lambda: program.output.count("Looked at") > looked, "a look")
    assert re.findall(r"Looked at (\d+)", program.output)[-1] == str(count)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_chats_windows_fit(world, prosody, build, language, size):
    _ = gettext.translation("parlour", build.folder / "po", [language["LANG"][:2]],
                            fallback=True).gettext
    alice, bob = prosody.contacts("alice", "bob")
    person = Desktop(world, size).person("alice")
    person.env.update(language, LD_PRELOAD=build.folder / "tests/shell/fit/libmisfits.so")

    login = start_logged_in(person, "parlour-chat", alice, password="wrong")
    login.find("info bar")
    login.find("toggle button", _("Co_nnection").replace("_", "")).do_action()
    look(login, 1)
    login.stop()

    chat = start_logged_in(person, "parlour-chat", alice, "--room", prosody.room("den"))
    room = chat.find("list item", "den", where=lambda row: _("Joined") in row.description)
    contact, window = chat.find("list item", "bob"), room.window
    look(chat, 1)
    for row in contact, room:
        row.click()
        look(chat, 1)
    main_menu, add_menu = (window.find("toggle button", _(name))
                           for name in ("Main Menu", "Add or Join"))
    for open_menu, label in [(add_menu.click, "_Add Contact…"), (add_menu.click, "_Join Room…"),
                             (room.right_click, "Change _Nickname…"),
                             (contact.right_click, "_Remove Contact…"),
                             (main_menu.click, "A_bout Parlour Chat")]:
        open_menu()
        item = chat.find("menu item", _(label).replace("_", ""))
        look(chat, 2)
        item.click()
        dialog = chat.find(re.compile("dialog|alert"))
        look(chat, 2)
        dialog.key("Escape")
    output = login.output + chat.output
    assert not misfits(output), misfits(output)
