"""Reads the packages of `make dist-all`, most of which cannot run here."""

import email
import hashlib
import json
import re
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import PurePosixPath

import lief
import pytest
from installing import DECLARED, DIST, VERSION, built


@dataclass
class Platform:
    name: str
    wheel_tag: str
    npm_name: str
    machine: str
    library: str | None
    keeper: str | None = "tuiharness-keeper"
    command: str = "tuiharness"

    @property
    def system(self):
        return self.name.partition("-")[0]

    @property
    def binaries(self):
        return {name for name in (self.library, self.keeper, self.command) if name}


LINUX = [
    Platform("linux-x86_64", "manylinux_2_17_x86_64", "linux-x64", "X86_64", "libtuiharness.so"),
    Platform("linux-aarch64", "manylinux_2_17_aarch64", "linux-arm64", "ARM64", "libtuiharness.so"),
]
MUSL = [
    Platform("linux-x86_64-musl", "musllinux_1_1_x86_64", "linux-x64-musl", "X86_64", None, None),
    Platform("linux-aarch64-musl", "musllinux_1_1_aarch64", "linux-arm64-musl", "ARM64", None, None),
]
MACOS = [
    Platform("darwin-arm64", "macosx_12_0_arm64", "darwin-arm64", "ARM64", "libtuiharness.dylib"),
    Platform("darwin-x86_64", "macosx_12_0_x86_64", "darwin-x64", "X86_64", "libtuiharness.dylib"),
]
WINDOWS = Platform(
    "windows-x86_64", "win_amd64", "win32-x64", "X86_64", "tuiharness.dll", None, "tuiharness.exe"
)
ALL = [*LINUX, *MUSL, *MACOS, WINDOWS]
NOTICES = "THIRD-PARTY-NOTICES"


def on(platforms):
    return pytest.mark.parametrize("platform", platforms, ids=lambda platform: platform.name)


@dataclass
class File:
    data: bytes
    is_executable: bool


def read(package):
    """Returns the files of a package by their paths."""
    if package.suffix in (".zip", ".whl"):
        with zipfile.ZipFile(package) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            return {
                entry.filename: File(archive.read(entry), bool(entry.external_attr >> 16 & 0o001))
                for entry in entries
            }
    with tarfile.open(package) as archive:
        return {
            entry.name: File(archive.extractfile(entry).read(), bool(entry.mode & 0o001))
            for entry in archive
            if entry.isfile()
        }


def by_name(files):
    return {PurePosixPath(path).name: file for path, file in files.items()}


def wheel(platform):
    return read(built(f"tuiharness-{VERSION}-py3-none-{platform.wheel_tag}.whl"))


def npm_package(platform):
    return read(built(f"tuiharness-{VERSION}-{platform.name}.npm.tar.gz"))


def archive(platform):
    folder = f"tuiharness-{VERSION}-{platform.name}"
    files = read(built(f"{folder}.zip" if platform is WINDOWS else f"{folder}.tar.gz"))
    return {str(PurePosixPath(path).relative_to(folder)): file for path, file in files.items()}


def binaries(platform):
    """Parses the archive's binaries. Another test shows that the other packages hold the same ones."""
    files = by_name(archive(platform))
    return {name: lief.parse(files[name].data) for name in platform.binaries}


def test_the_checksums_cover_every_file():
    files = [path for path in sorted(DIST.iterdir()) if path.name != "SHA256SUMS"]
    sums = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}" for path in files]
    assert (DIST / "SHA256SUMS").read_text().splitlines() == sums
    for_all_platforms = {
        "install.sh",
        "tuiharness.rb",
        f"tuiharness-{VERSION}.tar.gz",
        f"tuiharness-{VERSION}.tgz",
    }
    assert for_all_platforms < {path.name for path in files}
    assert len(files) == 3 * len(ALL) + len(for_all_platforms)


@on(ALL)
def test_each_package_holds_the_same_binaries_and_licences(platform):
    packages = [by_name(package(platform)) for package in (archive, wheel, npm_package)]
    for name in [*platform.binaries, NOTICES]:
        assert len({package[name].data for package in packages}) == 1, name
    for name in platform.binaries - {platform.library}:
        assert all(package[name].is_executable for package in packages), name


@on(ALL)
def test_the_licences_cover_what_is_compiled_in(platform):
    files = by_name(archive(platform))
    licensed = set(re.findall(r"^==== (\S+): ", files[NOTICES].data.decode(), re.MULTILINE))
    for name in platform.binaries - {platform.keeper}:
        # Go lists a binary's modules in it, as "go version -m" prints them.
        modules = {module.decode() for module in re.findall(rb"\ndep\t([^\t]+)\tv", files[name].data)}
        assert "golang.org/x/sys" in modules
        assert {"Go", *modules} <= licensed
    if platform.library:
        assert ("mingw-w64" if platform is WINDOWS else "Zig") in licensed


@on(ALL)
def test_the_wheel(platform):
    files = wheel(platform)
    metadata = email.message_from_bytes(files[f"tuiharness-{VERSION}.dist-info/WHEEL"].data)
    assert metadata.get_all("Tag") == [f"py3-none-{platform.wheel_tag}"]
    assert metadata["Root-Is-Purelib"] == "false"
    in_lib = {PurePosixPath(path).name for path in files if path.startswith("tuiharness/lib/")}
    assert in_lib == {NOTICES, *platform.binaries} - {platform.command}
    assert f"tuiharness-{VERSION}.data/scripts/{platform.command}" in files
    assert {"tuiharness/__init__.py", "tuiharness/py.typed"} < files.keys()


