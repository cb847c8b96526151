"""Lines and pictures that go through Gajim, and so are encrypted whenever the chat is."""

import collections
import types
from pathlib import Path
from typing import Any

from gajim.common import app
from gajim.common.structs import OutgoingMessage

from .accounts import Accounts, peer_of
from .conversations import VERSION, Conversations, on_show, open_chat
from .library import Bridge, Privacy, _, guarded

MAX_UNCONFIRMED_LINES = 20


def _built_in_check(account: str, method: str) -> Any:
    """None for a method that comes from a plugin."""
    try:
        return app.get_client(account).get_module(method).check_send_preconditions
    except (KeyError, AttributeError):
        return None


class Sending:
    def __init__(self, bridge: Bridge, accounts: Accounts, conversations: Conversations) -> None:
        self._bridge = bridge
        self._accounts = accounts
        self._conversations = conversations
        self._own_lines: collections.deque[str] = collections.deque(maxlen=MAX_UNCONFIRMED_LINES)
        self._uploads: dict[Any, tuple[str, str]] = {}  # Accounts and tickets, by transfer.

    def _prepare(self, contact: Any) -> bool:
        """Gajim checks keys when the player presses Enter, and not as a part of sending."""
        # Gajim 2.1 stumbles over a message that is sent while it shows no chat.
        open_chat(contact, select=on_show() is None)
        method = contact.settings.get("encryption")
        if not method:
            return True
        if check := _built_in_check(contact.account, method):
            may_send = bool(check(contact))
        else:
            # Gajim's own control may be showing another chat.
            control = types.SimpleNamespace(
                account=contact.account, contact=contact, room_jid=str(contact.jid),
                is_groupchat=contact.is_groupchat,
                sendmessage=method in app.plugin_manager.encryption_plugins,
                add_info_message=lambda text: self._conversations.note_in(contact, text))
            app.plugin_manager.extension_point(f"send_message{method}", control)
            may_send = control.sendmessage
        if not may_send:
            self._conversations.note_in(contact, _(
                "Parlour’s message was not sent: %s is not ready in this chat. Write a line "
                "yourself to see what is missing.") % method)
        return may_send

    def _send(self, contact: Any, text: str) -> None:
        content = ({"message": text, "type_": "groupchat" if contact.is_groupchat else "chat"}
                   if VERSION < (1, 9) else {"text": text})
        app.get_client(contact.account).send_message(
            OutgoingMessage(account=contact.account, contact=contact, play_sound=False, **content))

    def chat(self, account: str, kind: int, address: str, text: str) -> None:
        contact = self._accounts.contact(account, kind, address)
        if not self._prepare(contact):
            return
        if not contact.is_groupchat:
            self._own_lines.append(text)
        self._send(contact, text)

    def say(self, account: str, kind: int, address: str, text: str, id_: str) -> None:
        """Takes the place of Gajim's last step, after encryption. That would store the line as the
        player's, and offer it for editing."""
        contact = self._accounts.contact(account, kind, address)
        client = self._accounts.client(account)
        has_left = False

        def send_as_ours(message: Any) -> None:
            nonlocal has_left
            stanza = message.stanza if VERSION < (1, 9) else message.get_stanza()
            stanza.setID(id_)
            for origin in stanza.getTags("origin-id"):
                origin.setAttr("id", id_)
            client.send_stanza(stanza)
            has_left = True
            self._bridge.call("said", account, id_, True)

        is_ready = client.state.is_available and self._prepare(contact)
        if is_ready:
            client._send_message = send_as_ours
            try:
                self._send(contact, text)
            finally:
                del client._send_message
        # PGP encrypts in a thread, and sends later.
        may_follow = is_ready and contact.settings.get("encryption") not in (None, "", "OMEMO")
        if not has_left and not may_follow:
            self._bridge.call("said", account, id_, False)

    def on_message_sent(self, event: Any) -> None:
        """Tells the library of what the player wrote. With PGP, our own lines come here late."""
        text = event.message if VERSION < (1, 9) else event.message.text
        contact = app.get_client(event.account).get_module("Contacts").get_contact(event.jid)
        links = [each.get_transformed_uri() for each in self._uploads if each.state.is_finished]
        if text in self._own_lines:
            self._own_lines.remove(text)
        elif text and text not in links:
            self._bridge.call("typed", *peer_of(contact), text)

    def privacy(self, account: str, kind: int, address: str) -> Privacy:
        method = self._accounts.contact(account, kind, address).settings.get("encryption")
        can_upload = self._accounts.client(account).get_module("HTTPUpload").available
        # No client shows a picture that PGP has encrypted.
        is_shown = not method or method == "OMEMO"
        return Privacy.HOST_UPLOADS if can_upload and is_shown else Privacy.TEXT_ONLY

    def send_file(self, account: str, kind: int, address: str, path: str, ticket: str) -> None:
        transfer = self._start_upload(self._accounts.contact(account, kind, address), Path(path))
        if transfer is None or transfer.state.is_error:
            self._bridge.call("file_sent", account, ticket, False)
            return
        self._uploads[transfer] = (account, ticket)
        transfer.connect("state-changed", self._on_upload_changed)

    @guarded
    def _start_upload(self, contact: Any, path: Path) -> Any:
        if not self._prepare(contact):
            return None
        uploader = app.get_client(contact.account).get_module("HTTPUpload")
        before = set(uploader.get_running_transfers(contact) or ())
        uploader.send_file(contact, path)
        return next(iter(set(uploader.get_running_transfers(contact) or ()) - before), None)

    def _on_upload_changed(self, transfer: Any, _signal: str, state: Any) -> None:
        has_ended = state.is_finished or state.is_error or state.is_cancelled
        if has_ended and transfer in self._uploads:
            self._bridge.call("file_sent", *self._uploads.pop(transfer), state.is_finished)
