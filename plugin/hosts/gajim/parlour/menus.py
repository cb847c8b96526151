"""The ways in: entries in Gajim's menus, a button in the chat, and /parlour."""

import argparse
import functools
import importlib
from collections.abc import Callable, Container
from typing import Any, Optional

from gajim.common import app
from gajim.common.commands import CommandError
from gi.repository import Gio, GLib, Gtk

from .accounts import peer_of
from .conversations import VERSION, Conversations, on_show
from .library import Bridge, Kind, Peer, _, guarded, log

ACTION = "parlour"
TARGET_TYPE = "(ssis)"
COMMAND = "parlour"

CHAT_MENUS = "message_actions_box" if VERSION < (1, 8) else "chat_banner"


def _named(account: str, jid: Any, *_rest: Any, **_options: Any) -> Any:
    return app.get_client(account).get_module("Contacts").get_contact(jid)


def _of_row(_workspace: str, *rest: Any) -> Any:
    return _named(*rest)


def _of_occupant(_account: str, own: Any, occupant: Any) -> Any:
    return occupant if occupant != own else None


def _of_chat(contact: Any) -> Any:
    return contact


# Gajim has no extension point for menus. These are the private functions that build them: the
# module in gajim.gtk that uses one, its name, and how its arguments say whom the menu is about.
BUILDERS: list[tuple[str, str, Callable[..., Any]]] = [
    ("chat_list_row", "get_chat_list_row_menu", _of_row),
    ("groupchat_roster", "get_groupchat_participant_menu", _of_occupant),
    ("conversation.rows.widgets", "get_groupchat_participant_menu", _of_occupant),
    (CHAT_MENUS, "get_singlechat_menu", _of_chat),
    (CHAT_MENUS, "get_groupchat_menu", _of_chat),
    (CHAT_MENUS, "get_private_chat_menu", _of_chat),
]
if VERSION < (2, 0):
    BUILDERS.append(("roster", "get_roster_menu", _named))


def _on_command(arguments: Any) -> Optional[str]:
    """Gajim 1.7 cannot forget a command, so this outlives the plugin that added it."""
    plugin = app.plugin_manager.get_active_plugin("parlour")
    if plugin is None:
        raise CommandError(_("Parlour is turned off in Gajim’s plugins."))
    if answer := plugin.bridge.call("command", " ".join(arguments.words), *peer_of(on_show())):
        raise CommandError(answer)
    return None if VERSION < (1, 9) else "silent"


@guarded
def add_command(commands: Any) -> None:
    if COMMAND not in dict(commands.get_commands("chat")):
        parser = commands.make_parser(COMMAND, _on_command)
        parser.add_argument("words", nargs=argparse.REMAINDER)
        commands.add_command(COMMAND, ["chat", "groupchat", "pm"], parser)


class Menus:
    def __init__(self, bridge: Bridge, conversations: Conversations) -> None:
        self._bridge = bridge
        self._conversations = conversations
        self._undo: list[Callable[[], object]] = []
        self._box: Any = None
        self._button_menu = Gio.Menu()
        self._owes_explanation = False

    def use_box(self, _owner: Any, box: Any) -> None:
        self._box = box

    @guarded
    def start(self) -> None:
        """Needs Gajim's window."""
        action = Gio.SimpleAction.new(ACTION, GLib.VariantType(TARGET_TYPE))
        action.connect("activate", self._on_chosen)
        app.app.add_action(action)
        self._undo.append(lambda: app.app.remove_action(ACTION))
        add_command(app.commands)
        self._owes_explanation = not all([self._extend(*builder) for builder in BUILDERS])
        self._add_main_menu()
        self._add_button()
        self.chat_switched()

    def stop(self) -> None:
        while self._undo:
            guarded(self._undo.pop())()

    def chat_switched(self) -> None:
        contact = on_show()
        if contact is None:
            return
        self._button_menu.remove_all()
        peer = peer_of(contact)
        self._button_menu.append_section(None, self._entries(peer))
        self._button_menu.append_section(
            None, self._entries(Peer(), without=dict(self._bridge.menu(peer.kind))))
        if self._owes_explanation:
            self._owes_explanation = False
            self._conversations.note_in(contact, _(
                "Parlour cannot add to all the menus of this version of Gajim. Use the Parlour "
                "button beside the message field, or type /parlour."))
        elif self._bridge.call("claim_first_hint"):
            self._conversations.note_in(contact, _(
                "To play a game here, press the Parlour button beside the message field."))

    def _entries(self, peer: Peer, without: Container[str] = ()) -> Any:
        menu = Gio.Menu()
        for action, label in self._bridge.menu(peer.kind):
            if action in without:
                continue
            item = Gio.MenuItem.new(label)
            item.set_action_and_target_value(f"app.{ACTION}", GLib.Variant(
                TARGET_TYPE, (action, peer.account or "", peer.kind, peer.address or "")))
            menu.append_item(item)
        return menu

    @guarded
    def _on_chosen(self, _action: Any, target: Any) -> None:
        action, account, kind, address = target.unpack()
        self._bridge.call("run", action, account or None, kind, address or None)

    @guarded
    def _add_main_menu(self) -> None:
        bar, games = app.app.get_menubar(), self._entries(Peer())
        if bar is None:
            return
        # Before Help. Gajim finds its Accounts menu by counting from the left.
        bar.insert_submenu(bar.get_n_items() - 1, _("Games"), games)
        self._undo.append(lambda: bar.remove(
            [bar.get_item_link(index, "submenu") for index in range(bar.get_n_items())]
            .index(games)))

    def _extend(self, module_name: str, name: str, whom: Callable[..., Any]) -> bool:
        try:
            module = importlib.import_module(f"gajim.gtk.{module_name}")
            build = getattr(module, name)
        except (ImportError, AttributeError) as error:
            log.warning("Parlour cannot add to a menu: %s", error)
            return False

        @guarded
        def add_entries(menu: Any, *arguments: Any, **options: Any) -> None:
            contact = whom(*arguments, **options)
            peer = peer_of(contact) if contact else Peer()
            if peer.kind != Kind.NONE and peer.address != peer.account:
                menu.append_section(None, self._entries(peer))

        @functools.wraps(build)
        def build_more(*arguments: Any, **options: Any) -> Any:
            menu = build(*arguments, **options)
            add_entries(menu, *arguments, **options)
            return menu

        def restore() -> None:
            # Another plugin may have wrapped ours, which adds nothing once the bridge is closed.
            if getattr(module, name) is build_more:
                setattr(module, name, build)

        setattr(module, name, build_more)
        self._undo.append(restore)
        return True

    @guarded
    def _add_button(self) -> None:
        box = self._box
        button = Gtk.MenuButton(label="Parlour", menu_model=self._button_menu, visible=True,
                                direction=Gtk.ArrowType.UP, valign=Gtk.Align.CENTER)
        (box.add if VERSION < (2, 0) else box.append)(button)
        self._undo.append(lambda: box.remove(button))
