"""Works the windows of the last release. Unlike the harness's drivers, these never change."""

import re

from harness import wait_for


class OldBoard:
    """A MineField window, played as a screen reader would."""

    def __init__(self, scope, title=re.compile("^MineField with ")):
        self.window = scope.find("frame", title)
        field = self.window.find("panel", "Field")
        self.cells = field.children
        self._own = next(panel for panel in field.parent.children[:2] if panel.description == "You")

    def wait_turn(self):
        wait_for(lambda: self._own.name.endswith(", on turn"), "the turn")

    def play(self, clicks):
        """Leaves the player on turn, so that the field stays as it is. Gives the open cells."""
        for _ in range(clicks):
            self.wait_turn()
            cell = next(cell for cell in self.cells if ", closed" in cell.name)
            cell.do_action()
            wait_for(lambda: not re.search(", (closed|being opened)", cell.name), "the cell")
        self.wait_turn()
        return self.open_cells()

    def open_cells(self):
        return {index for index, cell in enumerate(self.cells)
                if re.search("nearby|found by", cell.name)}

    def resign(self, scope):
        self.window.find("push button", "Resign").click()
        scope.find("alert").find("push button", "Resign").click()


def challenge(chat, name):
    chat.find("list item", name, where=lambda row: row.description.startswith("Online")
              ).right_click()
    chat.find("menu item", "Challenge to MineField").click()
    return OldBoard(chat)


def watch_last_duel(chat, room):
    """Gives the players of each duel that the room lists, and the cells of the one watched."""
    chat.find("list item", room, where=lambda row: row.description.startswith("Joined")
              ).right_click()
    chat.find("menu item", "Watch a MineField Duel").click()
    rows = chat.find("frame", "Duels in the Room").find("list item").parent.children
    listed = [re.match(r"\w+ against \w+", row.name)[0] for row in rows]
    rows[-1].click()
    return listed, chat.find("frame", re.compile(" against ")).find("panel", "Field").children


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
