"""Starting a duel from a list of contacts, with the faces that the host has."""

import base64
import hashlib
import io

from harness import wait_for
from harness.minefield import Board, Invitation
from hosts import Gajim, Pidgin
from PIL import Image

BOB_COLOUR, ALICE_COLOUR = (255, 0, 255), (0, 255, 0)


def publish_avatar(server, account, colour):
    file = io.BytesIO()
    Image.new("RGB", (96, 96), colour).save(file, "PNG")
    png = file.getvalue()
    digest = hashlib.sha1(png).hexdigest()
    script = server.connect(account.name)
    for node, item in [
            ("data", base64.b64encode(png).decode()),
            ("metadata", f"<info id='{digest}' type='image/png' bytes='{len(png)}'/>")]:
        script.request(
            "<pubsub xmlns='http://jabber.org/protocol/pubsub'>"
            f"<publish node='urn:xmpp:avatar:{node}'><item id='{digest}'>"
            f"<{node} xmlns='urn:xmpp:avatar:{node}'>{item}</{node}></item></publish></pubsub>",
            account.jid, "set")
    return digest


def wait_fetched(host, digest):
    """A host gets an avatar some seconds after logging in, and names its file by the digest."""
    wait_for(lambda: any(host.person.home.rglob(f"{digest}*")), "the host to fetch the avatar")


def wait_face(desktop, window, colour):
    def shows():
        window.activate_window()
        with Image.open(desktop.screenshot(desktop.folder / "face.png", window.box)) as picture:
            return colour in picture.convert("RGB").getdata()
    wait_for(shows, "the avatar")


def test_opponent_and_terms_are_chosen_before_anything_is_sent(prosody, desktop):
    accounts = prosody.contacts("alice", "bob", "carol")
    alices_avatar = publish_avatar(prosody, accounts[0], ALICE_COLOUR)
    bobs_avatar = publish_avatar(prosody, accounts[1], BOB_COLOUR)
    bob = Pidgin(desktop.person("bob"), accounts[1])
    alice = Gajim(desktop.person("alice"), accounts[0], chats=[accounts[1].jid])
    alice.wait_line(accounts[1].jid, "press the Parlour button")
    wait_fetched(alice, bobs_avatar)
    wait_fetched(bob, alices_avatar)

    alice.choose("Games", "Challenge…", 0)
    dialog = alice.person.find("dialog", "New Challenge")
    dialog.find("list item", accounts[2].jid)
    dialog.find("list item", accounts[1].jid).find("label", "Online")
    wait_face(desktop, dialog, BOB_COLOUR)
    dialog.find("text", "Name or address").fill("bo")
    dialog.wait_gone("list item", accounts[2].jid)
    dialog.find("radio button", "Quick").click()
    assert bob.games() == []
    dialog.find("push button", "Send Challenge").click()

    invitation = Invitation(bob.person)
    invitation.wait_text("Quick field")
    wait_face(desktop, invitation.window, ALICE_COLOUR)
    invitation.accept()
    ours, theirs = Board(alice.person), Board(bob.person)
    wait_face(desktop, ours.window, BOB_COLOUR)

    ours.window.key("F10", "s")
    turn = alice.person.find("list box", "Your turn")
    assert not alice.person.peek("label", "No unfinished games.")
    ours.window.close_window()
    ours.answer("Keep for Later")
    ours.wait_closed()
    turn.find("push button", "Play").do_action()
    Board(alice.person)
    theirs.resign()
    alice.person.find("list box", "Head to head", hidden=True).find(
        "push button", "Challenge…", hidden=True).do_action()
    alice.person.find("dialog", "New Challenge").find("list item", accounts[1].jid)
