#!/bin/sh
# Tests of the example apps in a POSIX shell, with tuiharness on PATH. "--update" rewrites the snapshots that differ.
set -eu
cd "$(dirname "$0")"
update=${1:-}

test_menu_takes_an_order() {
    tuiharness create --cols 40 --rows 10 -- python3 ../apps/menu.py
    tuiharness expect Espresso --reverse --timeout 30s
    tuiharness snapshot snapshots/menu.txt ${update:+--update}
    tuiharness press Down
    tuiharness expect --reverse --contains 'Flat white'
    tuiharness choose 'Green tea'
    tuiharness submit Ada
    tuiharness expect 'One green tea for Ada.'
    tuiharness expect --exit-code 0
}

test_menu_can_be_left() {
    tuiharness create -- python3 ../apps/menu.py
    tuiharness expect Espresso --timeout 30s
    tuiharness press q
    [ "$(tuiharness wait --exit --code)" = 3 ]
}

test_wizard_creates_a_project() {
    tuiharness create --cols 50 --rows 10 -- node ../apps/ink/wizard.mjs
    tuiharness expect 'Project name' --timeout 30s
    tuiharness press Enter
    tuiharness expect 'A name is required' --fg red
    tuiharness submit demo
    tuiharness expect --not required
    tuiharness choose 'Web server'
    tuiharness expect Features
    tuiharness press Space Enter
    tuiharness expect 'demo · Web server · Linting'
    tuiharness press Enter
    tuiharness expect --exit-code 0 --timeout 30s
    tuiharness snapshot snapshots/created.txt --styles --mask '\d+ ms' ${update:+--update}
}

test_shell_keeps_its_state() {
    tuiharness create -- sh
    tuiharness exec --output 'answer=42'
    [ "$(tuiharness exec --output "echo \$answer")" = 42 ]
    tuiharness exec --output '(exit 9)' || code=$?
    [ "${code:-0}" = 9 ]
}

# The suite has a daemon of its own, so other runs cannot change its current session. Stopping it ends every program.
TUIHARNESS_STATE_DIR=$(mktemp -d)
export TUIHARNESS_STATE_DIR
unset TUIHARNESS_ADDR TUIHARNESS_SOCKET AWN_ADDR AWN_SOCKET
trap 'tuiharness daemon stop >/dev/null; rm -rf "$TUIHARNESS_STATE_DIR"' EXIT
trap 'exit 130' INT TERM

failures=0

# A shell ignores "set -e" inside the condition of an "if", so the test runs before one.
run() {
    set +e
    (set -e && "$1" >/dev/null)
    status=$?
    set -e
    if [ "$status" = 0 ]; then
        echo "ok    $1"
    else
        echo "FAIL  $1"
        failures=$((failures + 1))
    fi
}

run test_menu_takes_an_order
run test_menu_can_be_left
run test_wizard_creates_a_project
run test_shell_keeps_its_state
[ "$failures" = 0 ]
