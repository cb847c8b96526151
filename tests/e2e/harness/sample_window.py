"""A window for the harness's own tests: it prints what is done to it."""

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

window = Gtk.Window(title="Sample")
entry, button, label = Gtk.Entry(), Gtk.Button(label="Greet"), Gtk.Label(label="Nobody")
menu, item = Gtk.Menu(), Gtk.MenuItem(label="Wave")
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for child in (entry, button, label):
    column.add(child)
window.add(column)
menu.add(item)
menu.show_all()

button.connect("clicked", lambda _: label.set_text(f"Hello, {entry.get_text()}"))
button.connect("button-press-event",
               lambda _, event: event.button == 3 and menu.popup_at_pointer(event))
item.connect("activate", lambda _: print("waved", flush=True))
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
