"""Gajim 1.7 or 2.x with a throwaway profile, worked with the mouse and keyboard.

    bob = Gajim(desktop.person("bob"), account, chats=["alice@localhost"], plugin=False)
    bob.say("alice@localhost", "C7")
    bob.wait_line("alice@localhost", "Your turn")

Chats and rooms are named by their addresses. A Gajim that is started again keeps its profile.
"""

import contextlib
import functools
import json
import re
import shutil
import sqlite3

from harness import Client, Gone, wait_for

# Gajim is for ordinary users only, so it becomes one, in a namespace. Its uploads trust the
# system's authorities alone, and there the test's take their place.
AS_A_USER = ["unshare", "--map-root-user", "--mount", "sh", "-c",
             'mount --bind "$0" /etc/ssl/certs/ca-certificates.crt && '
             'exec unshare --map-user=1000 --map-group=1000 "$@"']

SETTINGS = {
    "use_keyring": False, "check_for_update": False, "plugins_update_check": False,
    "plugins_repository_enabled": False, "use_stun_server": False, "sounds_on": False,
    "show_notifications": False, "use_speller": False, "autoaway": False, "autoxa": False,
    "show_trayicon": False, "show_main_menu": True, "mainwin_width": 1000, "mainwin_height": 900,
}
WORKSPACE = "00000000-0000-4000-8000-000000000000"
SIGNED_IN = re.compile(r"State: (5|<ClientState.AVAILABLE)")


