"""A desktop whose programs are Wayland clients of Sway.

Sway itself is a window of the X display, which gives it a seat: X input reaches it as a mouse and a
keyboard would, and screenshots show its output.
"""

import json

from throwaway.process import wait_for

from .desktop import Desktop

CONFIGURATION = """\
xwayland disable
swaybg_command -
focus_follows_mouse no
output * resolution {}x{}
for_window [app_id=".*"] floating enable
"""
# A window's coordinates would start at the corner of its shadow, which only GTK knows of.
NO_SHADOWS = "decoration { box-shadow: none; margin: 0; }"


class WaylandDesktop(Desktop):
    def __init__(self, world, size=(1600, 1200)):
        self._size = size
        super().__init__(world, size)
        world.desktops.append(self)

    def _start_window_manager(self):
        sockets = self.world.new_socket_folder()
        (self.folder / "sway.conf").write_text(CONFIGURATION.format(*self._size))
        # Sway is for ordinary users only, so it becomes one, in a namespace.
        sway = self._start("unshare", "--map-user=1000", "--map-group=1000", "env",
                           f"XDG_RUNTIME_DIR={sockets}", "WLR_BACKENDS=x11", "WLR_RENDERER=pixman",
                           "sway", "--unsupported-gpu", "--config", self.folder / "sway.conf")
        self._control = sway.wait_until(lambda: next(sockets.glob("sway-ipc.*"), None), "Sway")
        sway.wait_until(lambda: self._ask("-t", "get_outputs"), "Sway's output")
        self._socket = sockets / "wayland-1"

    def person(self, *arguments, **options):
        person = super().person(*arguments, **options)
        del person.env["DISPLAY"]
        person.env["WAYLAND_DISPLAY"] = str(self._socket)
        style = person.home / ".config/gtk-3.0/gtk.css"
        style.parent.mkdir(parents=True)
        style.write_text(NO_SHADOWS)
        return person

    def _ask(self, *request):
        return json.loads(self.tool("swaymsg", "--raw", "--socket", self._control, *request))

    def _nodes(self):
        nodes = [self._ask("-t", "get_tree")]
        for node in nodes:
            nodes += node["nodes"] + node["floating_nodes"]
        return nodes

    def _node_of(self, window):
        pid = window.pid

        def found():
            title = "" if window.role == "alert" else window.name
            return [node for node in self._nodes()
                    if node.get("pid") == pid and title in (node["name"] or "")]
        return max(wait_for(found, f"the window of {window}"), key=lambda node: node["id"])

    def origin_of(self, widget):
        node = self._node_of(widget.window)
        return tuple(node["rect"][axis] + node["window_rect"][axis] for axis in "xy")

    def window_id(self, window, titled=True):
        return self._node_of(window)["id"]

    def active_window_id(self):
        return next(node["id"] for node in self._nodes() if node["focused"])

    def activate(self, window):
        self._ask(f"[con_id={self.window_id(window)}] focus")
        wait_for(lambda: "active" in window.states, f"{window} to become active")
