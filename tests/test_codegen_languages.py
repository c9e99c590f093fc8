"""Every kind of step does the same in each language. The tests of core/codegen/script write the files."""

import json
import shutil

import generated
import pytest
from support import ROOT

DATA = ROOT / "core/codegen/script/testdata"
HOSTILE = "-a \"b\" 'c' \\n $(d) `e` ${f} */ é日本😀 “g” \t\x01\u2028\\"


def click(button, row, col):
    return f"\033[<{button};{col + 1};{row + 1}M\033[<{button};{col + 1};{row + 1}m"


@pytest.mark.parametrize("ending", generated.ENDINGS)
def test_every_step(tmp_path, ending):
    test = tmp_path / f"every_step{ending}"
    shutil.copy(DATA / f"{test.name}.golden", test)
    shutil.copy(DATA / "listener.py", tmp_path)
    (tmp_path / "work dir").mkdir()

    generated.lint(test)
    done = generated.run(test, FIRST_SECRET="-s $1", SECOND_SECRET="s'2")

    assert done.returncode == 0, done.stdout
    args, variable, received, size = json.loads((tmp_path / "work dir/received.json").read_text())
    assert (args, variable, size) == ([HOSTILE, "~/x", "", "done", "two\nlines\n"], HOSTILE, [70, 12])
    # Whether submit pastes is not the script's business.
    assert received.replace("\033[200~", "").replace("\033[201~", "") == "".join(
        [
            HOSTILE + "long " * 30 + "one\rtwo\r--help\r-s $1" + "\x7f" * 5 + "s'2\r",
            "\033[B-\x01" + "\033[A" * 5 + '\033[99~\\xff"$',
            click(0, 1, 2) + click(26, 1, 2) * 2 + click(0, 5, 6) + click(1, 2, 8),
            "\033[<0;3;2M\033[<32;4;2M\033[<0;4;2m" + "\033[<65;5;4M" * 2 + "\x04",
        ]
    )
