"""MineField's windows, used as a player uses them.

A `scope` is a person, a program or a desktop. The programs must speak English.

    Invitation(bob).accept()
    boards = Board(alice), Board(bob)
    play_out(*boards)
    assert boards[0].rows() == boards[1].rows()
"""

import math
import re

from throwaway import wait_for

SIDE = 16
DUEL = re.compile(r"^MineField with ")
PRACTICE = "MineField"
WATCH = re.compile(r"^(?!Review: ).* against ")
REVIEW = re.compile(r"^Review: ")

PANEL = re.compile(r"^(.*): (\d+) of \d+(?:, (on turn|winner))?$")
NUMBERS = "no one two three four five six seven eight".split()
CLICK_LOG = re.compile(r"click pressed=(\d+) drawn=(\d+)")


def cell_name(cell, side=SIDE):
    return f"{chr(ord('A') + cell % side)}{cell // side + 1}"


def click_times(output):
    """Milliseconds from each press to its result on the screen, with G_MESSAGES_DEBUG=parlour."""
    return [(int(drawn) - int(pressed)) / 1000 for pressed, drawn in CLICK_LOG.findall(output)]


def write_settings(person, **values):
    """For a person whose programs have not started yet: write_settings(bob, player_name="B")."""
    path = person.home / ".config/parlour/settings.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [f"{key.replace('_', '-')}={value}" for key, value in values.items()]
    path.write_text("\n".join(["[parlour]", "version=1", "[settings]", *lines, ""]))


def words(pattern):
    return re.compile(pattern, re.IGNORECASE)


class Window:
    """Waits for a window with this title."""

    def __init__(self, scope, title):
        self.scope = scope
        self.window = scope.find("frame", title)
        self.desktop = self.window.bus.desktop

    def press(self, label):
        self.window.find("push button", label).click()

    def wait_text(self, pattern, **options):
        """Waits for a label or the status line to match, in any case, and gives its text."""
        roles = re.compile(r"^(label|status ?bar)$")
        return self.window.find(roles, words(pattern), **options).name

    def wait_spoken(self, pattern):
        """Waits until this is the last thing that a screen reader was told to say."""
        return self.window.find("notification", words(pattern)).name

    @property
    def is_urgent(self):
        hints = self.desktop.tool("xprop", "-id", self.desktop.window_id(self.window), "WM_HINTS")
        return "urgency hint bit is set" in hints

    def answer(self, label):
        """Answers the question that this window has asked."""
        self.scope.find("alert").find("push button", label).click()
        self.scope.wait_gone("alert")

    def wait_closed(self):
        wait_for(lambda: not self.window.showing, "the window to close")

    def close(self):
        self.window.close_window()
        self.wait_closed()


class Waiting(Window):
    def __init__(self, scope):
        super().__init__(scope, "MineField Challenge")

    def cancel(self):
        self.press("Cancel")
        self.wait_closed()


class Invitation(Window):
    """The window that all invitations share. `sender` is a pattern for the challenger's name."""

    def __init__(self, scope):
        super().__init__(scope, "MineField Invitations")

    def card(self, sender=""):
        return self.window.find("grouping", words(sender),
                                where=lambda card: card.peek("push button", "Accept"))

    def accept(self, sender=""):
        self.card(sender).find("push button", "Accept").click()

    def decline(self, sender=""):
        self.card(sender).find("push button", "Decline").click()


class RoomWindow(Window):
    """Its lists are Waiting, Free, Playing, Results, Tonight and Tournament."""

    def __init__(self, scope):
        super().__init__(scope, "Games in the Room")

    def row(self, section, title=""):
        return self.window.find("list box", section).find("list item", words(title))

    def watch(self, players=""):
        self.row("Playing", players).click()
        return Board(self.scope, WATCH)

    def table(self, section):
        """(rank, points, nick) for each row."""
        rows = self.window.find("list box", section).children
        return [(*row.description.split("; ")[:2], row.name) for row in rows]


