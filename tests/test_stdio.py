"""The protocol of `tuiharness stdio`, as a binding for another language would speak it."""

import json
import signal
import subprocess

import pytest
from support import PATIENT, ROOT, is_alive

COMMAND = [ROOT / "build/tuiharness", "stdio"]
FOR_EVER = {"text": "never", "timeout_ms": 3_600_000}


class Client:
    def __init__(self, process):
        self.process = process

    def write(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def send(self, **message):
        self.write(json.dumps(message).encode())

    def next(self):
        return json.loads(self.process.stdout.readline())

    def call(self, method, params, **message):
        self.send(id=0, method=method, params=params, **message)
        return self.next()


@pytest.fixture
def client():
    command = [*COMMAND, "--handles-after=100"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Client(process)


def test_replies_come_as_calls_end_and_a_call_can_be_cancelled(client):
    target = {"session": client.call("spawn", {"command": "cat"})["result"]["session"]}
    client.send(id=1, method="wait", params=target | FOR_EVER)
    client.send(id=1, method="info")
    assert "still in progress" in client.next()["error"]["message"]
    client.send(cancel=99)
    client.send(id=2, method="send", params=target | {"text": "hi"})
    assert client.next()["id"] == 2
    client.send(cancel=1)
    reply = client.next()
    assert (reply["id"], reply["error"]["code"]) == (1, "CANCELLED")


@pytest.mark.parametrize(
    ("line", "call_id", "code", "words"),
    [
        (b"hello", None, "VALIDATION_ERROR", "not valid JSON"),
        (b"[1]", None, "VALIDATION_ERROR", "object"),
        (b'{"method":"info"}', None, "VALIDATION_ERROR", "id"),
        (b'{"id":"a","method":"info"}', None, "VALIDATION_ERROR", "id"),
        (b'{"id":7,"method":"inf"}', 7, "VALIDATION_ERROR", "info"),
        (b'{"id":7,"method":"info","param":{}}', 7, "VALIDATION_ERROR", "params"),
        (b'{"id":7,"method":"info","cwd":1}', 7, "VALIDATION_ERROR", "cwd"),
        (b'{"id":7,"method":"\xff"}', 7, "VALIDATION_ERROR", "UTF-8"),
        pytest.param(
            b'{"id":7,"method":"' + b"x" * (17 << 20) + b'"}', 7, "LIMIT_EXCEEDED", "larger", id="overlong"
        ),
    ],
)
def test_a_bad_line_is_refused_and_the_next_is_served(client, line, call_id, code, words):
    client.write(line)
    reply = client.next()
    assert (reply.get("id"), reply["error"]["code"]) == (call_id, code)
    assert words in reply["error"]["message"] + reply["error"]["suggestion"]
    client.write(b"\r")
    assert client.call("info", None)["ok"]


def test_the_handles_below_the_first_belong_to_others(client):
    assert client.call("spawn", {"command": "cat"})["result"]["session"] == 101
    assert client.call("open_group", {})["result"]["group"] == 101
    assert client.call("read", {"session": 1})["error"]["code"] == "FORKED"
    assert client.call("close_all", {"group": 1})["error"]["code"] == "FORKED"
    assert subprocess.run([*COMMAND, "--handles-after=-1"], capture_output=True).returncode == 2


def test_the_end_of_the_input_cancels_calls_and_closes_sessions(client):
    spawned = client.call("spawn", {"command": "cat"})["result"]
    client.send(id=1, method="wait", params={"session": spawned["session"]} | FOR_EVER)
    client.process.stdin.close()
    assert client.next()["error"]["code"] == "CANCELLED"
    assert client.process.wait(PATIENT) == 0
    assert not is_alive(spawned["pid"])


def test_only_sigterm_ends_the_server(client):
    pid = client.call("spawn", {"command": "cat"})["result"]["pid"]
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
        client.process.send_signal(number)
        assert len(client.call("list", {})["result"]["sessions"]) == 1
    client.process.terminate()
    assert client.process.wait(PATIENT) == 0
    assert not is_alive(pid)


def test_a_caller_that_stops_reading_does_not_cut_the_clean_up_short(client):
    pid = client.call("spawn", {"command": "cat"})["result"]["pid"]
    client.process.stdout.close()
    client.send(id=1, method="info")
    client.process.stdin.close()
    assert client.process.wait(PATIENT) == 0
    assert not is_alive(pid)
