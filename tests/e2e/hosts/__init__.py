"""The real Gajim, Pidgin and Profanity, driven as a player would, for tests and benchmarks.

    alice = Pidgin(desktop.person("alice"), alice_account)
    bob = Profanity(desktop.person("bob"), bob_account)
    alice.challenge(bob_account.jid)

Each is online once it is made. Its games' windows are found through its `person`.
"""

from .gajim import Gajim
from .pidgin import Pidgin
from .profanity import Profanity

__all__ = ["Gajim", "Pidgin", "Profanity"]
