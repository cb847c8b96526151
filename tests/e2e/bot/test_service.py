"""parlour-bot as an operator runs it."""

import base64

from harness import Bot
from harness.chat import start_logged_in
from harness.guest import Guest
from throwaway.client import MUC


def test_waits_for_its_server_and_runs_once(world, prosody):
    account, person = prosody.account("games"), world.person()
    (person.home / "password").write_text(f"{account.password}\n")
    config = person.home / "bot.conf"
    config.write_text(f"account = {account.jid}\nserver = {account.host}:{account.port}\n"
                      f"ca-file = {account.ca_file}\npassword-file = password\n")
    prosody.stop()
    bot = person.start("parlour-bot", "--config", config)
    bot.wait_output("Cannot reach the server")
    prosody.start()
    bot.wait_output("^Online as ")
    second = start_logged_in(person, "parlour-bot", account)
    assert second.wait() == 1 and "Another parlour-bot is running for games@" in second.output


def test_sits_in_two_rooms_and_outlives_a_kick(world, prosody):
    club, family, owner = prosody.room("club"), prosody.room("family"), prosody.connect("owner")
    owner.join(club, "owner")
    bot = Bot(world.person(), prosody.account("games"), "--room", club, "--room", family)
    for room in club, family:
        bot.program.wait_output(f"^In the room {room} ")
    owner.request(f"<query xmlns='{MUC}#admin'><item nick='games' role='none'/></query>", club)
    bot.program.wait_output("A moderator removed you")
    guest = Guest(prosody.connect("gina"), bot.account.jid)
    guest.say("play")
    guest.wait_board()
    owner.message(bot.account.jid, f"<x xmlns='jabber:x:conference' jid='{club}'/>", "normal")
    bot.program.wait_until(lambda: bot.program.output.count(f"In the room {club}") == 2, "it")


def test_a_new_contact_sees_a_name_a_face_a_status_and_a_greeting(world, prosody):
    bot = Bot(world.person(), prosody.account("games"), "--name", "Club <Games>")
    gina = prosody.connect("gina")
    gina.send(f"<presence type='subscribe' to='{bot.account.jid}'/>")
    assert "“play”" in gina.expect("message", "{*}body").findtext("{*}body")
    assert "“play”" in gina.expect("presence", "{*}status").findtext("{*}status")

    def card():
        reply = gina.request("<vCard xmlns='vcard-temp'/>", bot.account.jid, "get")
        return reply if reply.findtext(".//{*}NICKNAME") == "Club <Games>" else None
    photo = bot.program.wait_until(card, "its vCard").findtext(".//{*}BINVAL")
    assert base64.b64decode(photo).startswith(b"\x89PNG")
    items = gina.request("<pubsub xmlns='http://jabber.org/protocol/pubsub'>"
                         "<items node='urn:xmpp:avatar:data'/></pubsub>", bot.account.jid, "get")
    assert base64.b64decode(items.findtext(".//{*}data")) == base64.b64decode(photo)
