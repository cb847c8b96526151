"""Help in a window's menu, with a script as the desktop's browser."""

import re
from pathlib import Path
from urllib.parse import unquote, urlparse

from throwaway import wait_for

BROWSER = """[Desktop Entry]
Type=Application
Name=Browser
Exec=sh -c 'echo "$0" >asked.new && mv asked.new asked' %u
Path={home}
MimeType=text/html;
"""


def open_help(person, window):
    """Chooses Help, and gives the file that the browser was asked for."""
    asked = person.home / "asked"
    asked.unlink(missing_ok=True)
    for path, text in {
        ".local/share/applications/browser.desktop": BROWSER.format(home=person.home),
        ".config/mimeapps.list": "[Default Applications]\ntext/html=browser.desktop\n",
    }.items():
        (person.home / path).parent.mkdir(parents=True, exist_ok=True)
        (person.home / path).write_text(text)
    window.key("F10")
    person.find("menu item", "Help").click()
    wait_for(asked.exists, "the browser to be started")
    return Path(unquote(urlparse(asked.read_text().strip()).path))


def links_of(page):
    return re.findall(r'(?:href|src)="([^"]*)"', page)
