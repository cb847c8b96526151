"""A TCP relay on loopback that delays what it carries and keeps count of it."""

import contextlib
import dataclasses
import queue
import socket
import threading
import time

TLS_DATA = b"\x17\x03\x03"
TLS_HEADER = 5
# A TLS 1.3 record adds its inner type and a 16-byte tag to the text.
TLS_SEAL = 17


def in_background(function, *arguments):
    """Runs until the function returns or its connection closes."""
    def run():
        with contextlib.suppress(OSError):
            function(*arguments)
    threading.Thread(target=run, daemon=True).start()


class Relay:
    """`account` leads to the same account as the one given, `delay` seconds each way."""

    def __init__(self, world, account, delay=0.0):
        self._server = (account.host, account.port)
        self._delay = delay
        self._listener = socket.create_server((account.host, 0))
        self.account = dataclasses.replace(account, port=self._listener.getsockname()[1])
        self._sent = []
        self._ends = []
        self._muted = set()
        self.swallowed = 0
        world.on_close(self._listener.close)
        in_background(self._accept)

    def _accept(self):
        while True:
            client, _ = self._listener.accept()
            server = socket.create_connection(self._server)
            self._ends += [client, server]
            for source, sink, log in [(client, server, self._sent), (server, client, [])]:
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                line = queue.SimpleQueue()
                in_background(self._read, source, line, log)
                in_background(self._write, line, sink)

    def cut(self):
        """Breaks the connections, as a lost network does. New ones are taken."""
        ends, self._ends = self._ends, []
        for end in ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def mute(self, from_client=True, from_server=True):
        """The connections die in silence: they stay open, and carry nothing more."""
        if from_client:
            self._muted.update(self._ends[0::2])
        if from_server:
            self._muted.update(self._ends[1::2])

    def _read(self, source, line, log):
        while data := source.recv(65536):
            if source in self._muted:
                self.swallowed += len(data)
                continue
            log.append((time.monotonic(), data))
            line.put(log[-1])
        line.put(None)

    def _write(self, line, sink):
        for arrival, data in iter(line.get, None):
            time.sleep(max(0, arrival + self._delay - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)

    def writes(self):
        """The time and the size before encryption of each of the client's writes under TLS."""
        found, pending = [], b""
        for arrival, data in self._sent:
            pending += data
            if pending.startswith(b"<"):  # XML, from before STARTTLS
                pending = b""
            while len(pending) >= (end := TLS_HEADER + int.from_bytes(pending[3:5], "big")):
                if pending.startswith(TLS_DATA):
                    found.append((arrival, end - TLS_HEADER - TLS_SEAL))
                pending = pending[end:]
        return found
