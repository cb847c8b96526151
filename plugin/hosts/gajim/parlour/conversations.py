"""What Parlour shows in Gajim's window, and what it hears there."""

import collections
import datetime
from typing import Any, NamedTuple

import gajim
from gajim.common import app
from gi.repository import Gtk

from .accounts import Accounts, address_of, as_it_came
from .library import Bridge, Kind, guarded

VERSION = tuple(map(int, gajim.__version__.split(".")[:2]))
MAX_WAITING_NOTES = 100


class Note(NamedTuple):
    contact: Any
    text: str
    time: datetime.datetime


def on_show() -> Any:
    """Gajim has one view for all chats. Gives the contact or room that is in it, or None."""
    control = app.window and app.window.get_control()
    return control.contact if control and control.has_active_chat() else None


def open_chat(contact: Any, select: bool = False) -> None:
    if contact.is_groupchat:
        app.window.add_group_chat(contact.account, contact.jid, select=select)
    elif contact.is_pm_contact:
        app.window.add_private_chat(contact.account, contact.jid, select=select)
    else:
        kind = "contact" if VERSION < (2, 0) else "chat"
        app.window.add_chat(contact.account, contact.jid, kind, select=select)


def problem(text: str) -> None:
    dialog = Gtk.MessageDialog(transient_for=app.window, message_type=Gtk.MessageType.WARNING,
                               buttons=Gtk.ButtonsType.OK, text="Parlour", secondary_text=text)
    dialog.connect("response", lambda *_response: dialog.destroy())
    dialog.present()


def _was_read(properties: Any) -> bool:
    """For OMEMO that is meant for other devices, Gajim puts words of its own, and no key."""
    if not properties.is_encrypted:
        return properties.eme is None
    details = getattr(properties.encrypted, "additional_data", None)
    key = details.get("fingerprint") if details else properties.encrypted.key
    return not properties.is_omemo or key not in (None, "Unknown")


class Conversations:
    def __init__(self, bridge: Bridge, accounts: Accounts) -> None:
        self._bridge = bridge
        self._accounts = accounts
        self._waiting: collections.deque[Note] = collections.deque(maxlen=MAX_WAITING_NOTES)

    def note(self, account: str, kind: int, address: str, text: str) -> None:
        contact = self._accounts.contact(account, kind, address)
        if contact.is_pm_contact and contact != on_show():
            contact = contact.room
        self.note_in(contact, text)

    def note_in(self, contact: Any, text: str) -> None:
        self._waiting.append(Note(contact, text, datetime.datetime.now().astimezone()))
        self.write_notes()

    def write_notes(self) -> None:
        shown = on_show()
        for note in [note for note in self._waiting if note.contact == shown]:
            self._waiting.remove(note)
            time = note.time.timestamp() if VERSION < (1, 9) else note.time
            app.window.get_control().add_info_message(note.text, time)

    def show(self, account: str, kind: int, address: str) -> None:
        open_chat(self._accounts.contact(account, kind, address), select=True)
        app.window.present()

    def mark_read(self, account: str, kind: int, address: str) -> None:
        contact = self._accounts.contact(account, kind, address)
        if app.window.chat_exists(contact.account, contact.jid):
            app.window.mark_as_read(contact.account, contact.jid)

    @guarded
    def hear(self, account: str, stanza: Any, properties: Any) -> None:
        """Takes a message after decryption."""
        if not properties.body or properties.type.is_error:
            return
        own = address_of(account)
        kind = (Kind.ROOM if properties.type.is_groupchat else
                Kind.OCCUPANT if properties.is_muc_pm else Kind.CONTACT)
        peer = stanza.getTo() if stanza.getFrom().bare == own else stanza.getFrom()
        if peer.bare == own or kind == Kind.ROOM and not peer.resource:
            return
        if properties.is_sent_carbon and kind == Kind.OCCUPANT:
            self._bridge.call("typed", own, kind, str(peer), properties.body)
            return
        self._accounts.hear(account, kind, str(peer.bare if kind == Kind.CONTACT else peer),
                            properties.body if _was_read(properties) else "",
                            as_it_came(stanza, properties))