class Gajim:
    """`chats` are open and `rooms` joined from the start, by the first account under its name.

    `omemo` lists the chats that are encrypted. `plugin` is True, False for a Gajim that does not
    have Parlour, or "disabled".
    """

    def __init__(self, person, *accounts, chats=(), rooms=(), omemo=(), plugin=True, env=None,
                 copy_adapter=True):
        self.person = person
        self.desktop = person.desktop
        self._open = None
        self.data = person.home / ".local/share/gajim"
        self._settings = person.home / ".config/gajim/settings.sqlite"
        if not self._settings.exists():
            self._write_settings(accounts, chats, rooms, omemo, plugin)
            _bookmark(accounts[0], rooms)
        if plugin and copy_adapter:
            shutil.copytree(person.build.path("gajim-adapter"), self.data / "plugins/parlour",
                            dirs_exist_ok=True)
            env = {"PARLOUR_PLUGIN": person.build.path("libparlour.so"), **(env or {})}
        authorities = person.home / "authorities.pem"
        authorities.write_text("".join({each.ca_file.read_text() for each in accounts}))
        # Without a session bus, several can share a desktop.
        self.program = person.start(
            *AS_A_USER, authorities, "/usr/bin/gajim", "--loglevel", "gajim.client=INFO",
            env={"GSK_RENDERER": "cairo", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
                 "DBUS_SESSION_BUS_ADDRESS": "disabled:", "GIO_USE_NETWORK_MONITOR": "base",
                 **(env or {})})
        person.world.on_close(self._check_log)
        self.wait_online(len(accounts))
        self.window = self.program.find(re.compile("^(frame|window)$"), re.compile("Gajim"))
        self.is_gtk4 = self.window.role == "window"
        self._id = self.desktop.window_id(self.window)

    def _write_settings(self, accounts, chats, rooms, omemo, plugin):
        opened = [{"account": accounts[0].name, "jid": {"__type": "JID", "value": address},
                   "pinned": False, "position": -1,
                   "type": "groupchat" if address in rooms else "contact"}
                  for address in [*chats, *rooms]]
        groups = {
            "app": {**SETTINGS, "workspace_order": [WORKSPACE]},
            "plugins": {"parlour": {"active": plugin is True}, "omemo": {"active": bool(omemo)}},
            "workspaces": {WORKSPACE: {"name": "Chats", "chats": opened}},
            "soundevents": {}, "status_presets": {}, "proxies": {},
        }
        self._settings.parent.mkdir(parents=True)
        with contextlib.closing(sqlite3.connect(self._settings)) as database, database:
            database.executescript("""
                CREATE TABLE settings (name TEXT UNIQUE, settings TEXT);
                CREATE TABLE account_settings (account TEXT UNIQUE, settings TEXT);
                PRAGMA user_version=5;""")
            database.executemany("INSERT INTO settings VALUES (?, ?)",
                                 [(name, json.dumps(group)) for name, group in groups.items()])
            database.executemany("INSERT INTO account_settings VALUES (?, ?)", [
                (each.name, json.dumps(_account_settings(each, omemo))) for each in accounts])

    def wait_online(self, count=1):
        """Waits until accounts have signed in or resumed so many times since the start."""
        self.program.wait_until(lambda: len(SIGNED_IN.findall(self.program.output)) >= count,
                                "Gajim to sign in")

    def _check_log(self):
        faults = re.findall(r"(?m)^Traceback.*\n(?: .*\n)+.*", self.program.output)
        assert [fault for fault in faults if "plugins/parlour/" in fault] == []

    def games(self):
        """The ids of its game processes."""
        return self.program.children()

    def click(self, widget, button=1):
        """GTK 4 knows a widget's place in its window only."""
        wait_for(lambda: self.desktop.active_window_id() == self._id
                 or self.desktop.tool("xdotool", "windowactivate", self._id), "Gajim to be active")
        corner = re.findall(r"Absolute upper-left .: *(-?\d+)",
                            self.desktop.tool("xwininfo", "-id", self._id))
        x, y, width, height = widget.call("Component.GetExtents", "u", 1)
        left, top = map(int, corner)
        self.desktop.click(left + x + width // 2, top + y + height // 2, button)

    def _leftmost(self, role, name):
        def found():
            with contextlib.suppress(Gone):
                return min(self.window.find_all(role, name), default=None,
                           key=lambda each: each.call("Component.GetExtents", "u", 1)[0])
        return self.program.wait_until(found, f"{role} {name!r} in Gajim")

    def row(self, peer):
        """In the list of chats."""
        return self._leftmost("label", peer.partition("@")[0])

    def open(self, peer):
        if self._open != peer:
            self.click(self.row(peer))
            self._entry()
            self._open = peer

    def _entry(self):
        return self.window.find(re.compile("^text"), where=lambda text: (
            {"editable", "multi-line"} <= text.states))

    @functools.cached_property
    def _rows(self):
        """One list shows every chat in turn."""
        widget = self.window.find("label", "There is no more history", hidden=True)
        while widget.role not in ("list", "list box"):
            widget = widget.parent
        return widget

    def say(self, peer, line):
        """Types a line, or a command, into a chat of the list."""
        self.open(peer)
        self.click(self._entry())
        self.desktop.key("ctrl+a")
        self.desktop.type(line)
        self.desktop.key("Return")

    def transcript(self, peer):
        """The text of the chat's rows, with the names and times."""
        self.open(peer)

        def read():
            with contextlib.suppress(Gone):
                return ["\n".join(each.text for each in _leaves(self._rows, "label|text"))]
        return wait_for(read, f"the chat with {peer}")[0]

    def wait_line(self, peer, pattern):
        try:
            return self.program.wait_until(lambda: re.search(pattern, self.transcript(peer)),
                                           f"{pattern!r} in the chat with {peer}")
        except TimeoutError as error:
            raise TimeoutError(f"{error}:\n{self.transcript(peer)}") from None

    def pick(self, label, place=0, section=-1):
        """Chooses from the open menu. GTK 4 names no entry: there its place counts."""
        if not self.is_gtk4:
            self.program.find(re.compile("push button|menu item"), label).do_action()
            return
        menu = self.window.find("menu", where=lambda menu: menu.peek("menu item"))
        sections = [[]]
        for widget in _leaves(menu, "menu item|separator"):
            if widget.role == "separator":
                sections.append([])
            else:
                sections[-1].append(widget)
        [each for each in sections if each][section][place].do_action()

    def pick_for_chat(self, peer, label, place=0):
        self.click(self.row(peer), button=3)
        self.pick(label, place)

    def challenge(self, contact):
        self.pick_for_chat(contact, "Challenge to MineField")

    def challenge_occupant(self, room, nick):
        self.open(room)
        # In GTK 3 the status message is a second line of the same cell.
        name = re.compile(rf"\A{re.escape(nick)}(\n|\Z)")
        self.click(self.window.find("label" if self.is_gtk4 else "table cell", name), button=3)
        self.pick("Challenge to MineField")

    def choose(self, menu, label, place):
        """From the menu bar."""
        self.click(self.window.find("menu bar").find(None, menu))
        if self.is_gtk4:
            self.pick(label, place)
        else:
            self.window.find("menu", menu).find("menu item", label, hidden=True).click()

    def toggle_plugin(self):
        """Parlour is the last row, and GTK 4 shows a screen reader none."""
        def is_on():
            with contextlib.closing(sqlite3.connect(self._settings)) as database:
                (plugins,), = database.execute("SELECT settings FROM settings WHERE name='plugins'")
            return json.loads(plugins)["parlour"]["active"]

        was_on = is_on()
        self.choose("Gajim", "Plugins", 2)
        plugins = self.program.find(self.window.role, "Plugins")
        id = self.desktop.window_id(plugins)
        wait_for(lambda: self.desktop.active_window_id() == id, "the list of plugins")
        self.desktop.key("End", *["Right"] * 4, "space")
        self.program.wait_until(lambda: is_on() != was_on, "the plugin to be switched")
        plugins.close_window()


def _leaves(widget, roles):
    """In reading order, unlike find_all()."""
    if re.match(roles, widget.role):
        return [widget]
    return [leaf for child in widget.children if child.showing for leaf in _leaves(child, roles)]


def _bookmark(account, rooms):
    listed = "".join(f"<conference jid='{room}' autojoin='true'><nick>{account.name}</nick>"
                     "</conference>" for room in rooms)
    with Client(account) as client:
        client.log_in("setup").request(
            f"<query xmlns='jabber:iq:private'><storage xmlns='storage:bookmarks'>{listed}"
            "</storage></query>")


def _account_settings(account, omemo):
    return {
        "account": {
            "active": True, "name": account.name, "hostname": account.domain, "resource": "gajim",
            "password": account.password, "use_custom_host": True, "custom_host": account.host,
            "custom_port": account.port, "custom_type": "START TLS", "use_ft_proxies": False,
        },
        "contact": {address: {"encryption": "OMEMO"} for address in omemo},
        "group_chat": {},
    }
