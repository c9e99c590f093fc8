#!/bin/sh
# Builds what a wheel or an npm package carries into the given directory, and prints the oldest glibc that it runs on.
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."

missing=
command -v "${GO:-go}" >/dev/null || missing="$missing, Go 1.26 or later (https://go.dev/dl)"
command -v make >/dev/null || missing="$missing, GNU make"
compiler=${CC:-cc}
command -v "${compiler%% *}" >/dev/null || missing="$missing, a C compiler"
if [ -n "$missing" ]; then
    echo "Building tuiharness from source needs what is not on PATH: ${missing#, }. A wheel or a packed tarball needs none of that." >&2
    exit 1
fi

rm -rf build/bundle # it may be from another compiler
make --silent all build/bundle/THIRD-PARTY-NOTICES BUILD=build/bundle GO_LDFLAGS='-s -w' >&2
cp build/bundle/* "$out"
grep -aoE 'GLIBC_[0-9]+\.[0-9]+' "$out/libtuiharness.so" | sort -V | tail -n 1 | cut -d _ -f 2
