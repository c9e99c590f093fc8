import asyncio
import shlex
import shutil
import sys
import urllib.request
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from support import ROOT, need

import tuiharness
from tuiharness import AgentError, aio, check_auth

STAND_IN = Path(__file__).with_name("login_stand_in.py")
CLI = ROOT / "build/tuiharness"
CODE = "one-time/c0de"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    (tmp_path / "e2e.toml").write_text(f"""
        default = "stand-in"
        [agents.stand-in]
        command = '{sys.executable}'
        prompt = ">"
        config_dir = "login"
        config_env = "STAND_IN_HOME"
        status_args = ['{STAND_IN}', "status"]
        login_args = ['{STAND_IN}', "login"]
    """)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.delenv("BROWSER", raising=False)
    yield
    assert list((tmp_path / "tmp").glob("tuiharness-*")) == []


def redirect(url, base=None, **changes):
    query = {name: values[0] for name, values in parse_qs(urlsplit(url).query).items()}
    return f"{base or query['redirect_uri']}?{urlencode({'code': CODE, 'state': query['state']} | changes)}"


def test_a_callback_logs_in_once():
    assert check_auth() == tuiharness.Auth(False, "Not logged in")
    assert check_auth(login=True, browser=redirect)
    assert check_auth(login=True, browser=pytest.fail)


def test_a_browser_may_follow_the_redirect_itself():
    async def browser(url):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(redirect(url)).close()

    assert asyncio.run(aio.check_auth(login=True, browser=browser))


def test_the_example_command_consents_in_chromium(spawn):
    need("chromium")
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    browser = shlex.join(["node", str(ROOT / "examples/agents/consent.mjs"), offline])
    term = spawn(
        [CLI, "agent", "login", "--browser", browser],
        env={"CHROMIUM": shutil.which("chromium"), "TMPDIR": None},
    )
    assert (term.wait_for_exit().code, term.screen().text) == (0, "logged in")
    assert check_auth()


def test_without_a_browser_a_person_logs_in_at_the_terminal(spawn):
    assert spawn([CLI, "agent", "check-auth"]).wait_for_exit().code == 1
    term = spawn([CLI, "agent", "login"])
    term.wait_for("Paste the code:")
    term.submit(CODE)
    assert term.wait_for_exit().code == 0
    assert spawn([CLI, "agent", "check-auth"]).wait_for_exit().code == 0


@pytest.mark.parametrize(
    ("browser", "message"),
    [
        (lambda url: redirect(url, state="another"), "state is not this login's"),
        (
            lambda url: redirect(url, base="http://login.invalid/callback"),
            "does not lead to the login's listener",
        ),
        (lambda url: redirect(url, base=url.partition("?")[0]), "does not lead to the login's listener"),
        (lambda url: redirect(url, code=CODE + "-stale"), r"refused \*\*\*, with access_token=\*\*\*"),
        (
            ["sh", "-c", f"echo 'failed at /callback?code={CODE}'; exit 3"],
            r"(?s)exited with code 3.*code=\*\*\*",
        ),
    ],
)
def test_a_bad_redirect_fails_without_showing_the_code(browser, message):
    with pytest.raises(AgentError, match=message) as failure:
        check_auth(login=True, browser=browser)
    assert "c0de" not in f"{failure.value} {failure.value.context}"
    assert not check_auth()


def test_a_callback_that_raises_ends_the_login():
    with pytest.raises(ZeroDivisionError):
        check_auth(login=True, browser=lambda _: 1 / 0)


def test_a_login_needs_a_directory_to_stay_in():
    with pytest.raises(tuiharness.ValidationError, match="needs a config_dir"):
        check_auth(login=True, browser=redirect, profile={"config_dir": ""})
