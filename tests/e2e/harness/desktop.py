"""A private X display with a window manager, a session bus and accessibility."""

import contextlib
import os
import re
import subprocess

from throwaway.process import TIMEOUT, Process, wait_for

from .person import Person
from .widgets import REGISTRY, Bus, Listener, Scope

# No service folders: nothing of the user's own desktop, such as a keyring, gets started.
BUS_CONFIGURATION = """<busconfig>
  <type>session</type>
  <listen>unix:path={socket}</listen>
  <!-- For programs in a user namespace, who are somebody else than the socket says. -->
  <allow_anonymous/>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>
"""


class Desktop(Scope):
    """find() looks in everyone's windows."""

    def __init__(self, world, size=(1600, 1200)):
        self.world = world
        self.folder = world.new_folder("desktop")
        self.env = {}
        self._start_display(size)
        self._start_bus()
        self._start_window_manager()

    def _start(self, *command):
        log = self.folder / f"{os.path.basename(command[0])}.log"
        process = Process(command, log, env=self._own_environment())
        self.world.on_close(process.stop)
        return process

    def _own_environment(self):
        return {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8",
                **self.env}

    def _start_display(self, size):
        server = self._start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                             "-extension", "GLX", "-dpi", "96",
                             "-screen", "0", "{}x{}x24".format(*size))
        self.env["DISPLAY"] = ":" + server.wait_output(r"^(\d+)\n")[1]

    def _start_bus(self):
        configuration = self.folder / "bus.conf"
        configuration.write_text(
            BUS_CONFIGURATION.format(socket=self.world.new_socket_folder() / "bus"))
        daemon = self._start("dbus-daemon", "--nofork", "--print-address",
                             f"--config-file={configuration}")
        address = daemon.wait_output(r"^(unix:.*)\n")[1]
        self.env.update(DBUS_SESSION_BUS_ADDRESS=address, AT_SPI_BUS_ADDRESS=address)
        self.bus = Bus(self, address)
        self.world.on_close(self.bus.connection.close_sync)
        self._start("/usr/libexec/at-spi2-registryd").wait_until(
            lambda: self.bus.ask_daemon("NameHasOwner", REGISTRY), "the accessibility registry")

    def _start_window_manager(self):
        self._start("openbox", "--sm-disable", "--startup", "echo ready").wait_output("^ready$")

    def person(self, name="alice", build=None):
        """Someone new at this desktop, with an empty home."""
        return Person(self.world, name, self, build)

    def roots(self):
        return self.bus.windows(lambda pid: True)

    def listen(self):
        """Starts to collect the events that a screen reader would get."""
        return Listener(self.bus)

    def tool(self, *command):
        """Runs xdotool, wmctrl, xprop or the like on this display, and gives its output."""
        return subprocess.run(list(map(str, command)), env=self._own_environment(), check=True,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True,
                              timeout=TIMEOUT).stdout

    def move(self, x, y):
        self.tool("xdotool", "mousemove", x, y)

    def click(self, x=None, y=None, button=1, count=1):
        move = [] if x is None else ["mousemove", x, y]
        self.tool("xdotool", *move, "click", "--repeat", count, "--delay", 1, button)

    def drag(self, start, end):
        """Drags with the first button from one point to another."""
        steps = [word for step in range(1, 9) for word in (
            "mousemove", *(a + (b - a) * step // 8 for a, b in zip(start, end)), "sleep", 0.02)]
        self.tool("xdotool", "mousemove", *start, "mousedown", 1, *steps, "mouseup", 1)

    def key(self, *keys):
        """Presses keys by their X names, as in key("ctrl+n", "Return")."""
        self.tool("xdotool", "key", *keys)

    def type(self, text):
        self.tool("xdotool", "type", "--", text)

    def origin_of(self, widget):
        """Where the coordinates that a widget gives start."""
        return 0, 0

    def active_window_id(self):
        found = re.search(r"# (0x\w+)", self.tool("xprop", "-root", "_NET_ACTIVE_WINDOW"))
        return int(found[1], 16) if found else 0

    def window_id(self, window, titled=False):
        """The X window of a top-level widget.

        One that is still opening can be taken for another of its program's, unless it is `titled`:
        known to have its name at the end of its title.
        """
        pid = window.pid

        def best_match():
            title, box, candidates = window.name, window.box, []
            # The listing fails when a window closes meanwhile.
            with contextlib.suppress(subprocess.CalledProcessError):
                for line in self.tool("wmctrl", "-lpG").splitlines():
                    id, _, owner, *place, _, name = (line.split(None, 8) + [""])[:9]
                    distance = sum(abs(int(a) - b) for a, b in zip(place, box))
                    if int(owner) == pid and (name.endswith(title) or not titled):
                        candidates.append((not name.endswith(title), distance, int(id, 16)))
            return candidates and min(candidates)[2]
        return wait_for(best_match, f"the window of {window}")

    def activate(self, window):
        # Menus and tooltips are beyond the window manager, and in front already.
        if window.role in ("window", "tool tip"):
            return

        def is_active():
            id = self.window_id(window)
            if self.active_window_id() == id:
                return True
            self.tool("xdotool", "windowactivate", id)
            return False
        wait_for(is_active, f"{window} to become active (is a modal dialog over it?)")

    def resize(self, window, width, height):
        self.tool("xdotool", "windowsize", self.window_id(window), width, height)

    def maximise(self, window):
        self.tool("wmctrl", "-ir", self.window_id(window), "-b",
                  "add,maximized_vert,maximized_horz")

    def screenshot(self, path, box=None):
        """Saves the screen, or a box of it, as a PNG file."""
        crop = ["-crop", f"{box.width}x{box.height}{box.x:+}{box.y:+}", "+repage"] if box else []
        self.tool("import", "-silent", "-window", "root", *crop, path)
        return path
