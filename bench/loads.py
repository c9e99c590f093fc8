"""Repeatable terminal output of four kinds, for a 120x40 screen."""

import random
from collections.abc import Callable
from pathlib import Path

COLS = 120
ROWS = 40
BAR_COLUMN = 86

HIDE_CURSOR = "\x1b[?25l"
SHOW_CURSOR = "\x1b[?25h"
CURSOR_HOME = "\x1b[H"
ERASE_TO_RIGHT = "\x1b[K"

WORDS = ["fetch", "parse", "index", "commit", "retry", "upload", "socket", "closed", "schema", "took", "ok"]
WIDE_WORDS = ["端末の出力", "검색 결과", "编译完成", "📦", "✨🔥", "nai\u0308ve", "設定ファイル", "v2"]


def _sentence(rng: random.Random, words: list[str] = WORDS) -> list[str]:
    return rng.choices(words, k=rng.randint(4, 12))


def _painted(rng: random.Random, text: str) -> str:
    """Gives text a named colour, a bold one, one of the 256, or an RGB one."""
    red, green, blue = rng.randbytes(3)
    colour = rng.choice([f"3{red % 8}", f"1;3{red % 8}", f"38;5;{red}", f"38;2;{red};{green};{blue}"])
    return f"\x1b[{colour}m{text}\x1b[0m"


def _plain(rng: random.Random) -> str:
    seconds = rng.random() * 1e5
    message = " ".join(_sentence(rng))
    return f"[{seconds:12.6f}] service: {message}\r\n"


def _coloured(rng: random.Random) -> str:
    return " ".join(_painted(rng, word) for word in _sentence(rng)) + "\r\n"


def _full_screen(rng: random.Random) -> str:
    """Redraws a dashboard: a title bar, and then a number, a label and a bar on each row."""
    parts = [HIDE_CURSOR, CURSOR_HOME, f"\x1b[44m{'dashboard':^{COLS}}\x1b[m"]
    for row in range(2, ROWS + 1):
        label = " ".join(_sentence(rng)[:7])
        bar = "▇" * rng.randrange(32)
        number = _painted(rng, str(rng.getrandbits(16)))
        parts.append(f"\x1b[{row}H┃{number} {label}{ERASE_TO_RIGHT}")
        parts.append(f"\x1b[{BAR_COLUMN}G\x1b[36m{bar}\x1b[m\x1b[{COLS}G┃")
    parts.append(SHOW_CURSOR)
    return "".join(parts)


def _wide(rng: random.Random) -> str:
    return " ".join(_sentence(rng, WIDE_WORDS)) + "\r\n"


KINDS: dict[str, Callable[[random.Random], str]] = {
    "plain": _plain,
    "coloured": _coloured,
    "full-screen": _full_screen,
    "wide": _wide,
}


def write(kind: str, megabytes: int, folder: Path) -> Path:
    """Writes a file of at least that size, with the same bytes every time, and returns its path."""
    path = folder / f"{kind}.bin"
    rng = random.Random(0)
    with path.open("wb") as file:
        while file.tell() < megabytes * 1_000_000:
            file.write(KINDS[kind](rng).encode())
    return path
