"""Echoes each key at once, and prints "done N." after the delay that its argument names."""

import asyncio
import itertools
import os
import socket
import sys
import time
import tty
from collections.abc import Callable


def say(text: str) -> None:
    os.write(1, text.encode())


def blocking(delay: Callable[[], object]) -> None:
    say("ready\r\n")
    for count in itertools.count(1):
        os.read(0, 1)
        say(f"key {count} ")
        delay()
        say(f"done {count}.\r\n")


def sleep_twice(seconds: float) -> None:
    time.sleep(seconds)
    time.sleep(seconds)


def ask_server() -> None:
    with socket.create_connection(("127.0.0.1", int(sys.argv[2]))) as server:
        server.sendall(b"?")
        server.recv(1)


async def event_loop(has_ticker: bool) -> None:
    loop = asyncio.get_running_loop()
    counts = itertools.count(1)

    def on_key() -> None:
        os.read(0, 1)
        count = next(counts)
        say(f"key {count} ")
        loop.call_later(0.15, say, f"done {count}.\r\n")

    loop.add_reader(0, on_key)
    say("ready\r\n")
    while True:
        await asyncio.sleep(0.03 if has_ticker else 3600)


PROGRAMS: dict[str, Callable[[], None]] = {
    "at-once": lambda: blocking(lambda: None),
    "50+50": lambda: blocking(lambda: sleep_twice(0.05)),
    "150+150": lambda: blocking(lambda: sleep_twice(0.15)),
    "request": lambda: blocking(ask_server),
    "asyncio": lambda: asyncio.run(event_loop(has_ticker=False)),
    "asyncio-ticker": lambda: asyncio.run(event_loop(has_ticker=True)),
}
tty.setraw(0)
PROGRAMS[sys.argv[1]]()