class Board(Window):
    """A duel; or with another title, practice, watching or review. Cells count from 0, by rows."""

    def __init__(self, scope, title=DUEL):
        super().__init__(scope, title)
        self.field = self.window.find("panel", "Field")
        self.cells = self.field.children
        self.panels = self.field.parent.children[:2]
        self.status_line = self.window.find(re.compile(r"^status ?bar$"))
        self.window_id = self.desktop.window_id(self.window, titled=True)

    def _panels(self):
        return [PANEL.match(panel.name) for panel in self.panels]

    def _side_that_is(self, state):
        return next((side for side, panel in enumerate(self._panels()) if panel[3] == state), None)

    @property
    def side(self):
        return math.isqrt(len(self.cells))

    @property
    def title(self):
        """As the task bar shows it."""
        return self.desktop.tool("xdotool", "getwindowname", self.window_id).strip()

    @property
    def result(self):
        """What the banner over the field says."""
        return self.window.find("image", re.compile("^(Victory|Result)$")).description

    @property
    def status(self):
        return self.status_line.name

    @property
    def names(self):
        """The player's own is the caption under "You", and in practice there is none."""
        return tuple(panel.description.partition("\n")[0] if found[1] == "You" else found[1]
                     for panel, found in zip(self.panels, self._panels()))

    @property
    def score(self):
        return tuple(int(panel[2]) for panel in self._panels())

    @property
    def me(self):
        """0 for the first player, 1 for the second."""
        return [panel.name.startswith("You: ") for panel in self.panels].index(True)

    @property
    def winner(self):
        return self._side_that_is("winner")

    @property
    def my_turn(self):
        return self.panels[self.me].name.endswith(", on turn")

    @property
    def over(self):
        # Twice, since the turn may pass between the reading of one panel and the other.
        return all(self._side_that_is("on turn") is None for _ in range(2))

    def is_closed(self, cell):
        return re.search(r", (closed|being opened|mine that nobody found)", self.cells[cell].name)

    def first_closed(self, start=0):
        return next(cell for cell in range(start, len(self.cells)) if self.is_closed(cell))

    def rows(self):
        """As `parlour replay --text` prints them."""
        names = self.names

        def symbol(cell):
            content = cell.name.partition(", ")[2]
            if content == "mine found by you":
                return "AB"[self.me]
            if content.startswith("mine found by "):
                return "AB"[names.index(content.removeprefix("mine found by "))]
            return str(NUMBERS.index(content.split()[0])) if content.endswith("nearby") else "."
        text = "".join(map(symbol, self.cells))
        return [text[start:start + self.side] for start in range(0, len(text), self.side)]

    def click(self, cell):
        """A real click, with no wait for its result."""
        self.desktop.tool("xdotool", "windowactivate", "--sync", self.window_id,
                          "mousemove", *self.cells[cell].point(), "click", "--delay", 1, 1)

    def wait_open(self, cell):
        wait_for(lambda: not self.is_closed(cell), f"{cell_name(cell, self.side)} to open")

    def wait_turn(self):
        wait_for(lambda: self.my_turn, "the turn")

    def wait_over(self):
        wait_for(lambda: self.over, "the end of the game")

    def play(self, cell=None):
        """Waits for the turn, opens this cell or the first closed one, and gives that cell."""
        self.wait_turn()
        cell = self.first_closed() if cell is None else cell
        assert self.is_closed(cell), f"{cell_name(cell, self.side)} is open already"
        self.click(cell)
        self.wait_open(cell)
        return cell

    def pass_turn(self):
        """Plays until the opponent is on turn, and gives the last cell."""
        cell = self.play()
        while self.my_turn:
            cell = self.play()
        return cell

    def resign(self):
        self.press("Resign")
        self.answer("Resign")
        self.wait_over()


def play_out(*boards, clicks=SIDE * SIDE):
    """Plays to the end, or for so many clicks, in both players' windows or in one against a bot."""
    cell = 0
    for _ in range(clicks):
        wait_for(lambda: any(board.my_turn or board.over for board in boards), "a turn")
        mover = next((board for board in boards if board.my_turn), None)
        if not mover:
            for board in boards:
                board.wait_over()
            return
        cell = mover.play(mover.first_closed(cell))
        for board in boards:
            board.wait_open(cell)
