"""A safe that crashes when five keys open it. It hints at none of them, and a wrong one starts over.

A list, a field and a clock are there to distract a search.
"""

import curses
import sys
import time

CODE = [ord("k"), ord("7"), curses.KEY_LEFT, ord("Z"), ord("m")]


def draw(window, lines):
    rows, cols = window.getmaxyx()
    window.erase()
    for row, text in enumerate(lines[:rows]):
        window.addnstr(row, 0, text, cols - 1)


def write_note(window):
    note = ""
    while True:
        draw(window, ["Note (Enter ends it)", note])
        key = window.getch()
        if key == ord("\n"):
            return
        if ord(" ") <= key <= ord("~"):
            note += chr(key)


def safe(window):
    correct = current = 0
    while True:
        shelves = [f"{'>' if shelf == current else ' '} Shelf {shelf}" for shelf in range(3)]
        draw(window, [time.strftime("%T"), f"Lock: {'*' * correct}", *shelves, "n note  q quit"])
        key = window.getch()
        correct = correct + 1 if key == CODE[correct] else 0
        current = (current + {curses.KEY_DOWN: 1, curses.KEY_UP: -1}.get(key, 0)) % len(shelves)
        if correct == len(CODE):
            if sys.argv[-1] == "crash":
                raise RuntimeError("the safe is empty")
            correct = 0
        if key == ord("n"):
            write_note(window)
        if key == ord("q"):
            return


curses.wrapper(safe)
