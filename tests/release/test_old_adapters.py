"""The adapters and the chat client of the last release load the working tree's library."""

from pathlib import Path

import pytest
from harness import Bot
from harness.chat import CHALLENGE
from harness.minefield import Board
from hosts import Gajim, Pidgin, Profanity
from old import OldChat


def mapped_files(pid):
    return {Path(line.split(None, 5)[-1])
            for line in Path(f"/proc/{pid}/maps").read_text().splitlines()}


@pytest.mark.parametrize("client", [Gajim, Pidgin, Profanity, OldChat])
def test_an_old_host_plays_through_the_new_library(world, prosody, desktop, released, client):
    alice, bob = prosody.contacts("alice", "bob")
    bot = Bot(world.person("bob", released), bob)
    library = world.build.path("libparlour.so")
    host = client(desktop.person("alice", released), alice,
                  env={"LD_LIBRARY_PATH": library.parent, "PARLOUR_PLUGIN": library},
                  **({"chats": [bob.jid]} if client is Gajim else {}))
    if client is OldChat:
        host.choose(bob.name, "Online", CHALLENGE)  # The library words the menu.
    else:
        host.challenge(bob.jid)
    board = Board(host.program)
    assert library.resolve() in mapped_files(host.pid if client is Profanity else host.program.pid)
    assert world.build.path("parlour") in mapped_files(board.window.pid)

    board.pass_turn()
    board.wait_turn()
    score = board.score
    board.resign()
    assert bot.wait_scores() == [score]
