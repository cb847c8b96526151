"""Widgets as a screen reader sees them.

This speaks AT-SPI over D-Bus itself, because pyatspi binds a process to one desktop for good.
"""

import collections
import contextlib
import re
from pathlib import Path

import gi
from throwaway.process import TIMEOUT, wait_for

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib  # noqa: E402

REGISTRY = "org.a11y.atspi.Registry"
ROOT_PATH = "/org/a11y/atspi/accessible/root"
# Tests use the names of Debian 12's AT-SPI.
OLDER_ROLES = {"button": "push button"}

Event = collections.namedtuple("Event", "kind detail number value source")
Box = collections.namedtuple("Box", "x y width height")


class Gone(Exception):
    """The widget or its program is no more."""


def environment_of(pid):
    try:
        entries = Path(f"/proc/{pid}/environ").read_text(errors="replace").split("\0")
    except OSError:
        return {}
    return dict(entry.partition("=")[::2] for entry in entries)


class Bus:
    """One desktop's accessibility bus."""

    def __init__(self, desktop, address):
        self.desktop = desktop
        self.connection = Gio.DBusConnection.new_for_address_sync(
            address, Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
            | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION, None, None)
        self._pids = {}

    def call(self, owner, path, method, signature=None, *arguments):
        interface, _, member = method.rpartition(".")
        try:
            reply = self.connection.call_sync(
                owner, path, interface, member,
                GLib.Variant(f"({signature})", arguments) if signature else None,
                None, Gio.DBusCallFlags.NO_AUTO_START, int(TIMEOUT * 1000), None).unpack()
        except GLib.Error as error:
            raise Gone(f"{method}: {error.message}") from None
        return reply[0] if reply else None

    def ask_daemon(self, method, name):
        return self.call("org.freedesktop.DBus", "/", f"org.freedesktop.DBus.{method}", "s", name)

    def pid_of(self, owner):
        if owner not in self._pids:
            self._pids[owner] = self.ask_daemon("GetConnectionUnixProcessID", owner)
        return self._pids[owner]

    def windows(self, wanted):
        """The top-level widgets of the processes whose id is `wanted`."""
        found = []
        for application in Widget(self, REGISTRY, ROOT_PATH).children:
            with contextlib.suppress(Gone):
                if wanted(application.pid) and not _is_frozen(application.pid):
                    found += application.children
        return found


def _is_frozen(pid):
    try:
        return "State:\tT" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


class Listener:
    """Collects events, such as Event("PropertyChange", "accessible-name", 0, "C7", widget)."""

    def __init__(self, bus):
        self._events = []
        self._bus = bus
        self._context = GLib.MainContext()
        self._context.push_thread_default()
        for family in ("Object", "Window"):
            bus.connection.signal_subscribe(None, f"org.a11y.atspi.Event.{family}", None, None,
                                            None, Gio.DBusSignalFlags.NONE, self._on_signal)
            bus.call(REGISTRY, "/org/a11y/atspi/registry", f"{REGISTRY}.RegisterEvent", "sass",
                     f"{family.lower()}:", [], "")
        self._context.pop_thread_default()

    def _on_signal(self, connection, owner, path, interface, kind, body):
        detail, number, _, value = body.unpack()[:4]
        self._events.append(Event(kind, detail, number, value, Widget(self._bus, owner, path)))

    @property
    def events(self):
        while self._context.iteration(False):
            pass
        return self._events

    def expect(self, test, timeout=TIMEOUT):
        return wait_for(lambda: next(filter(test, self.events), None), "an event", timeout)


def _fits(wanted, actual):
    return wanted.search(actual) if isinstance(wanted, re.Pattern) else wanted == actual


class Scope:
    """Somewhere to look for widgets: a desktop, a person, a program or another widget.

    `role` is as a screen reader names it: "frame", "push button", "menu item", "label", "text".
    `role` and `name` are each an exact string, a compiled pattern to search for, or None for any.
    Only what is on show counts, unless `hidden` is true.
    """

    def roots(self):
        raise NotImplementedError

    def _wait(self, probe, what, timeout):
        return wait_for(probe, what, timeout)

    def _search(self, role, name, hidden=False, where=None):
        # Breadth first, so that finding a window or a button does not read a board's every cell.
        queue = collections.deque(self.roots())
        while queue:
            widget = queue.popleft()
            with contextlib.suppress(Gone):
                if not hidden and "showing" not in widget.states:
                    continue
                if ((role is None or _fits(role, widget.role))
                        and (name is None or _fits(name, widget.name))
                        and (where is None or where(widget))):
                    yield widget
                queue.extend(widget.children)

    def find_all(self, role=None, name=None, **options):
        """Every match at this moment."""
        return list(self._search(role, name, **options))

    def peek(self, role=None, name=None, **options):
        """The first match at this moment, or None."""
        return next(self._search(role, name, **options), None)

    def find(self, role=None, name=None, timeout=TIMEOUT, **options):
        """Waits for a match. `where` is a further test on the widget."""
        try:
            return self._wait(lambda: self.peek(role, name, **options),
                              f"{role or 'a widget'} {name!r}", timeout)
        except TimeoutError as error:
            raise TimeoutError(f"{error} among:\n{self.dump()}") from None

    def wait_gone(self, role=None, name=None, timeout=TIMEOUT, **options):
        wait_for(lambda: not self.peek(role, name, **options),
                 f"{role or 'a widget'} {name!r} to go", timeout)

    def dump(self, indent=""):
        """The widgets on show as an outline, with long rows of siblings cut short."""
        lines = []
        with contextlib.suppress(Gone):
            for widget in [each for each in self.roots() if each.showing][:40]:
                lines.append(f"{indent}{widget.role} {widget.name!r}\n{widget.dump(indent + ' ')}")
        return "".join(lines)