@on(ALL)
def test_the_npm_package(platform):
    files = by_name(npm_package(platform))
    assert files.keys() == {"package.json", NOTICES, *platform.binaries}
    manifest = json.loads(files["package.json"].data)
    system, cpu = platform.npm_name.split("-")[:2]
    assert (manifest["name"], manifest["version"]) == (f"tuiharness-{platform.npm_name}", VERSION)
    assert (manifest["os"], manifest["cpu"]) == ([system], [cpu])
    assert manifest.get("libc") == (
        ["glibc"] if platform in LINUX else ["musl"] if platform in MUSL else None
    )


def test_the_main_npm_package_has_no_binary_and_runs_no_script():
    files = read(built("*.tgz"))
    assert {PurePosixPath(path).suffix for path in files} == {".js", ".mjs", ".ts", ".mts", ".json", ".md"}
    manifest = json.loads(files["package/package.json"].data)
    assert not manifest.keys() & {"os", "cpu", "libc", "scripts"}
    assert manifest["optionalDependencies"] == {
        f"tuiharness-{platform.npm_name}": f"file:tuiharness-{VERSION}-{platform.name}.npm.tar.gz"
        for platform in ALL
    }


@on(ALL)
def test_the_archive(platform):
    expected = {f"bin/{platform.command}", f"share/doc/tuiharness/{NOTICES}"}
    if platform.library:
        expected |= {
            "include/tuiharness.h",
            "lib/pkgconfig/tuiharness.pc",
            "lib/cmake/tuiharness/tuiharness-config.cmake",
            "lib/cmake/tuiharness/tuiharness-config-version.cmake",
        }
    if platform is WINDOWS:
        expected |= {"bin/tuiharness.dll", "lib/tuiharness.lib"}
    elif platform.library:
        expected |= {f"lib/{platform.library}", "libexec/tuiharness/tuiharness-keeper"}
    files = archive(platform)
    assert files.keys() == expected
    if platform.library:
        assert f'{platform.library}"' in files["lib/cmake/tuiharness/tuiharness-config.cmake"].data.decode()


@on(ALL)
def test_the_format_and_the_architecture(platform):
    expected = {"linux": "ELF", "darwin": "MACHO", "windows": "PE"}[platform.system]
    for binary in binaries(platform).values():
        assert (binary.format.name, binary.abstract.header.architecture.name) == (expected, platform.machine)


@on([*LINUX, *MUSL])
def test_the_command_for_linux_is_static(platform):
    command = binaries(platform)[platform.command]
    assert (command.has_interpreter, list(command.libraries)) == (False, [])


@on(LINUX)
def test_the_library_for_linux(platform):
    library = binaries(platform)[platform.library]
    assert sorted(symbol.name for symbol in library.dynamic_symbols if symbol.exported) == DECLARED
    assert library[lief.ELF.DynamicEntry.TAG.SONAME].name == "libtuiharness.so"
    assert lief.ELF.DynamicEntryFlags.FLAG.NODELETE in library[lief.ELF.DynamicEntry.TAG.FLAGS_1].flags


@on(LINUX)
@pytest.mark.parametrize("name", ["libtuiharness.so", "tuiharness-keeper"])
def test_glibc_2_17_is_enough(platform, name):
    binary = binaries(platform)[name]
    # PEP 599 allows these in a wheel for glibc 2.17, besides the loader.
    others = {needed for needed in binary.libraries if not needed.startswith("ld-linux-")}
    assert others <= {"libc.so.6", "libdl.so.2", "libpthread.so.0", "libresolv.so.2"}
    versions = [
        tuple(map(int, version.name.removeprefix("GLIBC_").split(".")))
        for requirement in binary.symbols_version_requirement
        for version in requirement.get_auxiliary_symbols()
    ]
    assert max(versions) <= (2, 17)
    # The linker leaves a function that glibc 2.17 lacks without a version.
    imported = [symbol for symbol in binary.dynamic_symbols if symbol.imported]
    required = [symbol for symbol in imported if symbol.binding.name != "WEAK"]
    assert required
    assert [symbol.name for symbol in required if not symbol.symbol_version.has_auxiliary_version] == []


@on(MACOS)
def test_the_binaries_for_macos(platform):
    parsed = binaries(platform)
    for binary in parsed.values():
        assert list(binary.build_version.minos) == [12, 0, 0]
        loaded = [library.name for library in binary.libraries if library.command.name != "ID_DYLIB"]
        assert all(path.startswith(("/usr/lib/", "/System/Library/Frameworks/")) for path in loaded)
        # Apple's processors run no code without a signature.
        assert binary.has_code_signature or platform.machine != "ARM64"

    library = parsed[platform.library]
    assert library[lief.MachO.LoadCommand.TYPE.ID_DYLIB].name == "@rpath/libtuiharness.dylib"
    exported = [symbol.name.removeprefix("_") for symbol in library.exported_symbols]
    assert sorted(name for name in exported if name.startswith("tuih_")) == DECLARED
    # Each import must name its library, or a missing one would show only on a Mac.
    assert [binding.symbol.name for binding in library.bindings if not binding.has_library] == []


def test_the_binaries_for_windows():
    parsed = binaries(WINDOWS)
    exported = [function.name for function in parsed["tuiharness.dll"].exported_functions]
    assert sorted(name for name in exported if name.startswith("tuih_")) == DECLARED
    assert parsed["tuiharness.dll"].get_export().name == "tuiharness.dll"
    for binary in parsed.values():
        # No DLL of MinGW's is needed.
        assert {name.lower() for name in binary.libraries} <= {"kernel32.dll", "msvcrt.dll"}
    import_library = archive(WINDOWS)["lib/tuiharness.lib"].data
    assert all(name.encode() in import_library for name in ["tuiharness.dll", *DECLARED])
