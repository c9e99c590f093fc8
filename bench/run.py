"""Runs the benchmarks of docs/internals/benchmarks.md, and prints a Markdown table for each.

suites.py says what is measured. jobs.py starts a contender in a process of its own, worker.py and worker.mjs
run there, and drivers.py and drivers.mjs give every contender the same interface.
"""

import argparse
from pathlib import Path

from suites import SUITES, Options


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs the benchmarks of docs/internals/benchmarks.md.")
    parser.add_argument("suites", nargs="*", default=list(SUITES), help=", ".join(SUITES))
    parser.add_argument("--rounds", type=int, default=5, help="each figure is the median of so many rounds")
    parser.add_argument("--only", action="append", help="only the contenders with this in their names")
    parser.add_argument("--loads", type=Path, help="a folder of .bin files for the emulators")
    arguments = parser.parse_args()
    for name in arguments.suites:
        if name not in SUITES:
            parser.error(f"unknown suite {name!r}; use one of {', '.join(SUITES)}")

    options = Options(rounds=arguments.rounds, only=arguments.only or [], loads=arguments.loads)
    for name in arguments.suites:
        SUITES[name](options)


if __name__ == "__main__":
    main()
