import shutil

import pytest

pytest.register_assert_rewrite("installing")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TUIHARNESS_STATE_DIR", str(tmp_path / "state"))
    for name in ("TUIHARNESS_LIBRARY", "TUIHARNESS_KEEPER", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def without_compilers(tmp_path, monkeypatch):
    programs = tmp_path / "path"
    programs.mkdir()
    for_git = ("git", "git-upload-pack", "basename", "sed", "uname", "tr")
    for name in ("sh", "env", "cat", "mkdir", "dirname", "vim", "node", "npm", *for_git):
        (programs / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(programs))
