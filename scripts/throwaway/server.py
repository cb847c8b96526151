"""What the throwaway servers have in common."""

import abc
import contextlib
import itertools
import secrets
import shutil
import socket
from pathlib import Path
from typing import Optional, TypeVar

from .certificates import Authority
from .client import Account, Client
from .process import Process

AnyServer = TypeVar("AnyServer", bound="Server")
FEDERATION_PORT = 5269


def reserve_port(host: str) -> socket.socket:
    """Holds a free port without listening on it.

    A server can still bind it, and nobody else is given it while that server restarts.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind((host, 0))
    return holder


class Server(abc.ABC):
    """A server with TLS, rooms and Debian's rate limits that keeps everything in `folder`."""

    program: str

    def __init__(self, folder: Path, domain: str = "localhost", host: str = "127.0.0.1",
                 authority: Optional[Authority] = None, *, archive: bool = True,
                 carbons: bool = True, stream_management: bool = True,
                 uploads: bool = True) -> None:
        """Like a public server, it offers all that is not turned off here.

        That is an archive for accounts and rooms (XEP-0313), copies for an account's other
        devices (XEP-0280), streams that can be resumed (XEP-0198) and files by HTTPS (XEP-0363).
        """
        if not shutil.which(self.program):
            raise FileNotFoundError(f"{self.program} is missing: run scripts/dependencies test")
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder.resolve()
        self.domain = domain
        self.rooms = f"rooms.{domain}"
        self.host = host
        self.archive = archive
        self.carbons = carbons
        self.stream_management = stream_management
        self._reservations = [reserve_port(host) for _ in range(2 if uploads else 1)]
        self.port: int = self._reservations[0].getsockname()[1]
        self.upload_port: Optional[int] = (
            self._reservations[1].getsockname()[1] if uploads else None)
        authority = authority or Authority(self.folder)
        self.ca_file = authority.certificate
        self.certificate, self.key = authority.issue(
            self.folder / "server", [domain, self.rooms], host)
        self.process: Optional[Process] = None
        # Servers to federate with; set before start(). Each has a loopback address for its
        # domain, so that no name is looked up. Rooms are not shared.
        self.peers: list[Server] = []
        self._accounts: dict[str, Account] = {}
        self._clients: list[Client] = []
        self._runs = itertools.count(1)

    def __enter__(self: AnyServer) -> AnyServer:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @abc.abstractmethod
    def _launch(self, log: Path) -> Process:
        """Writes the configuration and starts the server."""

    @abc.abstractmethod
    def _is_ready(self, output: str) -> bool:
        """Whether the server's output says that it takes clients."""

    def start(self) -> None:
        process = self.process = self._launch(self.folder / f"run-{next(self._runs)}.log")
        process.wait_until(lambda: self._is_ready(process.output), f"{process.name} to start")

    def stop(self) -> None:
        """Shuts down in good order. Accounts, rosters and the port are kept for start()."""
        if self.process:
            self.process.stop()

    def kill(self) -> None:
        """Ends the server as a crash would."""
        if self.process:
            self.process.kill()
            self.process.stop()

    def restart(self) -> None:
        self.stop()
        self.start()

    def close(self) -> None:
        for client in self._clients:
            client.drop()
        self.kill()
        for reservation in self._reservations:
            reservation.close()

    def account(self, name: str, password: Optional[str] = None) -> Account:
        """The account of this name, registered on first use."""
        if name not in self._accounts:
            account = Account(name, self.domain, password or secrets.token_hex(8),
                              self.host, self.port, self.ca_file)
            with Client(account) as client:
                client.register()
            self._accounts[name] = account
        return self._accounts[name]

    def contacts(self, *names: str) -> list[Account]:
        """Accounts that all have each other in their rosters."""
        accounts = [self.account(name) for name in names]
        befriend(*accounts)
        return accounts

    def room(self, name: str) -> str:
        """A room's address. The first to join creates it, open at once, and owns it."""
        return f"{name}@{self.rooms}"

    def connect(self, name: str, resource: str = "script", presence: bool = True) -> Client:
        """A scripted client that is logged in and, unless told otherwise, online."""
        client = Client(self.account(name))
        self._clients.append(client)
        client.log_in(resource)
        if presence:
            client.send("<presence/>")
            client.sync()
        return client


def befriend(*accounts: Account) -> None:
    """Subscribes the accounts to each other's presence, on one server or across two."""
    with contextlib.ExitStack() as stack:
        clients = [stack.enter_context(Client(account)).log_in("setup") for account in accounts]
        for client in clients:
            client.request("<query xmlns='jabber:iq:roster'/>", type="get")
            client.send("<presence><priority>-1</priority></presence>")
            client.sync()
        for asker, asked in itertools.permutations(clients, 2):
            _subscribe(asker, asked)


def _subscribe(asker: Client, asked: Client) -> None:
    item = f".//{{*}}item[@jid='{asked.account.jid}']"

    def subscribed() -> bool:
        entry = asker.request("<query xmlns='jabber:iq:roster'/>", type="get").find(item)
        return entry is not None and entry.get("subscription") in ("to", "both")

    if subscribed():
        return
    asker.send(f"<presence type='subscribe' to='{asked.account.jid}'/>")
    asked.expect("presence", test=lambda stanza: (
        stanza.get("type") == "subscribe" and stanza.get("from", "").startswith(asker.account.jid)))
    asked.send(f"<presence type='subscribed' to='{asker.account.jid}'/>")
    while not subscribed():
        asker.expect("iq", item)
