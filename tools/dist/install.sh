#!/bin/sh
# Installs the tuiharness archive that fits this machine, after checking it against SHA256SUMS.
set -eu

usage='usage: install.sh SOURCE [PREFIX]

SOURCE is the http or https address of a release'\''s files, or a folder that holds them.
PREFIX is where bin, lib and the other folders go. The default is ~/.local.'

fail() {
    printf 'install.sh: %s\n' "$1" >&2
    exit 1
}

# Prints the end of the archive's name.
platform() {
    system=$(uname -s)
    machine=$(uname -m)
    case "$system $machine" in
    "Linux x86_64" | "Linux aarch64")
        # Without glibc the library cannot load, so that archive has only the static command.
        if getconf GNU_LIBC_VERSION >/dev/null 2>&1; then
            echo "linux-$machine"
        else
            echo "linux-$machine-musl"
        fi
        ;;
    "Darwin arm64" | "Darwin x86_64") echo "darwin-$machine" ;;
    MINGW* | MSYS* | CYGWIN*) fail "on Windows, unpack the zip archive and put its bin folder on PATH" ;;
    *) fail "there is no archive for $system on $machine" ;;
    esac
}

# Copies the named file of the source into the scratch folder.
fetch() {
    case $source in
    http://* | https://*)
        # Alpine has only wget, and macOS only curl.
        if command -v curl >/dev/null; then
            curl --fail --silent --show-error --location --output "$scratch/$1" "$source/$1"
        else
            wget -q -O "$scratch/$1" "$source/$1"
        fi
        ;;
    *) cp -- "$source/$1" "$scratch/$1" ;;
    esac || fail "cannot get $source/$1"
}

# Prints the checksum of its input. macOS has shasum, and Linux has sha256sum.
sha256() {
    if command -v sha256sum >/dev/null; then
        sha256sum
    else
        shasum -a 256
    fi | cut -d ' ' -f 1
}

# Each file is renamed into place, so that a running program keeps the old one and none sees half of the new one.
install_files() {
    (cd "$1" && find . -type f) | while read -r file; do
        mkdir -p "$prefix/${file%/*}"
        cp "$1/$file" "$prefix/$file.new"
        mv -f "$prefix/$file.new" "$prefix/$file"
    done
}

main() {
    case ${1:-} in
    -h | --help)
        echo "$usage"
        exit
        ;;
    "" | -*) fail "$usage" ;;
    esac
    [ $# -le 2 ] || fail "$usage"
    source=${1%/}
    prefix=${2:-$HOME/.local}
    case $prefix in
    -*) fail "$usage" ;;
    esac
    platform=$(platform)
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 1' HUP INT TERM

    fetch SHA256SUMS
    pattern="^[0-9a-f]{64}  tuiharness-[0-9][0-9A-Za-z.-]*-$platform\.tar\.gz\$"
    entry=$(grep -E -m 1 "$pattern" "$scratch/SHA256SUMS") || fail "$source has no archive for $platform"
    expected=${entry%% *}
    archive=${entry##* }
    fetch "$archive"
    actual=$(sha256 <"$scratch/$archive")
    [ "$actual" = "$expected" ] || fail "$archive does not match its checksum, so nothing was installed"

    tar -x -z -f "$scratch/$archive" -C "$scratch"
    install_files "$scratch/${archive%.tar.gz}"
    printf 'Installed %s into %s.\n' "${archive%.tar.gz}" "$prefix"
    case :$PATH: in
    *:"$prefix/bin":*) ;;
    *) printf 'Add %s to PATH.\n' "$prefix/bin" ;;
    esac
}

# This is the last line, so that a download that was cut short does nothing.
main "$@"
