import asyncio
import re

import pytest
from support import MENU

import tuiharness
from tuiharness import Region, aio, blocking, expect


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
    early = tuiharness.replay(tmp_path / "run.cast", marker="before", format="svg")
    assert (early.screen.text, early.markers[0][0]) == ("ready", "before")
    assert ">ready</text>" in early.screenshot.text


@pytest.mark.parametrize("name", ["Terminal", "Agent", "Locator", "TerminalAssertions", "LocatorAssertions"])
def test_the_asyncio_api_has_the_same_methods(name):
    def public(module):
        return {member for member in dir(getattr(module, name)) if not member.startswith("_")}

    assert public(aio) == public(blocking)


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
