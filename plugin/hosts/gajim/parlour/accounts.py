"""Gajim's accounts as the library sees them: who is online, the roster, and raw stanzas."""

import datetime
from typing import Any, Optional
from xml.sax.saxutils import quoteattr

import nbxmpp
from gajim.common import app
from nbxmpp.protocol import JID

from .library import ID_PREFIX, Bridge, Kind, Peer, guarded

STANZA_TYPES = {"message": nbxmpp.Message, "presence": nbxmpp.Presence, "iq": nbxmpp.Iq}


def address_of(account: str) -> str:
    """Gajim's name for an account need not be its address."""
    return str(app.get_client(account).get_own_jid().bare)


def peer_of(contact: Any) -> Peer:
    kind = (Kind.ROOM if contact.is_groupchat else
            Kind.OCCUPANT if contact.is_pm_contact else Kind.CONTACT)
    return Peer(address_of(contact.account), kind, str(contact.jid))


def as_it_came(stanza: Any, properties: Any) -> str:
    """Gajim hands over carbon copies and archive results without their wrappers."""
    def forwarded(delay: str = "") -> str:
        return f"<forwarded xmlns='urn:xmpp:forward:0'>{delay}{stanza}</forwarded>"

    if result := getattr(properties, "mam", None):
        time = datetime.datetime.fromtimestamp(result.timestamp, datetime.timezone.utc)
        delay = f"<delay xmlns='urn:xmpp:delay' stamp='{time.isoformat()}'/>"
        sender = f" from={quoteattr(str(result.archive))}" if result.archive else ""
        return (f"<message{sender}><result xmlns='urn:xmpp:mam:2' id={quoteattr(result.id)} "
                f"queryid={quoteattr(result.query_id)}>{forwarded(delay)}</result></message>")
    if carbon := getattr(properties, "carbon", None):
        way = "sent" if carbon.is_sent else "received"
        return f"<message><{way} xmlns='urn:xmpp:carbons:2'>{forwarded()}</{way}></message>"
    return str(stanza)


def _own_nickname(client: Any) -> Any:
    """Gajim had a table of these up to 2.5.0."""
    return app.nicks.get(client.account) if hasattr(app, "nicks") else client.get_own_contact().name


def _joined_rooms(client: Any) -> list[Any]:
    """Gajim is in a room only while it has that chat open."""
    rooms = [client.get_module("Contacts").get_contact(chat["jid"], groupchat=True)
             for workspace in app.settings.get_workspaces()
             for chat in app.settings.get_workspace_setting(workspace, "chats")
             if chat["account"] == client.account and chat["type"] == "groupchat"]
    return [room for room in rooms if room.is_joined]


class Accounts:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._online: dict[str, str] = {}  # Addresses, by Gajim's names.
        self._early: dict[str, list[tuple[Kind, str, str, str]]] = {}

    def start(self) -> None:
        for client in app.get_clients():
            if client.state.is_available:
                self.connected(client.account)

    def stop(self) -> None:
        self._online.clear()
        self._early.clear()

    def connected(self, account: str) -> None:
        """After a resumed stream, as after enabling, nobody's presence comes again."""
        client = app.get_client(account)
        address = self._online[account] = address_of(account)
        self._bridge.call("account_online", str(client.get_own_jid()), _own_nickname(client))
        contacts = client.get_module("Contacts")
        for room in _joined_rooms(client):
            own = room.nickname
            for each in sorted(room.get_participants(), key=lambda one: str(one.name) != str(own)):
                self._bridge.call("occupant_present", address, str(room.jid), each.name,
                                  each.name == own, not each.role.is_visitor)
        for jid, _item in client.get_module("Roster").iter():
            contact = contacts.get_contact(jid)
            if not contact.is_groupchat and contact.is_available:
                self._bridge.call("contact_present", address, str(jid))
        for line in self._early.pop(account, []):
            self.hear(account, *line)

    def disconnected(self, account: str) -> None:
        if address := self._online.pop(account, None):
            self._bridge.call("account_offline", address)

    def client(self, address: str) -> Any:
        """Of the account with this address, even while it is offline."""
        names = [name for name, own in self._online.items() if own == address]
        names += [each.account for each in app.get_clients() if address_of(each.account) == address]
        return app.get_client(names[0])

    def contact(self, account: str, kind: int, address: str) -> Any:
        return self.client(account).get_module("Contacts").get_contact(
            JID.from_string(address), groupchat=kind != Kind.CONTACT)

    @guarded
    def receive(self, account: str, stanza: Any, properties: Any) -> bool:
        """Whether the stanza is Parlour's."""
        own = self._online.get(account)
        if own and self._bridge.call("receive", own, as_it_came(stanza, properties)):
            return True
        # What Parlour said to a contact is not in Gajim's history, which would fetch it.
        return bool(getattr(properties, "mam", None)
                    and stanza.getFrom().bare == address_of(account)
                    and (stanza.getID() or "").startswith(ID_PREFIX))

    def hear(self, account: str, kind: Kind, peer: str, text: str, stanza: str) -> None:
        """Gajim asks its archive before it counts as connected, and decrypts each line once."""
        if account in self._online:
            self._bridge.call("hear", self._online[account], kind, peer, text, stanza)
        else:
            self._early.setdefault(account, []).append((kind, peer, text, stanza))

    def send(self, account: str, stanza: str) -> None:
        # Without a parent's namespace nbxmpp invents one, for which servers close the stream.
        node = nbxmpp.Node(node=f"<stream xmlns='jabber:client'>{stanza}</stream>").getChildren()[0]
        client = self.client(account)
        if client.state.is_available:
            client.send_stanza(STANZA_TYPES[node.getName()](node=node))

    def _roster_item(self, account: str, address: str) -> Any:
        return self.client(account).get_module("Roster").get_item(JID.from_string(address))

    def is_contact(self, account: str, address: str) -> bool:
        return self._roster_item(account, address) is not None

    def sees_presence(self, account: str, address: str) -> bool:
        item = self._roster_item(account, address)
        return item is not None and item.subscription in ("to", "both")

    def contact_name(self, account: str, address: str) -> Optional[str]:
        item = self._roster_item(account, address)
        return item.name if item and item.name else None

    def contact_address(self, account: str, name: str) -> Optional[str]:
        found = [str(jid) for jid, _item in self.client(account).get_module("Roster").iter()
                 if self.contact(account, Kind.CONTACT, str(jid)).name == name]
        return found[0] if len(found) == 1 else None

    def is_ignored(self, account: str, kind: int, address: str) -> bool:
        """The server cannot keep out someone blocked who comes by way of a room."""
        client, jid = self.client(account), JID.from_string(address)
        names = {address, jid.domain}
        if kind == Kind.OCCUPANT:
            if real := self.contact(account, kind, address).real_jid:
                names |= {str(real.bare), real.domain}
        elif app.settings.get_account_setting(client.account, "ignore_unknown_contacts"):
            if not self.is_contact(account, address):
                return True
        return not names.isdisjoint(map(str, client.get_module("Blocking").blocked))
