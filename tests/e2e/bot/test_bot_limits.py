"""What one sender can make parlour-bot keep, and what it makes of that after a restart."""

import configparser
import hashlib

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from harness import Bot
from harness.stored import stored_text
from core.test_wire import Peer, own_link, text

DAY_MS = 24 * 3600 * 1000


def challenge(peer):
    key = peer.key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)
    peer.send("challenge", game="minefield", version="1", seconds="120", name="eve",
              commit=text(own_link(0)), key=text(key))
    return peer


def begin(peer):
    accept = challenge(peer).expect("accept")
    peer.send("confirm", commit=accept["commit"], key=accept["key"])
    peer.expect("ack", of="confirm")
    return peer


def age(path, milliseconds):
    """Moves a stored duel's last click back, and seals the file again."""
    state = configparser.RawConfigParser(delimiters="=")
    state.read_string(stored_text(path))
    state["Duel"]["progress-at"] = str(int(state["Duel"]["progress-at"]) - milliseconds)
    lines = [f"{group}/{key}={value}\n" for group in state.sections() if group != "parlour"
             for key, value in state[group].items()]
    state["parlour"]["checksum"] = hashlib.sha256("".join(lines).encode()).hexdigest()
    with path.open("w") as file:
        state.write(file, space_around_delimiters=False)


def test_adjourned_duels_are_capped_and_expire(world, prosody):
    account, home, eve = prosody.account("bob"), world.person("bob"), prosody.connect("eve")
    bot = Bot(home, account)
    ids = [bytes([number]) * 16 for number in range(1, 7)]
    for id in ids[:3]:
        peer = begin(Peer(eve, account.jid, id))
        peer.send("offer", of="adjourn", clicks="0")
        peer.expect("offer", of="adjourn", id=id.hex())
    challenge(Peer(eve, account.jid, ids[3])).expect("decline", reason="busy")
    bot.program.kill()

    for id, days in zip(ids, [8, 6]):
        age(next(home.home.rglob(f"*{id.hex()}.state")), days * DAY_MS)
    bot = Bot(home, account)
    bot.program.wait_output("^A 0 B 0 resign winner A$")
    begin(Peer(eve, account.jid, ids[4]))
    challenge(Peer(eve, account.jid, ids[5])).expect("decline", reason="busy")
    begin(Peer(prosody.connect("alice"), account.jid))
    assert len(bot.scores) == 1


def test_an_unacknowledged_result_counts_once(world, prosody):
    account, home, eve = prosody.account("bob"), world.person("bob"), prosody.connect("eve")
    bot = Bot(home, account, pace=60000)
    peer = begin(Peer(eve, account.jid))
    peer.send("play", cells=text(bytes([200])), link=text(own_link(1)))
    peer.expect("play")
    peer.send("play", cells=text(bytes([200, 0])), link=text(bytes(32)))
    peer.expect("end", how="fault")
    bot.wait_scores()
    # It answers only once it has stored that the line is printed.
    eve.inbox.clear()
    peer.send("here")
    peer.expect("end", how="fault")
    bot.program.kill()

    eve.inbox.clear()
    bot = Bot(home, account, "--games", 1, pace=60000)
    peer.send("here")
    peer.expect("end", how="fault")
    challenge(Peer(eve, account.jid, bytes(16))).expect("accept", id=bytes(16).hex())
    assert bot.scores == []
