"""A peer that knows only docs/reference/protocol.md.

Whatever it does must work with every later Parlour.
"""

import base64
import hashlib
import itertools
import math
from xml.sax.saxutils import quoteattr

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from harness import Bot

NAMESPACE = "urn:parlour:duel:0"
ID = bytes(range(16))
SECRET = bytes(range(32))


def text(data):
    return base64.b64encode(data).decode()


def descend(role, link, steps):
    for _ in range(steps):
        link = hashlib.sha256(b"parlour link" + ID + role + link).digest()
    return link


def own_link(index):
    return descend(b"A", SECRET, 256 - index)


def signed_bytes(kind, attributes):
    pairs = sorted((name, value) for name, value in attributes.items() if name != "sig")
    return "".join(f"{part}\0" for part in ["parlour message", kind, *sum(pairs, ())]).encode()


def first_click_is_a_mine(cell, seed):
    index, mines = int.from_bytes(seed, "big") % math.comb(256, 50), 50
    for here in range(cell + 1):
        if_safe = math.comb(255 - here, mines)
        is_mine = index >= if_safe
        if is_mine:
            index, mines = index - if_safe, mines - 1
    return is_mine


class Peer:
    def __init__(self, client, to, id=ID):
        self.client, self.to, self.id = client, to, id
        self.key = Ed25519PrivateKey.from_private_bytes(SECRET[::-1])
        self.counter = itertools.count(1)
        self.their_key = None

    def send(self, kind, **attributes):
        attributes.update(id=self.id.hex(), by="A", n=str(next(self.counter)))
        attributes["sig"] = text(self.key.sign(signed_bytes(kind, attributes)))
        listed = " ".join(f"{name}={quoteattr(value)}" for name, value in attributes.items())
        self.client.message(self.to, f"<{kind} xmlns='{NAMESPACE}' {listed}/>")

    def expect(self, kind, **wanted):
        path = f"{{{NAMESPACE}}}{kind}" + "".join(f"[@{k}='{v}']" for k, v in wanted.items())
        stanza = self.client.expect("message", path)
        assert stanza.get("type") == "headline" and stanza.find("{*}body") is None
        found = stanza.find(path).attrib
        assert found["id"] == self.id.hex()
        if kind not in ("ringing", "decline"):
            self.their_key = self.their_key or base64.b64decode(found["key"])
            Ed25519PublicKey.from_public_bytes(self.their_key).verify(
                base64.b64decode(found["sig"]), signed_bytes(kind, found))
        return found


def test_a_client_written_from_the_manual(world, prosody):
    _, account = prosody.contacts("alice", "bob")
    bot = Bot(world.person("bob"), account, pace=60000)
    peer = Peer(prosody.connect("alice"), bot.address)

    key = peer.key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)
    peer.send("challenge", game="minefield", version="1", seconds="120", name="Ä & <b>",
              commit=text(own_link(0)), key=text(key), unheard_of="is ignored")
    accept = peer.expect("accept", by="B", name="bob")
    peer.send("confirm", commit=accept["commit"], key=accept["key"])
    peer.expect("ack", of="confirm")
    peer.send("here")
    peer.expect("ack", of="here")

    move = {"cells": text(bytes([200])), "link": text(own_link(1))}
    peer.send("play", **move)
    link = base64.b64decode(peer.expect("play", cells=move["cells"])["link"])
    assert text(descend(b"B", link, 1)) == accept["commit"]
    peer.send("play", **move)
    peer.expect("play", cells=move["cells"], link=text(link))

    peer.send("offer", of="adjourn", clicks="1")
    peer.expect("ack", of="adjourn", clicks="1")
    peer.send("end", how="resign", **move)
    peer.expect("ack", of="end", cells=move["cells"], link=text(link))
    seed = hashlib.sha256(b"parlour deal" + ID + own_link(1) + link).digest()
    bot.program.wait_output(rf"^A {int(first_click_is_a_mine(200, seed))} B 0 resign winner B$")
