"""A guest in Chromium plays Gajim, in a seat that a bot lends."""

import re

from harness import befriend, wait_for
from harness.browser import LINK, Browser, Site
from harness.guest import Guest
from harness.minefield import Board, Waiting, write_settings
from hosts import Gajim

ALICE, ROBERT = "alice@localhost", "robert@localhost"


def test_a_guest_in_chromium_plays_gajim(world, desktop):
    server = world.prosody()
    account, _ = server.contacts("alice", "robert")
    lender = server.account("bot")
    befriend(account, lender)
    site = Site(world, lender)
    robert = Guest(server.connect("robert"), ALICE)
    person = desktop.person("alice")
    write_settings(person, duel_field="quick")
    alice = Gajim(person, account, chats=[ROBERT])
    alice.challenge(ROBERT)
    waiting = Waiting(person)
    waiting.press("Send a Link")
    assert person.find("alert").find("radio button", "bot@localhost, at 127.0.0.1")
    waiting.answer("Send the Link")
    waiting.wait_text("starts when robert presses Play")
    link = LINK.search(robert.wait_line(LINK).text)[0]
    alice.wait_line(ROBERT, re.escape(link))

    page = Browser(world).open(link)
    page.press("Play")
    board = Board(person, "MineField with robert")
    while wait_for(lambda: board.my_turn or page.playable() or board.over, "a turn") \
            and not board.over:
        if board.my_turn:
            board.play()
        else:
            page.move()
    wait_for(page.is_over, "the result on the page")
    assert all(str(score) in page.text for score in board.score)

    page.run("localStorage.clear()")
    page.open(link).wait_text("You are watching")
    record, = person.home.glob(".local/share/parlour/records/*.duel")
    assert ROBERT in record.read_text()
    kept = [path for path in site.person.home.rglob("*") if path.is_file()]
    assert kept and not [path for path in kept if b"robert" in path.read_bytes()]
    assert f"lender={site.url} bot@localhost" in (
        person.home / ".config/parlour/settings.ini").read_text()
