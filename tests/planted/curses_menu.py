"""A sound menu in curses. Its argument names one fault to plant, for the tests of audit and explore."""

import curses
import os
import signal
import subprocess
import sys
import threading
import time

FAULT = sys.argv[-1]
ITEMS = ["Espresso", "Flat white", "Green tea", "Hot chocolate"]


def draw(window, current):
    rows, cols = window.getmaxyx()
    window.erase()
    if FAULT == "flicker":
        window.refresh()
        time.sleep(0.03)
    for row, text in enumerate(["Choose a drink", *ITEMS, "Press q to quit"]):
        style = curses.A_REVERSE if row == current + 1 else curses.color_pair(row == 0)
        if FAULT == "resize":
            window.addstr(row, 0, text, style)
        elif row < rows:
            window.addnstr(row, 0, text, cols - 1, style)
    window.refresh()


def order(window, item):
    if item != "Green tea":
        return
    if FAULT == "crash":
        os.abort()
    if FAULT == "hang":
        threading.Event().wait()
    if FAULT == "deaf":
        curses.raw()
        while window.getch():
            pass
    if FAULT == "forbidden":
        window.addstr(0, 0, "Traceback: no tea")
        window.getch()


def menu(window):
    curses.curs_set(0)
    curses.use_default_colors()
    has_colour = FAULT == "no_color" or not os.environ.get("NO_COLOR")
    colour = curses.COLOR_BLACK if FAULT == "contrast" else curses.COLOR_RED
    curses.init_pair(1, colour if has_colour else -1, -1)
    window.nodelay(FAULT == "idle")
    current = 0
    key = None
    while key != ord("q"):
        if key != curses.KEY_RESIZE or FAULT != "redraw":
            draw(window, current)
        key = window.getch()
        if key == ord("\n"):
            order(window, ITEMS[current])
        current = (current + {curses.KEY_DOWN: 1, curses.KEY_UP: -1}.get(key, 0)) % len(ITEMS)
    if FAULT == "exit":
        os._exit(0)


signal.signal(signal.SIGINT, lambda *_: os._exit(1) if FAULT == "interrupt" else sys.exit(130))
signal.signal(signal.SIGTERM, lambda *_: os._exit(1) if FAULT == "terminate" else sys.exit(143))
if FAULT == "suspend":
    signal.signal(signal.SIGTSTP, lambda *_: os.kill(os.getpid(), signal.SIGSTOP))
if FAULT == "hangup":
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
if FAULT == "survivor":
    subprocess.Popen(["sleep", "600"], start_new_session=True)
curses.wrapper(menu)
