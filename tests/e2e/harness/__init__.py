"""Servers, desktops and people for tests of the real programs. See docs/developers/testing.md.

    def test_something(prosody, desktop):
        alice, bob = prosody.contacts("alice", "bob")
        game = desktop.person("alice").start("parlour", "mastermind")
        game.find("push button", "Evaluate").click()
        desktop.key("ctrl+n")
"""

from throwaway import Account, Client, Ejabberd, Process, Prosody, Server, wait_for
from throwaway.server import befriend

from .build import ROOT, Build
from .chat import Bot, Chat
from .desktop import Desktop
from .person import Person, Program
from .widgets import Gone, Widget
from .world import World

__all__ = [
    "Bot", "Chat",
    "ROOT", "Account", "Build", "Client", "Desktop", "Ejabberd", "Gone", "Person", "Process",
    "Program", "Prosody", "Server", "Widget", "World", "befriend", "wait_for",
]
