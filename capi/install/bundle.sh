#!/bin/sh
# Builds what a wheel or an npm package carries into the given directory. If the library needs glibc, this prints
# the oldest version that it runs on.
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."

missing=
command -v "${GO:-go}" >/dev/null || missing="$missing, Go 1.26 or later (https://go.dev/dl)"
command -v make >/dev/null || missing="$missing, GNU make"
compiler=${CC:-cc}
command -v "${compiler%% *}" >/dev/null || command -v gcc >/dev/null || missing="$missing, a C compiler"
if [ -n "$missing" ]; then
    echo "Building tuiharness from source needs what is not on PATH: ${missing#, }. A wheel or a packed tarball needs none of that." >&2
    exit 1
fi

rm -rf build/bundle # it may be from another compiler
make --silent all build/bundle/THIRD-PARTY-NOTICES BUILD=build/bundle GO_LDFLAGS='-s -w' >&2
rm -f build/bundle/tuiharness.lib # only a linker reads it
cp build/bundle/* "$out"
if [ -f "$out/libtuiharness.so" ]; then
    grep -aoE 'GLIBC_[0-9]+\.[0-9]+' "$out/libtuiharness.so" | cut -d _ -f 2 | sort -t . -k 1,1n -k 2,2n | tail -n 1
fi
