"""Throwaway XMPP servers on loopback, shared by the demo, the tests and the benchmarks.

    with Prosody(folder) as server:
        alice, bob = server.contacts("alice", "bob")
        ...  # log in at server.host and server.port, trusting server.ca_file
"""

from .client import Account, Client
from .ejabberd import Ejabberd
from .process import Process, wait_for
from .prosody import Prosody
from .server import Server

__all__ = ["Account", "Client", "Ejabberd", "Process", "Prosody", "Server", "wait_for"]
