"""parlour-chat in conference rooms."""

import re

from harness import Bot, Chat
from harness.minefield import Board

MUC = "http://jabber.org/protocol/muc"


def said(client, text):
    return client.expect("message", test=lambda stanza: stanza.findtext("{*}body") == text)


def test_password_taken_nick_and_talk(server, desktop):
    room, bob = server.room("club"), server.connect("bob")
    bob.join(room, "alice")
    bob.configure_room(room, {"muc#roomconfig_passwordprotectedroom": "1",
                              "muc#roomconfig_roomsecret": "sesame"})
    bob.chat(room, "said before", "groupchat")
    chat = Chat(desktop.person(), server.account("alice"))
    chat.ask_to_join(room)
    # The servers differ in which of the two they complain about first.
    answers = {"Room password": "sesame", "Another nickname": "ally"}
    while answers:
        entry = chat.window.find(re.compile("text"), re.compile("|".join(answers)))
        entry.fill(answers.pop(entry.name))
        desktop.key("Return")
    chat.row("club", "Joined")
    chat.wait_line("alice: said before")
    bob.message(room, "<subject>Mines tonight</subject>", "groupchat")
    chat.window.find("label", "Mines tonight")
    chat.say("hello all")
    assert said(bob, "hello all").get("from") == f"{room}/ally"
    chat.wait_line("ally: hello all")

    chat.choose(chat.occupant("alice"), "Send a Private Message")
    chat.say("between us")
    whisper = said(bob, "between us")
    assert (whisper.get("type"), whisper.get("from")) == ("chat", f"{room}/ally")
    bob.chat(f"{room}/ally", "indeed")
    chat.wait_line("alice: indeed")

    chat.open("club")
    chat.change_nick("club", "alice")
    chat.wait_line("The nickname “alice” is taken")
    chat.change_nick("club", "al")
    chat.wait_line("ally is now called al.")
    chat.occupant("al")
    assert [row.name for row in chat.occupants().find_all("list item")] == ["alice", "al"]

    bob.request(f"<query xmlns='{MUC}#admin'><item nick='al' role='none'/></query>", room)
    chat.window.find("label", "A moderator removed you from the room.")
    chat.window.find("push button", "Join").click()
    chat.row("club", "Joined")
    chat.say("back again")
    chat.wait_line("al: back again")
    assert chat.transcript.count("said before") == chat.transcript.count("hello all") == 1

    bob.inbox.clear()
    chat.leave("club")
    assert bob.expect("presence", test=lambda stanza: stanza.get("type") == "unavailable").get(
        "from") == f"{room}/al"
    chat.window.wait_gone("list item", "club")


def test_new_room_is_unlocked_with_its_password(prosody, desktop):
    prosody.locks_new_rooms = True
    prosody.restart()
    room = prosody.room("new")
    chat = Chat(desktop.person(), prosody.account("alice"))
    chat.join(room, Password="sesame")
    chat.wait_line("you have created it")

    bob = prosody.connect("bob")
    bob.send(f"<presence to='{room}/bob'><x xmlns='{MUC}'/></presence>")
    bob.expect("presence", ".//{*}not-authorized")
    bob.join(room, "bob", "sesame")
    chat.wait_line("bob is here.")


def test_nick_that_the_server_rewrites(prosody, desktop):
    # The server maps the ligature to two letters.
    chat = Chat(desktop.person(), prosody.account("alice"), "--room", prosody.room("club"),
                "--nick", "ﬁona")
    chat.wait_line("The room gave you the nickname “fiona”.")
    chat.occupant("fiona").right_click()
    chat.menu_item("Change Nickname…")
    assert not chat.program.peek("menu item", "Challenge to MineField")


def test_rejoins_after_a_restart_of_either_side(server, desktop):
    room, alice, person = server.room("club"), server.account("alice"), desktop.person()
    chat = Chat(person, alice, "--room", room, "--nick", "ally")
    chat.row("club", "Joined")
    server.stop()
    chat.row("club", "Joining")
    server.start()
    chat.row("club", "Joined")
    bob = server.connect("bob")
    bob.join(room, "bob")
    chat.occupant("bob")

    chat.program.stop()
    chat = Chat(person, alice)
    chat.row("club", "Joined")
    chat.open("club")
    chat.say("remembered")
    assert said(bob, "remembered").get("from") == f"{room}/ally"


def test_an_open_challenge_is_a_line_in_the_room(world, prosody, desktop):
    room = prosody.room("club")
    chat = Chat(desktop.person(), prosody.account("alice"), "--room", room)
    chat.row("club", "Joined")
    Bot(world.person("bob"), prosody.account("bob"), "--room", room, "--challenge", room)
    chat.wait_line("bob is waiting for an opponent")
    rows = chat.window.find("list box", "Contacts and rooms").find_all("list item")
    assert [row.name for row in rows] == ["club"]


def test_duel_goes_on_after_the_rooms_server_crashed(world, desktop):
    home, far = world.federation(rooms_apart=True)
    room = far.room("club")
    chat = Chat(desktop.person(), home.account("alice"))
    chat.join(room, Password="sesame")
    bob = world.person("bob")
    (bob.home / "secret").write_text("sesame\n")
    with (bob.home / "secret").open() as secret:
        bot = Bot(bob, home.account("bob"), "--room", room, "--room-password-fd", 0, stdin=secret)
    chat.challenge_occupant("bob")
    board = Board(chat.person)
    far.kill()
    far.start()

    # Our click bounces. The bot, which waits for it, finds out by asking.
    board.click(0)
    chat.wait_line("The room was lost.")
    chat.row("club", "Joined")
    bot.program.wait_until(lambda: bot.program.output.count("In the room") == 2, "its return", 90)
    board.wait_open(0)
