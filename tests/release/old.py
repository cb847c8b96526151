"""Works the windows of the releases.

The harness's drivers follow today's windows, so nothing here may use them.
"""

import re

from harness import wait_for
from harness.chat import start_logged_in

CHALLENGE = "Challenge to MineField"


class OldBoard:
    """A MineField window, played as a screen reader would."""

    def __init__(self, scope, title=re.compile("^MineField with ")):
        self.window = scope.find("frame", title)
        field = self.window.find("panel", "Field")
        self.cells = field.children
        self._panels = field.parent.children[:2]

    @property
    def score(self):
        return tuple(int(re.search(r": (\d+) of ", panel.name)[1]) for panel in self._panels)

    @property
    def my_turn(self):
        """0.1.0 has "You" as a panel's caption, and 0.2.0 as its name."""
        return any(panel.name.endswith(", on turn") for panel in self._panels
                   if panel.description == "You" or panel.name.startswith("You: "))

    def wait_turn(self):
        wait_for(lambda: self.my_turn, "the turn")

    def click(self):
        self.wait_turn()
        cell = next(cell for cell in self.cells if ", closed" in cell.name)
        cell.do_action()
        wait_for(lambda: not re.search(", (closed|being opened)", cell.name), "the cell")

    def pass_turn(self):
        """Leaves the opponent on turn, if they do not move by themselves."""
        while self.my_turn:
            self.click()

    def play(self, clicks):
        """Leaves the player on turn, so that the field stays as it is. Gives the open cells."""
        for _ in range(clicks):
            self.click()
        self.wait_turn()
        return self.open_cells()

    def open_cells(self):
        return {index for index, cell in enumerate(self.cells)
                if re.search("nearby|found by", cell.name)}

    def resign(self, scope):
        self.window.find("push button", "Resign").click()
        scope.find("alert").find("push button", "Resign").click()


class OldChat:
    """A parlour-chat that logs in."""

    def __init__(self, person, account, *arguments, **options):
        self.program = start_logged_in(person, "parlour-chat", account, *arguments, **options)

    def row(self, name, state):
        return self.program.find("list item", name,
                                 where=lambda row: row.description.startswith(state))

    def choose(self, name, state, label):
        self.row(name, state).right_click()
        self.program.find("menu item", label).click()

    def challenge(self, name):
        self.choose(name, "Online", CHALLENGE)
        return OldBoard(self.program)

    def challenge_occupant(self, room, nick):
        self.row(room, "Joined").click()
        self.program.find("list box", "Occupants").find("list item", nick).right_click()
        self.program.find("menu item", CHALLENGE).click()
        return OldBoard(self.program)

    def challenge_absent(self, name, button):
        """Challenges a contact who is offline, and presses a button of the challenge's window."""
        self.choose(name, "Offline", CHALLENGE)
        window = self.program.find("frame", "MineField Challenge")
        window.find("push button", button).click()
        return window

    def watch(self, players):
        """From the room's window, which is open."""
        self.program.find("list box", "Playing").find("list item", players).click()
        return OldBoard(self.program, re.compile(f"^{players}"))


def write_settings(person, *lines):
    path = person.home / ".config/parlour/settings.ini"
    path.parent.mkdir(parents=True)
    path.write_text("\n".join(["[parlour]", "version=1", "[settings]", *lines, ""]))


def quit(program):
    program.find(re.compile("frame|dialog")).close_window()
    assert program.wait() == 0


def cell_names(scope, board):
    return [cell.name for cell in scope.find(None, board).children]


def shuffled_pieces(scope):
    wait_for(lambda: "belongs at" in "".join(cell_names(scope, "Puzzle board")), "the shuffle")
    return scope.find(None, "Puzzle board").children


def solve_two_by_two(scope):
    """Gives the number of moves."""
    pieces, places = shuffled_pieces(scope), ["A1", "B1", "A2", "B2"]
    homes = [places.index(re.findall(r"\b[AB][12]\b", piece.name)[-1]) for piece in pieces]
    moves = 0
    for index in range(len(homes)):
        while (other := homes[index]) != index:
            homes[index], homes[other] = homes[other], other
            pieces[index].do_action()
            pieces[other].do_action()
            moves += 1
    return moves
