"""A desktop's notifications and colour scheme, as a program of their own.

Prints each call as a line of JSON. SIGUSR1 clicks the notification; SIGUSR2 turns the desktop
from dark, as it begins, to light. Its arguments are the capabilities of its notifications.
"""

import json
import signal
import sys

from gi.repository import Gio, GLib

NOTIFICATIONS = "org.freedesktop.Notifications"
NOTIFICATIONS_PATH = "/org/freedesktop/Notifications"
SETTINGS = "org.freedesktop.portal.Settings"
PORTAL_PATH = "/org/freedesktop/portal/desktop"
NOTIFICATION_ID = 7

REPLIES = {
    "Notify": GLib.Variant("(u)", [NOTIFICATION_ID]),
    "GetCapabilities": GLib.Variant("(as)", [sys.argv[1:]]),
    "CloseNotification": GLib.Variant("()", ()),
    "Read": GLib.Variant("(v)", [GLib.Variant("v", GLib.Variant("u", 1))]),
}


def answer(bus, message, incoming):
    member = message.get_member()
    if not incoming or member not in REPLIES:
        return message
    print(json.dumps([member, *(message.get_body() or ())]), flush=True)
    reply = Gio.DBusMessage.new_method_reply(message)
    reply.set_body(REPLIES[member])
    bus.send_message(reply, Gio.DBusSendMessageFlags.NONE)
    return None


def click(bus):
    for name, text in ("ActivationToken", "token-of-the-click"), ("ActionInvoked", "default"):
        bus.emit_signal(None, NOTIFICATIONS_PATH, NOTIFICATIONS, name,
                        GLib.Variant("(us)", (NOTIFICATION_ID, text)))
    return GLib.SOURCE_CONTINUE


def turn_light(bus):
    return bus.emit_signal(None, PORTAL_PATH, SETTINGS, "SettingChanged", GLib.Variant(
        "(ssv)", ("org.freedesktop.appearance", "color-scheme", GLib.Variant("u", 0))))


def main():
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    bus.add_filter(answer)
    for number, action in (signal.SIGUSR1, click), (signal.SIGUSR2, turn_light):
        GLib.unix_signal_add(GLib.PRIORITY_DEFAULT, number, action, bus)
    for name in (NOTIFICATIONS, "org.freedesktop.portal.Desktop"):
        bus.call_sync("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "RequestName",
                      GLib.Variant("(su)", (name, 0)), None, Gio.DBusCallFlags.NONE, -1)
    print("ready", flush=True)
    GLib.MainLoop().run()


if __name__ == "__main__":
    main()
