#!/bin/sh
# Prints the licences of what is compiled into the binaries: Go, its modules and the fonts.
set -eu
go=${GO:-go}
goroot=$("$go" env GOROOT)
modules=$(CGO_ENABLED=1 "$go" list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./capi ./cmd/...)
{
    printf 'Go %s\n' "$goroot"
    printf '%s\n' "$modules" | sort -u
} | while read -r name dir; do
    for file in "$dir"/LICEN[CS]E* "$dir"/Licen[cs]e* "$dir"/COPYING* "$dir"/NOTICE*; do
        [ ! -f "$file" ] || printf '==== %s: %s\n\n%s\n\n' "$name" "${file##*/}" "$(cat "$file")"
    done
done
