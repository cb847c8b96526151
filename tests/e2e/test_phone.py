"""The harness's phone behaves as the tests of play by chat need it to."""

from harness import Bot
from harness.guest import Guest
from harness.phone import PAGE_SIZE, Phone, Route, Sleep

ALICE, BOB = "alice@localhost", "bob@localhost"


def next_line(client):
    return client.expect("message", "{*}body")


def text(message):
    return message.findtext("{*}body")


def check_sleeping(alice, phone, room):
    for how, ids in (Sleep.SILENT, "1"), (Sleep.RESUMABLE, "2"), (Sleep.LOGGED_OUT, "1"):
        phone.sleep(how)
        lines = [f"{how.name} {number}" for number in range(PAGE_SIZE + 1)]
        for line in lines:
            alice.chat(BOB, line)
        alice.chat(room, "all", "groupchat")
        assert text(next_line(alice)) == "all"
        assert phone.wake() == (how is not Sleep.LOGGED_OUT)
        phone.sync()
        alice.chat(BOB, "last")
        got = [next_line(phone) for _ in range(len(lines) + 2)]
        assert list(map(text, got)) == [*lines, "all", "last"]
        assert {phone.routes[each] for each in got[:-1]} == {
            Route.ARCHIVE if how is Sleep.LOGGED_OUT else Route.LIVE}
        phone.chat(alice.jid, "awake")
        awake = next_line(alice)
        assert (text(awake), awake.get("id")) == ("awake", ids)


def check_writing(alice, phone, room):
    alice.send(f"<message to='{BOB}' type='chat' id='q'><body>Your turn 😊</body></message>")
    question = next_line(phone)
    phone.reply(question, "e5", marked=False)
    plain = next_line(alice)
    assert text(plain) == "> Your turn 😊\ne5" and plain.find("{*}reply") is None
    written = phone.reply(question, "k5")
    reply = next_line(alice)
    assert reply.find("{urn:xmpp:reply:0}reply").get("id") == "q"
    assert text(reply)[int(reply.find("{urn:xmpp:fallback:0}fallback/{*}body").get("end")):] == "k5"
    for edit in "j5", "j6":
        phone.correct(ALICE, edit)
        edited = next_line(alice)
        assert (text(edited), edited.find("{*}replace").get("id")) == (edit, written)

    alice.chat(room, "Who plays?", "groupchat")
    room_id = next_line(alice).find("{*}stanza-id").get("id")
    phone.react(next_line(phone), "👍")
    reactions = alice.expect("message", "{*}reactions").find("{urn:xmpp:reactions:0}reactions")
    assert (reactions.get("id"), [each.text for each in reactions]) == (room_id, ["👍"])
    phone.chat(f"{room}/Alice", "in private")
    assert next_line(alice).get("from") == f"{room}/Bob"


def check_second_device(alice, phone, desk):
    phone.chat(alice.jid, "to any device")
    assert text(next_line(alice)) == "to any device"
    alice.chat(desk.jid, "to the desk")
    copies = [next_line(phone)]
    desk.chat(ALICE, "from the desk")
    copies.append(next_line(phone))
    assert [(text(each), phone.routes[each]) for each in copies] == [
        ("to the desk", Route.CARBON), ("from the desk", Route.CARBON)]
    phone.reconnect()
    assert [text(each) for each in phone.inbox if text(each)] == []


def test_a_phone_sleeps_writes_and_gets_each_message_once(world, server):
    alice, room = server.connect("alice"), server.room("hall")
    other_device = server.connect("alice", "other")
    phone = Phone(world, server.account("bob"))
    alice.join(room, "Alice")
    phone.join(room, "Bob")
    check_sleeping(alice, phone, room)
    # Only a line to the bare address reaches both devices.
    assert text(next_line(other_device)) == "awake"
    check_writing(alice, phone, room)
    check_second_device(alice, phone, server.connect("bob", "desk"))


def test_a_phone_logs_in_anew_where_no_stream_is_kept(world):
    server = world.prosody(archive=False, carbons=False, stream_management=False)
    alice, phone = server.connect("alice"), Phone(world, server.account("bob"))
    phone.sleep(Sleep.LOGGED_OUT)
    alice.chat(BOB, "stored")
    alice.sync()
    assert not phone.wake()
    assert text(next_line(phone)) == "stored"
    phone.sleep(Sleep.RESUMABLE)
    assert not phone.wake()


def test_a_guest_plays_through_a_phone(world, prosody):
    Bot(world.person("bot"), prosody.account("bot"), pace=60000)
    phone = Phone(world, prosody.account("bob"))
    guest = Guest(phone, "bot@localhost")
    guest.say("play")
    phone.reconnect()
    board = guest.wait_board()
    assert board.picture and board.stanza in phone.routes
    guest.say("resign")
    guest.wait_line("resigned")
