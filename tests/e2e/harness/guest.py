"""Somebody with an ordinary chat client, who plays by reading what arrives.

    bob = Guest(server.connect("bob"), "alice@localhost")
    bob.wait_line("invites you")
    bob.say("yes")
    result = bob.play_out()

The client may be a Phone.
"""

import io
import re
import ssl
import urllib.request
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from PIL import Image

RESULT = re.compile(r"^(.*?)(?: Games so far: .*)? Write “play” for another game\.$",
                    re.MULTILINE)
FIELD_CORNER, FIELD_SIDE = (60, 116), 480
CLOSED_COLOUR = (0xb5, 0xc1, 0xd1)


@dataclass
class Said:
    """One message. `closed` names the closed cells of a board, and is None for a plain line."""

    text: str
    closed: list = None
    picture: bytes = None
    stanza: Element = None


def closed_in_text(text):
    *rows, letters = text.split("\n\n")[0].splitlines()[1:]
    return [f"{letter}{row[:2].strip()}" for row in rows
            for sign, letter in zip(row, letters) if sign == "."]


def closed_in_picture(picture, side):
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    size = FIELD_SIDE // side
    left, top = (edge + size // 2 for edge in FIELD_CORNER)
    return [f"{chr(ord('A') + column)}{row + 1}" for row in range(side) for column in range(side)
            if image.getpixel((left + column * size, top + row * size)) == CLOSED_COLOUR]


class Guest:
    """`peer` is a contact or an occupant; with `dealer`, a room in which that nick deals."""

    def __init__(self, client, peer, dealer=None, side=10):
        self.client, self.peer, self.side = client, peer, side
        self._type = "groupchat" if dealer else "chat"
        self._sender = f"{peer}/{dealer}" if dealer else peer
        self.heard = []

    def say(self, text):
        self.client.chat(self.peer, text, self._type)

    def _is_for_us(self, stanza):
        return stanza.get("type") == self._type and self._sender in (
            stanza.get("from"), stanza.get("from", "").partition("/")[0])

    def _download(self, url):
        trust = ssl.create_default_context(cafile=self.client.account.ca_file)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}),
                                             urllib.request.HTTPSHandler(context=trust))
        with opener.open(url) as response:
            return response.read()

    def read(self):
        """Waits for the next message."""
        stanza = self.client.expect("message", "{*}body", self._is_for_us)
        said = Said(stanza.findtext("{*}body"), stanza=stanza)
        if url := stanza.findtext("{jabber:x:oob}x/{*}url"):
            assert said.text == url
            said.picture = self._download(url)
            said.closed = closed_in_picture(said.picture, self.side)
        elif said.text.startswith("```"):
            said.closed = closed_in_text(said.text)
        self.heard.append(said)
        return said

    def wait_line(self, pattern):
        while not re.search(pattern, (said := self.read()).text):
            pass
        return said

    def wait_board(self):
        while (said := self.read()).closed is None:
            pass
        return said

    @property
    def boards(self):
        return [said for said in self.heard if said.closed is not None]

    def play_out(self):
        """Answers each board with its first closed cell, and gives the sentence with the result."""
        while not (result := RESULT.search((said := self.read()).text)):
            if said.closed:
                self.say(said.closed[0])
        return result[1]
