"""Usage: picture_giver.py FILE... A button that copies the first picture, or drags the files."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, GdkPixbuf, Gtk  # noqa: E402

path = Path(sys.argv[1])
uris = [Path(name).as_uri() for name in sys.argv[1:]]
button = Gtk.Button(label="Give")
button.connect("clicked", lambda _: Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).set_image(
    GdkPixbuf.Pixbuf.new_from_file(str(path))))
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
button.connect("drag-data-get", lambda _, context, data, *rest: data.set_uris(uris))
Gtk.Window(title=path.name, child=button).show_all()
Gtk.main()
