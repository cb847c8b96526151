"""Shortcuts on other keyboard layouts. Keys are pressed by their X11 numbers, so by their place."""

import re

from harness import wait_for

CONTROL, SHIFT, ALT = 37, 50, 64
PLACES = {key: first + index
          for first, row in ((10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"),
                             (52, "zxcvbnm,"))
          for index, key in enumerate(row)}


def press(desktop, layout, *chords):
    desktop.tool("setxkbmap", layout)
    desktop.key(*["+".join(str(PLACES.get(key, key)) for key in chord) for chord in chords])


def test_digits_and_letters_in_mastermind(desktop):
    program = desktop.person().start("parlour", "mastermind", "--daily")
    program.find(None, "Mastermind board").activate_window()
    press(desktop, "be", "6")
    program.find(None, "Guess 1, peg 1: blue square")
    press(desktop, "lt", "7", (SHIFT, "8"))
    program.find(None, "Guess 1, peg 2: purple diamond")
    program.find(None, "Guess 1, peg 3: pink moon")
    desktop.key("Up")
    press(desktop, "gr", "h")
    program.find(None, "Guess 1, peg 3: pink moon, held")
    press(desktop, "ua", (CONTROL, "h"))
    program.find("statusbar", re.compile("^Hint: "))
    press(desktop, "gr", (CONTROL, "n"))
    program.find("alert", "Start a new game?").activate_window()
    press(desktop, "gr", (ALT, "n"))
    program.find("statusbar", "Guess 1 of 15").activate_window()
    press(desktop, "gr", (CONTROL, "q"))
    assert program.wait() == 0


def test_cell_names_and_punctuation_in_minefield(desktop):
    program = desktop.person().start("parlour", "minefield")
    cell = program.find(None, re.compile("^P12, "))
    cell.activate_window()
    press(desktop, "ua", "p")
    program.find(None, re.compile(r"^P\d+, "), where=lambda each: "focused" in each.states)
    press(desktop, "lt", "1", "2")
    wait_for(lambda: "focused" in cell.states, "the cursor on P12")
    press(desktop, "ua", (CONTROL, ","))
    program.find(None, "Settings")
