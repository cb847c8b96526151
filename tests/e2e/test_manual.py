"""Help opens each window's page, and every link and picture of the manual leads somewhere."""

import re

import pytest
from harness import ROOT, Chat
from harness.manual import links_of, open_help
from harness.minefield import RoomWindow


def markdown_links(text):
    return re.findall(r"\]\(([^)\s]*)\)", re.sub(r"`[^`]*`|\n\n(    .*\n)+", "", text))


def markdown_anchors(text):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE)]


def html_anchors(text):
    return re.findall(r' id="([^"]*)"', text)


def broken_links(pages, links, anchors):
    broken = []
    for page in pages:
        for link in links(page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if ":" not in path and (
                    not target.exists() or anchor and anchor not in anchors(target.read_text())):
                broken.append(f"{page.name}: {link}")
    return broken


def test_links_and_pictures_resolve_in_the_sources():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")]
    assert broken_links(pages, markdown_links, markdown_anchors) == []
    used = {(page.parent / link.partition("#")[0]).resolve()
            for page in pages for link in markdown_links(page.read_text())}
    assert set(ROOT.glob("docs/*/*")) - used == set()


def test_links_and_pictures_resolve_in_the_browsers_copy(build):
    pages = list(build.folder.glob("*/**/manual/*/*.html"))
    assert len(pages) == len(list(ROOT.glob("docs/*/*.md")))
    assert broken_links(pages, links_of, html_anchors) == []


@pytest.mark.parametrize("command, title", [
    ([], "Playing with Parlour"), (["minefield"], "MineField"), (["four"], "Four in a Row"),
    (["race"], "Mastermind"), (["puzzle"], "The picture puzzle"),
])
def test_help_opens_the_windows_page(desktop, command, title):
    person = desktop.person()
    window = person.start("parlour", *command).find("frame")
    assert f"<title>{title}</title>" in open_help(person, window).read_text()


def test_help_in_the_chat_client_and_in_a_rooms_window(prosody, desktop):
    person = desktop.person()
    chat = Chat(person, prosody.account("alice"), "--room", prosody.room("den"))
    assert "<title>parlour-chat</title>" in open_help(person, chat.window).read_text()
    chat.watch_room("den")
    assert "<title>An evening in a room" in open_help(person, RoomWindow(person).window).read_text()


def test_with_no_browser_help_says_where_the_page_is(desktop):
    person = desktop.person()
    share = person.home / "share-without-applications"
    share.mkdir()
    for name in "glib-2.0", "icons", "mime":
        (share / name).symlink_to(f"/usr/share/{name}")
    person.start("parlour", "four", env={"XDG_DATA_DIRS": share}).find("frame").key("F10")
    person.find("menu item", "Help").click()
    person.find("alert").find("label", re.compile(r"^No browser could open /.*/four\.html$"))
