"""A chat client that behaves as those on phones do.

    phone = Phone(world, server.account("bob"))
    bob = Guest(phone, "alice@localhost")
    board = bob.wait_board()
    phone.sleep(Sleep.LOGGED_OUT)
    phone.wake()
    phone.reply(board.stanza, "e5")

Each message reaches `inbox` once and unwrapped, however it came. So do those that the account's
other devices sent: on the player's account, the phone is their second device.

It reads only while a test waits on it, and ejabberd gives up on a stream that leaves a request for
an acknowledgement unanswered for a minute. Let it sleep() through a longer pause.
"""

import enum
import itertools
from xml.etree.ElementTree import SubElement
from xml.sax.saxutils import escape, quoteattr

from throwaway.client import MUC, Client, kind

ARCHIVE = "urn:xmpp:mam:2"
CARBONS = "urn:xmpp:carbons:2"
CORRECTIONS = "urn:xmpp:message-correct:0"
DISCO_INFO = "http://jabber.org/protocol/disco#info"
PAGING = "http://jabber.org/protocol/rsm"
REACTIONS = "urn:xmpp:reactions:0"
REPLIES = "urn:xmpp:reply:0"
STABLE_IDS = "urn:xmpp:sid:0"
STREAM_MANAGEMENT = "urn:xmpp:sm:3"
PAGE_SIZE = 20


class Sleep(enum.Enum):
    SILENT = "the connection stays open, and what is written to it is lost"
    RESUMABLE = "the connection is cut, and the server keeps the stream"
    LOGGED_OUT = "the stream is closed"


class Route(enum.Enum):
    LIVE = "to this device, at once or from the server's queue"
    CARBON = "as a copy of what another device got or sent"
    ARCHIVE = "in answer to a query"


def bare(address):
    return address.partition("/")[0]


def body(text):
    return f"<body>{escape(text)}</body>"


