"""Everything that one test or benchmark starts, so that it all ends together."""

import collections
import contextlib
import secrets
import tempfile
from pathlib import Path

from throwaway import Ejabberd, Prosody
from throwaway.certificates import Authority

from .build import Build
from .desktop import Desktop
from .person import Person


class World:
    def __init__(self, folder, build=None):
        self.folder = Path(folder)
        self.build = build or Build.from_environment()
        self.desktops = []
        self.programs = []
        self._stack = contextlib.ExitStack()
        self._names = collections.Counter()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def prosody(self, **options):
        return self._stack.enter_context(Prosody(self.new_folder("prosody"), **options))

    def ejabberd(self, **options):
        return self._stack.enter_context(Ejabberd(self.new_folder("ejabberd"), **options))

    def federation(self, rooms_apart=False):
        """A Prosody and an ejabberd that reach each other. befriend() makes contacts across.

        With `rooms_apart`, the second is a Prosody that has rooms and no accounts.
        """
        authority = Authority(self.new_folder("authority"))
        # Without DNS the port between servers is fixed, so it is the address that is free.
        network = f"127.{1 + secrets.randbelow(254)}.{secrets.randbelow(256)}"
        second = Prosody if rooms_apart else Ejabberd
        servers = [kind(self.new_folder(kind.__name__.lower()), address, address, authority)
                   for kind, address in [(Prosody, f"{network}.1"), (second, f"{network}.2")]]
        if rooms_apart:
            servers[1].domain, servers[1].rooms = "unused.invalid", servers[1].host
        for server, peer in zip(servers, reversed(servers)):
            server.peers = [peer]
            self._stack.enter_context(server)
        return servers

    def desktop(self, **options):
        self.desktops.append(Desktop(self, **options))
        return self.desktops[-1]

    def person(self, name="alice", build=None):
        """Someone with an empty home and no display."""
        return Person(self, name, build=build)

    def new_path(self, stem, suffix=""):
        self._names[stem] += 1
        return self.folder / f"{stem}-{self._names[stem]}{suffix}"

    def new_folder(self, stem):
        folder = self.new_path(stem)
        folder.mkdir(parents=True)
        return folder

    def new_socket_folder(self):
        """A private folder whose path is short enough for a Unix socket's address."""
        return Path(self._stack.enter_context(
            tempfile.TemporaryDirectory(prefix="parlour-", ignore_cleanup_errors=True)))

    def adopt(self, program):
        self.programs.append(program)

    def on_close(self, action):
        self._stack.callback(action)

    def close(self):
        """Ends the programs before their servers and displays, and fails if any misbehaved."""
        with self._stack:
            for program in reversed(self.programs):
                program.stop()
        faults = [fault for program in self.programs for fault in program.faults()]
        self.programs = []
        if faults:
            raise AssertionError("\n".join([f"faults in {self.folder}:", *faults[:20]]))
