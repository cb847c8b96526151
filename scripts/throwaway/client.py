"""A small blocking XMPP client that sends whatever it is told to."""

import base64
import contextlib
import itertools
import socket
import ssl
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional
from xml.etree.ElementTree import Element, XMLPullParser, tostring
from xml.sax.saxutils import escape, quoteattr

from .process import TIMEOUT

MUC = "http://jabber.org/protocol/muc"
Test = Callable[[Element], object]


@dataclass(frozen=True)
class Account:
    """Everything that it takes to log in."""

    name: str
    domain: str
    password: str
    host: str
    port: int
    ca_file: Path

    @property
    def jid(self) -> str:
        return f"{self.name}@{self.domain}"


def kind(stanza: Element) -> str:
    """An element's name without its namespace."""
    return stanza.tag.rpartition("}")[2]


class Client:
    """A TLS stream to the account's server. Stanzas wait in `inbox` until expect() takes them."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.jid = account.jid
        self.inbox: list[Element] = []
        self.bytes_read = 0
        self._ids = itertools.count()
        self.connect()

    def connect(self) -> None:
        """Opens a new connection, as far as TLS."""
        account = self.account
        self._socket = socket.create_connection((account.host, account.port), TIMEOUT)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._open_stream()
        self.send("<starttls xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>")
        self.expect("proceed")
        trust = ssl.create_default_context(cafile=account.ca_file)
        self._socket = trust.wrap_socket(self._socket, server_hostname=account.domain)
        self._open_stream()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def register(self) -> None:
        self.request(f"<query xmlns='jabber:iq:register'><username>{escape(self.account.name)}"
                     f"</username><password>{escape(self.account.password)}</password></query>")

    def log_in(self, resource: str = "script") -> "Client":
        """Authenticates and binds; `jid` is then the full address. Sends no presence."""
        self.authenticate()
        self.bind(resource)
        return self

    def authenticate(self) -> None:
        secret = base64.b64encode(f"\0{self.account.name}\0{self.account.password}".encode())
        self.send("<auth xmlns='urn:ietf:params:xml:ns:xmpp-sasl' mechanism='PLAIN'>"
                  f"{secret.decode()}</auth>")
        if kind(self.expect(test=lambda e: kind(e) in ("success", "failure"))) == "failure":
            raise PermissionError(f"the server refused the password of {self.jid}")
        self._open_stream()

    def bind(self, resource: str) -> None:
        bound = self.request("<bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'>"
                             f"<resource>{escape(resource)}</resource></bind>")
        self.jid = bound.findtext(".//{*}jid", "")

    def send(self, xml: str) -> None:
        self._socket.settimeout(TIMEOUT)
        self._socket.sendall(xml.encode())

    def message(self, to: str, payload: str, type: str = "headline") -> None:
        self.send(f"<message to={quoteattr(to)} type='{type}'>{payload}</message>")

    def chat(self, to: str, text: str, type: str = "chat") -> None:
        self.message(to, f"<body>{escape(text)}</body>", type)

    def request(self, payload: str, to: str = "", type: str = "set") -> Element:
        """Sends an IQ and gives its result; an error in answer raises RuntimeError."""
        id = f"request-{next(self._ids)}"
        address = f" to={quoteattr(to)}" if to else ""
        self.send(f"<iq type='{type}' id='{id}'{address}>{payload}</iq>")
        return self._unless_error(self.expect("iq", test=lambda e: e.get("id") == id))

    def sync(self) -> None:
        """Returns once the server has dealt with all that we sent."""
        self.request("<ping xmlns='urn:xmpp:ping'/>", self.account.domain, "get")

    def expect(self, name: str = "", child: str = "", test: Test = lambda stanza: True,
               timeout: float = TIMEOUT) -> Element:
        """Takes the first stanza of this name that has the path `child` and passes `test`.

        For example: expect("message", "{*}body").
        """
        deadline = time.monotonic() + timeout
        while True:
            for stanza in self.inbox:
                if (name in ("", kind(stanza)) and stanza.find(child or ".") is not None
                        and test(stanza)):
                    self.inbox.remove(stanza)
                    return stanza
            if not self.read(deadline - time.monotonic()):
                others = "\n".join(tostring(e, "unicode") for e in self.inbox[-10:])
                raise TimeoutError(f"{self.jid} got no such <{name}> {child}, only:\n{others}")

    def read(self, timeout: float) -> bool:
        """Adds what arrives next to `inbox`; false if nothing came in time."""
        self._socket.settimeout(max(timeout, 0.001))
        try:
            data = self._socket.recv(65536)
        except TimeoutError:
            return False
        if not data:
            raise ConnectionError(f"the server closed the stream of {self.jid}")
        self.bytes_read += len(data)
        self._parser.feed(data)
        for event, element in self._parser.read_events():
            self._depth += 1 if event == "start" else -1
            if event == "end" and self._depth == 1:
                self._receive(element)
        return True

    def join(self, room: str, nick: str, password: Optional[str] = None,
             history: bool = True) -> Element:
        """Enters a room, creating it if need be, and gives our own presence in it."""
        secret = f"<password>{escape(password)}</password>" if password else ""
        limit = "" if history else "<history maxstanzas='0'/>"
        self.send(f"<presence to={quoteattr(f'{room}/{nick}')}><x xmlns='{MUC}'>{secret}{limit}"
                  "</x></presence>")

        def answers_us(presence: Element) -> bool:
            own = presence.find(".//{*}status[@code='110']") is not None
            return presence.get("from", "").startswith(f"{room}/") and (
                presence.get("type") == "error" or own and presence.get("type") is None)
        return self._unless_error(self.expect("presence", test=answers_us))

    def room_options(self, room: str) -> set[str]:
        """The names in the owner's form."""
        form = self.request(f"<query xmlns='{MUC}#owner'/>", room, "get")
        return {field.attrib["var"] for field in form.iterfind(".//{*}field[@var]")}

    def configure_room(self, room: str, fields: dict[str, str]) -> None:
        """Submits the owner's form, as in {"muc#roomconfig_moderatedroom": "1"}."""
        form = "".join(f"<field var={quoteattr(name)}><value>{escape(value)}</value></field>"
                       for name, value in {"FORM_TYPE": f"{MUC}#roomconfig", **fields}.items())
        self.request(f"<query xmlns='{MUC}#owner'><x xmlns='jabber:x:data' type='submit'>{form}"
                     "</x></query>", room)

    def drop(self) -> None:
        """Cuts the connection without a goodbye."""
        self._socket.close()

    def close(self) -> None:
        """Logs out, and waits until the server has taken note."""
        with contextlib.suppress(OSError):
            self.send("</stream:stream>")
            while self._depth and self.read(5):
                pass
        self.drop()

    def _receive(self, element: Element) -> None:
        self.inbox.append(element)

    def _open_stream(self) -> None:
        self._parser = XMLPullParser(["start", "end"])
        self._depth = 0
        self.send(f"<stream:stream to={quoteattr(self.account.domain)} version='1.0' "
                  "xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams'>")
        self.features = self.expect("features")

    def _unless_error(self, stanza: Element) -> Element:
        if stanza.get("type") == "error":
            raise RuntimeError(f"{self.jid} was refused: {tostring(stanza, 'unicode')}")
        return stanza
