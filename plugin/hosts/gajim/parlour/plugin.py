"""Joins the adapter's parts to Gajim's events and to the library's callbacks."""

import json
import os
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gajim.common import app, ged
from gajim.common.modules.base import BaseModule
from gajim.plugins import GajimPlugin
from gi.repository import GLib
from nbxmpp import NodeProcessed
from nbxmpp.structs import StanzaHandler

from .accounts import Accounts
from .conversations import Conversations, problem
from .library import FEATURE, Bridge, Peer, _
from .menus import Menus, add_command
from .people import People
from .sending import Sending

MODULE = "Parlour"
BEFORE_GAJIM = 1
AFTER_DECRYPTING_BEFORE_STORING = 49


def _library() -> str:
    manifest = Path(__file__).with_name("plugin-manifest.json")
    return os.environ.get("PARLOUR_PLUGIN") or str(json.loads(manifest.read_bytes())["library"])


def _announce_features() -> None:
    for client in app.get_clients():
        client.get_module("Caps").update_caps()


class ParlourPlugin(GajimPlugin):  # type: ignore[misc]
    def init(self) -> None:
        try:
            self.bridge = Bridge(_library())
        except OSError as error:
            self.activatable = False
            self.available_text = _("There are no games: the plugin did not load (%s).") % error
            return
        self._accounts = accounts = Accounts(self.bridge)
        self._conversations = Conversations(self.bridge, accounts)
        self._sending = Sending(self.bridge, accounts, self._conversations)
        self._menus = Menus(self.bridge, self._conversations)

        self.config_dialog = lambda _parent: self.bridge.call("run", "settings", *Peer())
        self.modules = [types.SimpleNamespace(name=MODULE, get_instance=self._new_module)]
        self.events_handlers = {
            # Unlike signed-in, this also comes after a resumed stream.
            "account-connected": (ged.CORE, lambda event: accounts.connected(event.account)),
            "account-disconnected": (ged.CORE, lambda event: accounts.disconnected(event.account)),
            "account-disabled": (ged.CORE, lambda event: accounts.disconnected(event.account)),
            "message-sent": (ged.CORE, self._sending.on_message_sent),
        }
        self.gui_extension_points = {
            "update_caps": (lambda _account, features: features.append(FEATURE), None),
            "switch_contact": (self._on_chat_switched, None),
            # Gajim 2 lists its commands anew whenever any plugin is switched.
            "add_commands": (add_command, None),
            "message_actions_box": (self._menus.use_box, None),
        }

    def activate(self) -> None:
        accounts, conversations, sending = self._accounts, self._conversations, self._sending
        people = People(accounts)
        self.bridge.open({
            "send": accounts.send,
            "is_contact": accounts.is_contact,
            "contact_name": accounts.contact_name,
            "contact_address": accounts.contact_address,
            "sees_presence": accounts.sees_presence,
            "is_ignored": accounts.is_ignored,
            "contacts": people.contacts,
            "avatar_file": people.avatar_file,
            "note": conversations.note,
            "show_conversation": conversations.show,
            "problem": problem,
            "chat": sending.chat,
            "say": sending.chat,
            "say_with_id": sending.say,
            "mark_read": conversations.mark_read,
            "privacy": sending.privacy,
            "send_file": sending.send_file,
        })
        accounts.start()
        _announce_features()
        # When Gajim starts, it makes its window after this call and before its loop runs.
        GLib.idle_add(self._start_menus, priority=GLib.PRIORITY_HIGH)

    def deactivate(self) -> None:
        self._menus.stop()
        self.bridge.close()
        self._accounts.stop()
        _announce_features()

    def _start_menus(self) -> None:
        if self.active:
            self._menus.start()

    def _on_chat_switched(self, _contact: Any) -> None:
        self._conversations.write_notes()
        self._menus.chat_switched()

    def _new_module(self, client: Any) -> tuple[Any, str]:
        def handler(name: str, take: Callable[..., Any], priority: int) -> Any:
            def handle(_connection: Any, stanza: Any, properties: Any) -> None:
                if take(client.account, stanza, properties):
                    raise NodeProcessed
            return StanzaHandler(name=name, callback=handle, priority=priority)

        module = BaseModule(client, plugin=True)
        module.handlers = [
            *(handler(name, self._accounts.receive, BEFORE_GAJIM)
              for name in ("message", "presence", "iq")),
            handler("message", self._conversations.hear, AFTER_DECRYPTING_BEFORE_STORING),
        ]
        return module, MODULE