class Widget(Scope):
    """Nothing is cached: each property asks the program."""

    def __init__(self, bus, owner, path):
        self.bus = bus
        self.address = (owner, path)

    def __eq__(self, other):
        return isinstance(other, Widget) and self.address == other.address

    def __hash__(self):
        return hash(self.address)

    def __repr__(self):
        try:
            return f"<{self.role} {self.name!r}>"
        except Gone:
            return "<a widget that has gone>"

    def call(self, method, signature=None, *arguments):
        """Any AT-SPI method, as in call("Table.GetAccessibleAt", "ii", 2, 6)."""
        return self.bus.call(*self.address, f"org.a11y.atspi.{method}", signature, *arguments)

    def get(self, name):
        """Any AT-SPI property, as in get("Value.CurrentValue")."""
        interface, _, member = name.rpartition(".")
        return self.bus.call(*self.address, "org.freedesktop.DBus.Properties.Get", "ss",
                             f"org.a11y.atspi.{interface}", member)

    def roots(self):
        return self.children

    @property
    def pid(self):
        return self.bus.pid_of(self.address[0])

    @property
    def name(self):
        return self.get("Accessible.Name")

    @property
    def description(self):
        return self.get("Accessible.Description")

    @property
    def role(self):
        role = self.call("Accessible.GetRoleName")
        return OLDER_ROLES.get(role, role)

    @property
    def text(self):
        return self.call("Text.GetText", "ii", 0, -1)

    @property
    def states(self):
        """A set of words such as "showing", "sensitive", "focused" and "checked"."""
        low, high = self.call("Accessible.GetState")
        bits = high << 32 | low
        return {Atspi.StateType(bit).value_nick for bit in range(bits.bit_length())
                if bits >> bit & 1}

    @property
    def showing(self):
        try:
            return "showing" in self.states
        except Gone:
            return False

    @property
    def children(self):
        return [Widget(self.bus, *child) for child in self.call("Accessible.GetChildren")]

    @property
    def parent(self):
        return Widget(self.bus, *self.get("Accessible.Parent"))

    @property
    def window(self):
        """The top-level widget that this one is in."""
        parent = self.parent
        return self if parent.address[1] in (ROOT_PATH, "/org/a11y/atspi/null") else parent.window

    @property
    def box(self):
        """The place on the screen, in the screen's pixels."""
        scale = int(environment_of(self.pid).get("GDK_SCALE", 1))
        x, y, width, height = (scale * value for value in self.call("Component.GetExtents", "u", 0))
        left, top = self.bus.desktop.origin_of(self)
        return Box(left + x, top + y, width, height)

    def point(self, across=0.5, down=0.5):
        box = self.box
        return box.x + int(box.width * across), box.y + int(box.height * down)

    def activate_window(self):
        """Raises the widget's window and gives it the keyboard."""
        self.bus.desktop.activate(self.window)

    def click(self, button=1, count=1, at=(0.5, 0.5)):
        """A real click, once the widget is sensitive, in front and at rest."""
        wait_for(lambda: {"showing", "sensitive"} <= self.states, f"{self} to take clicks")
        if "menu item" not in self.role:
            self.activate_window()
        desktop = self.bus.desktop

        def pointer_is_there():
            point = self.point(*at)
            desktop.move(*point)
            return self.point(*at) == point
        wait_for(pointer_is_there, f"{self} to stop moving")
        desktop.click(button=button, count=count)

    def flip(self):
        """Clicks a switch, whose value changes only once it has slid across."""
        was_on = "checked" in self.states
        self.click()
        wait_for(lambda: ("checked" in self.states) != was_on, f"{self} to flip")

    def right_click(self):
        self.click(button=3)

    def key(self, *keys):
        """Presses real keys in the widget's window."""
        self.activate_window()
        self.bus.desktop.key(*keys)

    def fill(self, text):
        """Clicks an entry and types over what it holds."""
        self.click()
        self.bus.desktop.key("ctrl+a", "BackSpace")
        self.bus.desktop.type(text)

    def do_action(self, index=0):
        """Presses the widget as a screen reader does, without the pointer."""
        assert self.call("Action.DoAction", "i", index), f"{self} refused its action"

    def close_window(self):
        """Asks as the window manager's close button does."""
        self.bus.desktop.tool("wmctrl", "-ic", self.bus.desktop.window_id(self.window))

    def screenshot(self, path):
        self.activate_window()
        return self.bus.desktop.screenshot(path, self.box)
