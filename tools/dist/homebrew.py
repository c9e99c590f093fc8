"""A Homebrew formula that installs the binary archives."""

from pathlib import Path

from .archives import sha256
from .targets import VERSION, Target

SYSTEM_BLOCKS = {"darwin": "on_macos", "linux": "on_linux"}
CPU_BLOCKS = {"arm64": "on_arm", "amd64": "on_intel"}
FORMULA = """\
class Tuiharness < Formula
  desc "Test and automate terminal programs"
  homepage "{url}"
  version "{version}"

{sources}
  def install
    prefix.install Dir["*"]
  end

  test do
    system bin/"tuiharness", "doctor"
  end
end
"""


def system_block(goos: str, targets: list[Target], url: str, out: Path) -> str:
    lines = [f"  {SYSTEM_BLOCKS[goos]} do"]
    for target in targets:
        if target.goos != goos or target.libc == "musl":
            continue
        archive = out / f"{target.archive_name}.tar.gz"
        lines += [
            f"    {CPU_BLOCKS[target.goarch]} do",
            f'      url "{url}/{archive.name}"',
            f'      sha256 "{sha256(archive)}"',
            "    end",
        ]
    return "\n".join([*lines, "  end", ""])


def write_formula(targets: list[Target], url: str, out: Path) -> None:
    """The address must be percent-encoded, so that it has no quote, backslash or # for Ruby to act on."""
    sources = "\n".join(system_block(goos, targets, url, out) for goos in SYSTEM_BLOCKS)
    (out / "tuiharness.rb").write_text(FORMULA.format(url=url, version=VERSION, sources=sources))
