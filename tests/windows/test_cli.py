"""The CLI, its daemon and its MCP server on Windows."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from processes import ending, kill

CLI = shutil.which("tuiharness")


def run(*args):
    done = subprocess.run([CLI, *args], capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def state(monkeypatch, tmp_path):
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    for name in list(os.environ):
        if name.endswith(("_STATE_DIR", "_SOCKET", "_ADDR", "XDG_STATE_HOME")):
            monkeypatch.delenv(name)
    yield tmp_path / "tuiharness"
    subprocess.run([CLI, "daemon", "stop"], capture_output=True, timeout=120)


def test_commands_share_a_daemon(state):
    run("create", "cmd", "/d")
    assert json.loads(run("exec", "--json", "--timeout", "60s", "echo one&echo two"))["output"] == "one\ntwo"
    run("type", "exit 4")
    run("press", "Enter")
    assert json.loads(run("wait", "--exit", "--timeout", "60s", "--json"))["screen"]["exit"]["code"] == 4
    assert (state / "daemon.log").exists()


def test_stopping_ends_the_programs_and_keeps_their_screens():
    pid = json.loads(run("create", "--json", "--name", "kept", "cmd", "/d"))["pid"]
    run("exec", "--timeout", "60s", "echo remembered")
    with ending(pid):
        run("daemon", "stop")
    assert "\nremembered" in run("show", "-s", "kept")


def test_a_killed_daemon_leaves_nothing_and_is_replaced():
    pid = json.loads(run("create", "--json", "cmd", "/d"))["pid"]
    daemon = json.loads(run("ping", "--json"))["pid"]
    with ending(pid), ending(daemon):
        kill(daemon)
    run("create", "cmd", "/d")
    assert json.loads(run("ping", "--json"))["pid"] != daemon


def test_attach(tui):
    run("create", "cmd", "/d")
    person = tui.spawn([CLI, "attach"], cols=120)
    person.wait_for(f"{Path.cwd().name}>")
    person.submit("echo typed")
    run("wait", "--timeout", "60s", "\ntyped")
    person.press("Ctrl+]")
    assert person.wait_for_exit().code == 0


def test_doctor_finds_nothing_wrong():
    done = subprocess.run([CLI, "doctor"], capture_output=True, encoding="utf-8", timeout=120)
    report = done.stdout + done.stderr
    statuses = {name: status for status, name, *_ in map(str.split, report.splitlines())}
    failed = {name for name, status in statuses.items() if status == "failed"}
    # Wine's console has no arrow keys for a program that reads bytes, and no resize.
    assert failed == ({"keys", "resize"} if os.environ.get("TUIHARNESS_WINE") else set()), report
    assert statuses["orphan"] == "ok"


@pytest.mark.parametrize("flags", [[], ["--daemon"]])
def test_mcp_runs_the_default_shell(flags):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([CLI, "mcp", *flags], **pipes) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        def request(method, **params):
            send(id=params.get("name", method), method=method, params=params)
            return json.loads(server.stdout.readline())["result"]

        def tool(name, **arguments):
            result = request("tools/call", name=name, arguments=arguments)
            assert not result.get("isError"), result
            return json.loads(result["content"][0]["text"])

        client = {"name": "test", "version": "1"}
        request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        send(method="notifications/initialized")
        launched = tool("tui_launch")
        executed = tool("tui_exec", sessionId=launched["sessionId"], input="echo %OS%")
        assert executed["output"] == "Windows_NT"
        with ending(launched["pid"]):
            server.stdin.close()
