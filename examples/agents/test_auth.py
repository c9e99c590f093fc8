"""The real agents' logins, as far as the URL that they open. No account is involved."""

from urllib.parse import parse_qs, urlsplit

import pytest

import tuiharness


def test_a_new_config_directory_is_logged_out(name, request):
    assert not tuiharness.check_auth(name, search_from=request.path.parent)


def test_claude_takes_a_key_for_a_login(request):
    env = {"ANTHROPIC_API_KEY": "sk-ant-" + "fake" * 10}
    assert tuiharness.check_auth("claude", search_from=request.path.parent, env=env)


def test_an_api_key_raises_no_dialog(tui):
    env = {"ANTHROPIC_API_KEY": "sk-ant-" + "fake" * 10, "ANTHROPIC_AUTH_TOKEN": None}
    assert tui.launch_agent("claude", script={"hello": "Hi"}, env=env).ask("hello").reply == "Hi"


def test_the_login_url_is_captured(name, request, tmp_path):
    queries = []

    def browser(url):
        queries.append(parse_qs(urlsplit(url).query))
        return queries[0]["redirect_uri"][0] + "?code=unused&state=another"

    with pytest.raises(tuiharness.AgentError, match="state is not this login's"):
        tuiharness.check_auth(
            name, login=True, browser=browser, config_dir=tmp_path, search_from=request.path.parent
        )
    [query] = queries
    assert query["state"]
    assert query["code_challenge"]
    assert urlsplit(query["redirect_uri"][0]).hostname in ("localhost", "127.0.0.1")