class Phone(Client):
    """It is online from the start. `routes` gives the Route of each message that it has got."""

    def __init__(self, world, account, resource="phone"):
        self.routes = {}
        self._resource = resource
        self._rooms = {}  # The nick and the password, by address.
        self._known = set()  # (archive, id) for each message that we have.
        self._read_up_to = {}  # The last id fetched, by archive.
        self._last_written = {}  # The id and the type of our last line, by address.
        self._stream_id = None
        self._stanzas_handled = 0
        self._dead_sockets = []
        super().__init__(account)
        world.on_close(self._switch_off)
        self.authenticate()
        self._start_session()

    def chat(self, to, text, type="chat"):
        """Gives the message's id. Ids count from 1 after each log-in."""
        return self._write_line(to, type, body(text))

    def reply(self, message, text, marked=True):
        """Quotes a message and answers it: by XEP-0461 and XEP-0428, or unmarked with "> " only."""
        quotation = "".join(f"> {line}\n" for line in message.findtext("{*}body").splitlines())
        marks = (f"<reply xmlns='{REPLIES}' to={quoteattr(message.get('from'))} "
                 f"id={quoteattr(self._reference_to(message))}/>"
                 f"<fallback xmlns='urn:xmpp:fallback:0' for='{REPLIES}'>"
                 f"<body start='0' end='{len(quotation)}'/></fallback>") if marked else ""
        return self._write_line(message.get("from"), message.get("type", "chat"),
                                body(quotation + text) + marks)

    def react(self, message, *emoji):
        """Sets our reactions to a message (XEP-0444); with none, takes them back."""
        reactions = "".join(f"<reaction>{escape(each)}</reaction>" for each in emoji)
        return self._write(
            message.get("from"), message.get("type", "chat"),
            f"<reactions xmlns='{REACTIONS}' id={quoteattr(self._reference_to(message))}>"
            f"{reactions}</reactions><store xmlns='urn:xmpp:hints'/>")

    def correct(self, to, text):
        """Edits our last line to this address (XEP-0308). Every edit names the original."""
        original, type = self._last_written[to if self._is_occupant(to) else bare(to)]
        return self._write(to, type,
                           f"{body(text)}<replace xmlns='{CORRECTIONS}' id='{original}'/>")

    def join(self, room, nick, password=None):
        """Takes the past from the room's archive if it has one, and rejoins after a log-in."""
        self._rooms[room] = (nick, password)
        presence = super().join(room, nick, password, history=not self._offers(room, ARCHIVE))
        self._catch_up(room)
        return presence

    def sleep(self, how):
        self.sync()
        if how is Sleep.SILENT:
            self._dead_sockets.append(self._socket)
        elif how is Sleep.RESUMABLE:
            self.drop()
        else:
            self._acknowledge()
            self._stream_id = None
            self.close()

    def wake(self):
        """Connects again, and says whether it could resume its stream. If not, it logs in."""
        self.connect()
        self.authenticate()
        if self._resume():
            return True
        self._start_session()
        return False

    def reconnect(self):
        self.sleep(Sleep.LOGGED_OUT)
        self.wake()

    def _switch_off(self):
        for connection in [self._socket, *self._dead_sockets]:
            connection.close()

    def _start_session(self):
        self._message_ids = itertools.count(1)
        self.bind(self._resource)
        if self.features.find(f"{{{STREAM_MANAGEMENT}}}sm") is not None:
            self.send(f"<enable xmlns='{STREAM_MANAGEMENT}' resume='true'/>")
            self.expect("enabled")
        if self._offers(self.account.domain, CARBONS):
            self.request(f"<enable xmlns='{CARBONS}'/>")
        self.request("<query xmlns='jabber:iq:roster'/>", type="get")
        # Before the presence to keep the order, and after it for what came in between.
        self._catch_up(self.account.jid)
        self.send("<presence/>")
        self._catch_up(self.account.jid)
        for room, (nick, password) in self._rooms.items():
            self.join(room, nick, password)

    def _resume(self):
        stream_id, self._stream_id = self._stream_id, None
        if not stream_id:
            return False
        self.send(f"<resume xmlns='{STREAM_MANAGEMENT}' previd={quoteattr(stream_id)} "
                  f"h='{self._stanzas_handled}'/>")
        return kind(self.expect(test=lambda e: kind(e) in ("resumed", "failed"))) == "resumed"

    def _acknowledge(self):
        if self._stream_id:
            self.send(f"<a xmlns='{STREAM_MANAGEMENT}' h='{self._stanzas_handled}'/>")

    def _offers(self, address, feature):
        try:
            info = self.request(f"<query xmlns='{DISCO_INFO}'/>", address, "get")
        except RuntimeError:  # a room that does not exist yet
            return False
        return info.find(f".//{{*}}feature[@var='{feature}']") is not None

    def _catch_up(self, archive):
        is_complete = not self._offers(archive, ARCHIVE)
        while not is_complete:
            last = self._read_up_to.get(archive)
            after = f"<after>{escape(last)}</after>" if last else ""
            page = self.request(f"<query xmlns='{ARCHIVE}'><set xmlns='{PAGING}'>"
                                f"<max>{PAGE_SIZE}</max>{after}</set></query>", archive)
            self._read_up_to[archive] = page.findtext(".//{*}last") or last
            is_complete = page.find("{*}fin").get("complete") == "true"

    def _is_occupant(self, address):
        return bare(address) in self._rooms and address != bare(address)

    def _reference_to(self, message):
        """The id by which others know a message: in a room, the one that the room gave it."""
        if message.get("type") == "groupchat":
            return self._id_in(bare(message.get("from")), message) or message.get("id", "")
        origin = message.find(f"{{{STABLE_IDS}}}origin-id")
        return (message if origin is None else origin).get("id", "")

    @staticmethod
    def _id_in(archive, message):
        return next((each.get("id") for each in message.iterfind(f"{{{STABLE_IDS}}}stanza-id")
                     if each.get("by") == archive), None)

    def _address(self, to, type):
        """Only a private word to an occupant goes to a full address."""
        return to if type != "groupchat" and self._is_occupant(to) else bare(to)

    def _write(self, to, type, payload):
        to, id = self._address(to, type), str(next(self._message_ids))
        private = f"<x xmlns='{MUC}#user'/>" if self._is_occupant(to) else ""
        self.send(f"<message to={quoteattr(to)} type='{type}' id='{id}'>{payload}{private}"
                  "</message>")
        return id

    def _write_line(self, to, type, payload):
        id = self._write(to, type, payload)
        self._last_written[self._address(to, type)] = (id, type)
        return id

    def _receive(self, element):
        name = kind(element)
        if name in ("message", "presence", "iq"):
            self._stanzas_handled += 1
        elif name == "enabled":
            self._stream_id, self._stanzas_handled = element.get("id"), 0
        elif name == "resumed":
            self._stream_id = element.get("previd")

        if name == "r":
            self._acknowledge()
        elif name == "message":
            self._receive_message(element)
        elif name == "iq" and element.get("type") in ("get", "set"):
            self._answer(element)
        elif name != "a":
            super()._receive(element)

    def _receive_message(self, message):
        sender, route, id = message.get("from", self.account.jid), Route.LIVE, None
        if (result := message.find(f"{{{ARCHIVE}}}result")) is not None:
            message, route = result.find("{*}forwarded/{*}message"), Route.ARCHIVE
            id = result.get("id")
        elif (copy := message.find(f"{{{CARBONS}}}*/{{*}}forwarded/{{*}}message")) is not None:
            message, route = copy, Route.CARBON
        archive = bare(sender) if message.get("type") == "groupchat" else self.account.jid
        id = id or self._id_in(archive, message)
        is_our_own = route is Route.ARCHIVE and message.get("from") == self.jid
        if is_our_own or (archive, id) in self._known:
            return
        if id:
            self._known.add((archive, id))
        if route is Route.ARCHIVE and not self._id_in(archive, message):
            SubElement(message, f"{{{STABLE_IDS}}}stanza-id", by=archive, id=id)
        self.routes[message] = route
        super()._receive(message)

    def _answer(self, request):
        """Takes pings and roster pushes, and knows no other request."""
        is_known = kind(request[0]) == "ping" or request[0].tag == "{jabber:iq:roster}query"
        error = ("<error type='cancel'><service-unavailable "
                 "xmlns='urn:ietf:params:xml:ns:xmpp-stanzas'/></error>")
        self.send(f"<iq to={quoteattr(request.get('from', self.account.jid))} "
                  f"id={quoteattr(request.get('id'))} type='{'result' if is_known else 'error'}'>"
                  f"{'' if is_known else error}</iq>")
