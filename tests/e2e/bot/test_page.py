"""The board in a browser, as on a phone."""

import re
import subprocess

from harness import Bot, wait_for
from harness.browser import HOST, Browser, Site, free_port
from harness.chat import start_logged_in
from harness.guest import Guest
from selenium.webdriver import ActionChains, Keys

MARKUP_NAME = "<img src=x onerror=a()>"


def fits(page):
    return page.run("return document.documentElement.scrollWidth") == 360


def listens(bot):
    sockets = subprocess.check_output(["ss", "-Hltnp"], text=True)
    return f"pid={bot.program.pid}," in sockets


def test_a_whole_game_through_nginx_outlasts_a_killed_bot(world, prosody):
    site = Site(world, prosody.account("bot"), "--level", "easy", "--name", MARKUP_NAME, nginx=True)
    guest = Guest(prosody.connect("bob"), "bot@localhost")
    link = site.ask_for_game(guest)
    page = Browser(world).open(link)
    page.wait_text("Your turn")
    assert MARKUP_NAME in page.text and fits(page) and listens(site.bot)
    assert page.cell("C7, closed").accessible_name == "C7, closed"

    guest.say("C7")
    wait_for(lambda: "C7, closed" not in page.cells(), "the typed move")
    assert page.move()
    site.bot.program.kill()
    page.wait_text("No connection")
    shown = page.cells(":not([data-look=closed])")
    site.start()
    wait_for(lambda: "No connection" not in page.text, "the page to catch up")
    assert set(shown) <= set(page.cells())

    result = page.play_out()
    scores = [int(score) for score in re.findall(r"\d+", result)[-2:]]
    assert sorted(scores) == sorted(site.bot.wait_scores()[0]) and fits(page)
    page.press("Rematch")
    wait_for(lambda: len(page.cells("[data-look=closed]")) > 20 and page.playable(), "a rematch")

    # Nothing was said meanwhile, so this is the second message of all.
    guest.say("link")
    assert guest.read().text.endswith(link) and len(guest.heard) == 2
    assert "POST /games/choice" in (log := site.access_log.read_text())
    assert link.partition("#")[2] not in log + site.bot.program.output
    assert not page.faults()


def test_a_slip_on_the_classic_field_and_four_in_a_row_by_keyboard(world, prosody):
    site = Site(world, prosody.account("bot"), "--level", "easy", "--max-games", 1)
    # A game on the page takes up no place.
    site.ask_for_game(Guest(prosody.connect("ann"), "bot@localhost"))
    guest = Guest(prosody.connect("bob"), "bot@localhost")
    page = Browser(world, language="de-AT").open(site.ask_for_game(guest, "play classic"))
    page.wait_text("Du bist am Zug")
    cells = page.playable()
    assert len(cells) == 256 and fits(page)
    for name in cells[98], cells[99]:
        page.tap(name)
        wait_for(lambda: page.cells(".chosen") == [name], "the pointed cell")
    assert page.playable() == cells
    page.tap(cells[99])
    wait_for(lambda: cells[99] not in page.cells(), "the move")
    for button in "resign", "really-resign":
        page.press(page.run("return document.getElementById(arguments[0]).textContent", button))
    wait_for(page.is_over, "the end")

    page.open(site.ask_for_game(guest, "play four"))
    wait_for(lambda: len(page.cells()) == 42 and page.playable(), "Four in a Row")
    page.run("document.querySelector('.cell[tabindex=\"0\"]').focus()")
    ActionChains(page.driver).send_keys(Keys.END, Keys.LEFT, Keys.ENTER).perform()
    mine = wait_for(lambda: page.cells("[data-side='0']"), "our disc")
    assert page.cells().index(mine[0]) % 7 == 5
    page.play_out()
    assert page.is_over() and fits(page) and not page.faults()

    page.open(f"{site.url}#{'0' * 32}")
    wait_for(lambda: page.run("return !document.getElementById('no-game').hidden"), "the refusal")


def test_it_listens_only_when_told_and_says_why_it_cannot(world, prosody):
    assert not listens(Bot(world.person("plain"), prosody.account("plain")))
    account, url = prosody.account("bot"), f"http://{HOST}/"
    for arguments, why in [
            (["--listen", f"{HOST}:{free_port(world)}"], "needed together"),
            (["--listen", "8080", "--url", url], "an IP address and a port"),
            (["--listen", f"{HOST}:{prosody.port}", "--url", url], "already in use")]:
        program = start_logged_in(world.person("bot"), "parlour-bot", account, *arguments)
        assert program.wait() != 0 and why in program.output
