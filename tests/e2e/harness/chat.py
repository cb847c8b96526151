"""Drivers for parlour-chat and parlour-bot.

    alice, bob = prosody.contacts("alice", "bob")
    bot = Bot(world.person("bob"), bob, "--games", 1)
    chat = Chat(desktop.person("alice"), alice)
    chat.challenge("bob")
    ...  # the duel's windows are found through chat.person
    a, b = bot.wait_scores()[0]

A contact's row is named after the part of the address before the @, and so is a room's.
"""

import os
import re

from throwaway import wait_for

CHALLENGE = "Challenge to MineField"
ROOM_WINDOW = "Games in the Room"


def start_logged_in(person, program, account, *arguments, password=None, **options):
    """Starts parlour-chat or parlour-bot with all that it needs to log in, and does not wait."""
    reader, writer = os.pipe()
    with os.fdopen(writer, "w") as pipe:
        pipe.write(f"{password or account.password}\n")
    with os.fdopen(reader):
        return person.start(
            program, "--account", account.jid, "--server", f"{account.host}:{account.port}",
            "--ca-file", account.ca_file, "--password-fd", reader, *arguments,
            pass_fds=[reader], **options)


class Bot:
    """A parlour-bot that is online, and in its --room if it has one. By default it never pauses."""

    def __init__(self, person, account, *arguments, pace=0, **options):
        self.person, self.account = person, account
        self.program = start_logged_in(person, "parlour-bot", account, "--pace", pace, *arguments,
                                       **options)
        self.address = self.program.wait_output(r"^Online as (\S+)$")[1]
        if "--room" in arguments:
            self.program.wait_output(r"^In the room ")

    @property
    def scores(self):
        """(A's points, B's points) for each game that has ended."""
        found = re.findall(r"^A (\d+) B (\d+)\b", self.program.output, re.MULTILINE)
        return [(int(a), int(b)) for a, b in found]

    def wait_scores(self, count=1, timeout=120):
        self.program.wait_until(lambda: len(self.scores) >= count, f"{count} results", timeout)
        return self.scores

    @property
    def table(self):
        """(rank, points, nick) for each line of a tournament's table."""
        return re.findall(r"^(\d+) ([\d.]+) (.+)\n", self.program.output, re.MULTILINE)

    def wait_table(self, players, timeout=300):
        self.program.wait_until(lambda: len(self.table) >= players, "the table", timeout)
        return self.table


class Chat:
    """A parlour-chat that is online. Pass `program` for one that has been started otherwise."""

    def __init__(self, person, account, *arguments, program=None, **options):
        self.person, self.account = person, account
        self.program = program or start_logged_in(person, "parlour-chat", account, *arguments,
                                                  **options)
        self.window = self.program.find("frame", "Parlour Chat")

    def row(self, name, state=None):
        """Waits for a row of the sidebar, in a state such as "Online", "Offline" or "Joined"."""
        return self.window.find("list box", "Contacts and rooms").find(
            "list item", name, where=lambda row: row.description.startswith(state or ""))

    def occupants(self):
        """The list of the room that is on show."""
        return self.window.find("list box", "Occupants")

    def occupant(self, nick):
        return self.occupants().find("list item", nick)

    def menu_item(self, label):
        """An entry of the menu that is open."""
        return self.program.find("menu item", label)

    def choose(self, row, label):
        """Right-clicks a row, and clicks an entry of its menu."""
        row.right_click()
        self.menu_item(label).click()

    def challenge(self, name):
        self.choose(self.row(name, "Online"), CHALLENGE)

    def challenge_occupant(self, nick):
        self.choose(self.occupant(nick), CHALLENGE)

    def challenge_room(self, name):
        self.choose(self.row(name, "Joined"), "Challenge the Room to MineField")

    def watch_room(self, name):
        self.choose(self.row(name, "Joined"), ROOM_WINDOW)

    def menu(self, button, label):
        """Chooses from a menu button, as in menu("Games", "Mastermind")."""
        self.window.find("toggle button", button).click()
        self.menu_item(label).click()

    def fill_form(self, title, button, **fields):
        dialog = self.program.find("dialog", title)
        for name, text in fields.items():
            dialog.find(re.compile("text"), name).fill(text)
        dialog.find("push button", button).click()

    def ask_to_join(self, room, **fields):
        """Takes Nickname and Password."""
        self.window.key("ctrl+j")
        self.fill_form("Join Room", "Join", Room=room, **fields)

    def join(self, room, **fields):
        """Joins a room, and leaves it on show. Starting with "--room" is quicker."""
        self.ask_to_join(room, **fields)
        self.row(room.partition("@")[0], "Joined")

    def change_nick(self, room_name, nick):
        self.choose(self.row(room_name, "Joined"), "Change Nickname…")
        self.fill_form("Change Nickname", "Change", Nickname=nick)

    def leave(self, room_name):
        self.choose(self.row(room_name), "Leave Room")

    def open(self, name):
        """Shows the conversation with a contact or a room."""
        self.row(name).click()
        wait_for(lambda: "selected" in self.row(name).states, f"the conversation with {name}")

    def say(self, text):
        """Types into the conversation that is on show."""
        self.window.find("text", "Message").fill(text)
        self.person.desktop.key("Return")

    @property
    def transcript(self):
        """The text of the conversation that is on show."""
        return self.window.find("text", "Messages").text

    def wait_line(self, text):
        try:
            self.program.wait_until(lambda: text in self.transcript, f"the line {text!r}")
        except TimeoutError as error:
            raise TimeoutError(f"{error} in:\n{self.transcript}") from None
