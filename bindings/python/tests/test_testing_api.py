import asyncio
import inspect
import re

import pytest
from support import MENU

import tuiharness
from tuiharness import Region, aio, blocking, expect, options


def test_locators_are_lazy_and_strict(echoing):
    term = echoing(r"\033[?1003;1006h")
    word = term.get_by_text(re.compile("o.e"))
    assert word.count() == 0
    term.type("one one ")
    assert [match.col for match in word.all()] == [6, 10]
    assert word.filter(region=Region(col=8)).match().col == word.last.match().col == 10
    with pytest.raises(AssertionError, match="must have one match, but has 2"):
        word.click()
    word.first.hover()
    word.nth(1).click(button="right")
    expect(term).to_show("^[[<35;8;1M^[[<2;12;1M")
    expect(word).to_be_shown()
    expect(word).not_to_have_count(1)
    with pytest.raises(tuiharness.ExpectationError, match="not to be shown"):
        expect(word).not_to_be_shown(timeout=0)


def test_pictures_and_recordings(echoing, tmp_path):
    term = echoing()
    term.start_recording(tmp_path / "run.cast", input=True)
    term.mark("before")
    term.type("hunter2", secret=True)
    term.stop_recording()
    assert term.screenshot().text == "ready hunter2\n"
    assert term.screenshot(tmp_path / "a.png").data == (tmp_path / "a.png").read_bytes()
    assert tuiharness.replay(tmp_path / "run.cast").screen.text == "ready *******"
    animation = tuiharness.animate(tmp_path / "run.cast", tmp_path / "run.gif", speed=1e6, max_idle=0.7)
    assert (animation.frames, animation.duration) == (1, 0.7)
    early = tuiharness.replay(tmp_path / "run.cast", marker="before", format="svg")
    assert (early.screen.text, early.markers[0][0]) == ("ready", "before")
    assert ">ready</text>" in early.screenshot.text


@pytest.mark.parametrize("name", ["Terminal", "Agent", "Locator", "TerminalAssertions", "LocatorAssertions"])
def test_the_asyncio_api_has_the_same_methods_and_signatures(name):
    def signatures(module):
        functions = inspect.getmembers(getattr(module, name), inspect.isfunction)
        return {member: str(inspect.signature(f)) for member, f in functions if not member.startswith("_")}

    assert signatures(aio) == signatures(blocking)
    assert all(signature.startswith("(self") for signature in signatures(blocking).values())


def test_a_result_may_have_fields_that_this_version_does_not_know(echoing):
    term = echoing()
    read = tuiharness.call("read", {"session": term.session, "styles": True})
    newer = read | {"new": 1, "cursor": read["cursor"] | {"shape": "bar"}}
    assert tuiharness.Screen.from_json(newer) == term.screen(styles=True)


def test_spawn_options_and_dialogs_have_all_of_the_tables_fields(spawn):
    assert "name" in options.SpawnOptions.__annotations__
    term = spawn("cat", name="named")
    assert tuiharness.call("find", {"name": "named"})["session"] == term.session
    dialog = {"kind": "permission", "text": "", "options": [], "tool": {"toolName": "Bash"}}
    assert tuiharness.Dialog.from_json(dialog).tool == {"toolName": "Bash"}


def test_asyncio(tui):
    async def main():
        async with await tui.spawn_async(MENU) as term:
            abandoned = asyncio.create_task(term.wait_for("never", timeout=3600))
            selected = asyncio.create_task(
                expect(term.get_by_style(reverse=True)).to_contain_text("Green tea")
            )
            await term.wait_for("Espresso")
            await term.press("Down", "Down")
            await selected
            abandoned.cancel()
            with pytest.raises(asyncio.CancelledError):
                await abandoned
            return await term.screen()

    assert "> Green tea" in asyncio.run(main())
