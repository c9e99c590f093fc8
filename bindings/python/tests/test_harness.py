import asyncio
import subprocess
import sys

import pytest
from support import ROOT

from tuiharness import (
    AgentTransport,
    Harness,
    HarnessManager,
    HttpHarnessTransport,
    TransportError,
    ValidationError,
)

REPL = {"command": sys.executable, "prompt": ">>> $", "env": {"PYTHON_BASIC_REPL": "1"}}


def texts(snapshot):
    return [message["parts"][0]["text"] for message in snapshot.messages]


def at_rest(snapshot):
    return snapshot.status in ("ready", "error")


async def converse(transport, **options):
    with Harness(transport, **options) as thread:
        thread.send_message("print('go'); __import__('time').sleep(999)")
        assert thread.get_state().status == "submitted"
        await thread.wait_for(lambda snapshot: texts(snapshot)[-1] == "go")
        thread.send_message("6 * 7")
        thread.stop()
        assert texts(await thread.wait_for(at_rest))[-2:] == ["6 * 7", "42"]
        thread.add_tool_result("call", 1)
        assert "no use for" in (await thread.wait_for(lambda snapshot: snapshot.error)).error["message"]
    with Harness(transport, resume=True, **options) as again:
        assert len((await again.wait_for(lambda snapshot: snapshot.messages)).messages) == 4


def test_a_repl_of_this_process_is_a_thread(tui):
    asyncio.run(converse(AgentTransport(tui.launch_agent(**REPL))))


def test_the_daemon_is_reached_on_its_socket(tmp_path, monkeypatch):
    monkeypatch.setenv("TUIHARNESS_STATE_DIR", str(tmp_path))
    monkeypatch.setenv("TUIHARNESS_TOKEN", "secret")
    monkeypatch.setenv("PYTHON_BASIC_REPL", "1")
    cli, url = ROOT / "build/tuiharness", "http://localhost/v1/threads/assistant-transport"

    async def headers():
        return {"Authorization": "Bearer secret"}

    transport = HttpHarnessTransport(
        url, resume_api=url, protocol="assistant-transport", headers=headers, socket=tmp_path / "daemon.sock"
    )
    try:
        subprocess.run([cli, "thread", "open", "--id=py", "--prompt=>>> $", sys.executable], check=True)
        asyncio.run(converse(transport, id="py"))
    finally:
        subprocess.run([cli, "daemon", "stop"], check=True)


def test_a_users_transport_gets_batches_and_its_errors_surface_and_clear():
    batches, events = [], []

    class Flaky:
        async def run(self, *, thread_id, commands, state):
            batches.append([command["type"] for command in commands])
            yield {"title": f"{thread_id} after {state.get('title')}"}
            if len(batches) == 1:
                raise OSError("broken")

    async def main():
        options = {"transport": Flaky(), "on_error": events.append, "on_finish": lambda: events.append("ok")}
        with HarnessManager(lambda _: options) as manager:
            manager.subscribe(lambda: events.append(list(manager.harnesses)))
            thread = manager.get_or_create("t")
            assert manager.get_or_create("t") is thread
            thread.send_message("a", behavior="steer")
            thread.resume("interrupt", True)
            assert (await thread.wait_for(at_rest)).error == {"message": "broken"}
            with pytest.raises(ValidationError):
                thread.send_command({})
            thread.send_now("q")
            thread.cancel_queued("q")
            assert thread.get_state().error is None
            await thread.wait_for(
                lambda snapshot: at_rest(snapshot) and snapshot.title == "t after t after None"
            )
            thread.reconnect()
            await thread.wait_for(lambda snapshot: snapshot.error)

    asyncio.run(main())
    assert batches == [["send-message", "resume"], ["send-now", "cancel-queued"]]
    assert list(map(str, events)) == ["['t']", "broken", "ok", "the transport cannot resume", "[]"]


def test_a_backend_that_cannot_be_reached_is_a_transport_error(tmp_path):
    transport = HttpHarnessTransport("http://localhost/", socket=tmp_path / "absent")

    async def main():
        with pytest.raises(TransportError, match="cannot reach"):
            await anext(transport.run(thread_id="t", commands=[], state={}))

    asyncio.run(main())


def test_a_state_that_grows_too_large_fails_its_request():
    class Growing:
        async def run(self, **_):
            for short_by in (2 << 20, 400, 0):
                yield {"title": "x" * ((16 << 20) - short_by)}

    async def main():
        with Harness(Growing()) as thread:
            thread.send_message("a")
            return await thread.wait_for(lambda snapshot: snapshot.status == "error")

    snapshot = asyncio.run(main())
    assert "larger than" in snapshot.error["message"]
    assert len(snapshot.title) == 14 << 20
