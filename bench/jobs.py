"""Starts contenders in processes of their own, and measures those processes from outside."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from drivers import DRIVERS as PYTHON_DRIVERS
from procfs import read_kilobytes

BENCH = Path(__file__).resolve().parent
_scratch = tempfile.TemporaryDirectory(prefix="tuiharness-bench-")
SCRATCH = Path(_scratch.name)

# A job is what a worker is told, as JSON. Every job has these keys, and its kind may need others:
#   kind    the function of worker.py or worker.mjs to run
#   driver  the contender
#   argv    the program to start
#   ready   the text which shows that the program has started
Job = dict[str, Any]


@contextlib.contextmanager
def worker(job: Job) -> Iterator[subprocess.Popen[str]]:
    """Starts a job in its contender's language, and ends whatever is left of it afterwards."""
    if job["driver"] in PYTHON_DRIVERS:
        command = [sys.executable, f"{BENCH}/worker.py"]
    else:
        command = ["node", "--expose-gc", f"{BENCH}/worker.mjs"]
    command.append(json.dumps(job))
    env = {"PATH": os.environ["PATH"], "HOME": str(SCRATCH), "LANG": "C.UTF-8", "TERM": "xterm-256color"}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=env, cwd=SCRATCH, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
            _stop_tmux_server(process.pid)


def _tmux_server(worker_pid: int) -> int | None:
    """Returns the id of the tmux server that a worker has started, if it has."""
    socket = SCRATCH / f"tmux-{worker_pid}"
    if not socket.exists():
        return None
    answer = subprocess.run(["tmux", "-S", socket, "display", "-p", "#{pid}"], capture_output=True)
    pid = answer.stdout.strip()
    return int(pid) if pid else None


def _stop_tmux_server(worker_pid: int) -> None:
    server = _tmux_server(worker_pid)
    if server:
        with contextlib.suppress(ProcessLookupError):
            os.kill(server, signal.SIGTERM)


def run(job: Job, limit: float = 600) -> Any:
    """Returns the job's result, or None if it takes more than `limit` seconds."""
    with worker(job) as process:
        try:
            output, _ = process.communicate(timeout=limit)
        except subprocess.TimeoutExpired:
            return None
    return json.loads(output)


@dataclass
class Usage:
    """What a process holds at one moment, and the CPU time that it has used so far."""

    kilobytes: int
    threads: int
    cpu_ms: float


def _usage(pid: int) -> Usage:
    kilobytes = read_kilobytes(f"/proc/{pid}/smaps_rollup", "Rss")
    threads = list(Path(f"/proc/{pid}/task").iterdir())
    # The first field of schedstat is the nanoseconds for which a thread has run.
    cpu_ns = sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads)
    return Usage(kilobytes=kilobytes, threads=len(threads), cpu_ms=cpu_ns / 1e6)


def _keepers(host: int) -> list[int]:
    found = subprocess.run(["pgrep", "-P", str(host), "-f", "^tuiharness-keeper"], capture_output=True)
    return [int(pid) for pid in found.stdout.split()]


@dataclass
class IdleCost:
    """What each further idle session costs. For tmux, the host is its server."""

    host_kilobytes: float
    host_threads: float
    keeper_kilobytes: float
    # total_cpu_ms is what the host uses in one second, for all its sessions together.
    total_cpu_ms: float


def idle_cost(job: Job) -> IdleCost:
    """Runs a job of the kind "hold", which pauses with one session open and again with many."""
    with worker(job) as process:
        assert process.stdin
        assert process.stdout
        _expect_pause(process.stdout.readline())
        host = _tmux_server(process.pid) or process.pid
        with_one = _usage(host)

        process.stdin.write("\n")
        process.stdin.flush()
        _expect_pause(process.stdout.readline())
        time.sleep(1)  # The host finishes the work of opening the sessions.
        with_many = _usage(host)
        time.sleep(1)
        a_second_later = _usage(host)
        keepers = [read_kilobytes(f"/proc/{pid}/smaps_rollup", "Private_Dirty") for pid in _keepers(host)]
        process.communicate("\n")
    return IdleCost(
        host_kilobytes=(with_many.kilobytes - with_one.kilobytes) / job["count"],
        host_threads=(with_many.threads - with_one.threads) / job["count"],
        keeper_kilobytes=mean(keepers) if keepers else 0,
        total_cpu_ms=max(0, a_second_later.cpu_ms - with_many.cpu_ms),
    )


def _expect_pause(line: str) -> None:
    if line != "measure\n":
        raise RuntimeError(f"the worker should have paused to be measured, but printed {line!r}")


@contextlib.contextmanager
def cpu_load(hogs: int) -> Iterator[None]:
    """Keeps so many processes spinning. They stop by themselves if the benchmark is killed."""
    spin = ["sh", "-c", "while kill -0 $PPID; do :; done"]
    # Each has its own session, or the scheduler's autogrouping would shield the programs from it.
    processes = [subprocess.Popen(spin, start_new_session=True) for _ in range(hogs)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()
