"""Runs the archives of `make dist-all` on glibc 2.17, and in an emulated arm64 machine."""

import shutil
import subprocess
from pathlib import Path

import pytest
from installing import ROOT, built, run

SYSTEMS = ROOT / "build/systems"
PROGRAMS = {"api-test": ROOT / "capi/test/api_test.c", "settling": ROOT / "tests/install/settling.c"}
ZIG = [ROOT / "build/venv/bin/python", "-m", "ziglang"]

# The first process of the emulated machine. Its checks print to the serial console.
INIT = """\
#!/bin/busybox sh
export PATH=/usr/bin:/bin:/busybox HOME=/root CI=true
/bin/busybox mkdir /busybox
/bin/busybox --install -s /busybox
ln -s /bin/bash /bin/sh
ln -s vim.basic /usr/bin/vim
mount -t proc proc /proc
mount -t devtmpfs dev /dev
mkdir /dev/pts
mount -t devpts devpts /dev/pts
cd /work
echo "machine: $(uname -m)"
for check in ./api-test ./settling "prefix/bin/tuiharness doctor"; do
    $check
    echo "$check: status $?"
done
poweroff -f
"""

pytestmark = pytest.mark.timeout(1500)


def prepare(folder, machine, seen_as):
    """Fills a folder with the archive, glibc 2.17, and C programs that load both from the path seen_as."""
    (folder / "prefix").mkdir(parents=True)
    run("tar", "-xzf", built(f"*-linux-{machine}.tar.gz"), "--strip-components=1", "-C", folder / "prefix")
    shutil.copytree(SYSTEMS / f"glibc/{machine}-conda-linux-gnu/sysroot/lib64", folder / "glibc")
    (folder / "examples/apps").mkdir(parents=True)
    shutil.copy(ROOT / "examples/apps/menu.py", folder / "examples/apps")
    for name, source in PROGRAMS.items():
        flags = ["-target", f"{machine}-linux-gnu.2.17", "-O2", f"-I{folder}/prefix/include"]
        run(*ZIG, "cc", *flags, "-o", folder / name, source, f"-L{folder}/prefix/lib", "-ltuiharness")
        # Unlike a RUNPATH, an RPATH also holds for the libraries that the library needs.
        paths = ["--force-rpath", "--set-rpath", f"{seen_as}/glibc:{seen_as}/prefix/lib"]
        run("patchelf", "--set-interpreter", f"{seen_as}/glibc/ld-2.17.so", *paths, folder / name)


def test_glibc_2_17(tmp_path):
    prepare(tmp_path, "x86_64", seen_as=tmp_path)
    loaded = run("./api-test", LD_TRACE_LOADED_OBJECTS="1")
    assert f"libc.so.6 => {tmp_path}/glibc/" in loaded
    assert "=> /lib" not in loaded
    assert "0 failed, 0 skipped" in run("./api-test", CI="true")
    assert run("./settling") == "settling: 5 fresh reads"


def test_arm64(tmp_path):
    """qemu-user would not do: there /proc describes the emulator, and not the program."""
    root = tmp_path / "root"
    shutil.copytree(SYSTEMS / "arm64", root, symlinks=True)
    prepare(root / "work", "aarch64", seen_as="/work")
    (root / "init").write_text(INIT)
    (root / "init").chmod(0o755)
    pack = "find . | cpio --create --format=newc --owner=0:0 --quiet > ../initramfs"
    subprocess.run(pack, shell=True, cwd=root, check=True)

    machine = ["-machine", "virt", "-cpu", "cortex-a72", "-smp", "2", "-m", "2048", "-nic", "none"]
    boot = [
        "-kernel",
        SYSTEMS / "kernel",
        "-initrd",
        "initramfs",
        "-append",
        "console=ttyAMA0 quiet panic=-1",
    ]
    output = ["-display", "none", "-serial", "file:console", "-no-reboot"]
    run("timeout", "1200", "qemu-system-aarch64", *machine, *boot, *output)

    console = Path("console").read_text()
    print(console)
    assert "machine: aarch64" in console
    assert "0 failed, 0 skipped" in console
    assert "settling: 5 fresh reads" in console
    assert "doctor: status 0" in console
