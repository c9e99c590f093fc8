# The marks go to /dev/tty, since a command may have redirected the shell's output.
__tuiharness_mark() { builtin printf '\033]7770;%s\007' "$1" >/dev/tty; }

# This runs before the user's PROMPT_COMMAND, and hands the exit code on to it.
__tuiharness_before_hooks() {
    __tuiharness_mark E
    if ! __tuiharness_has_hook_array; then
        # Behind another command, the exit code would be that one's.
        if [[ $PROMPT_COMMAND == '{ __tuiharness_before_hooks'* ]]; then
            __tuiharness_mark "D;$1"
        else
            __tuiharness_mark D
        fi
    fi
    return "$1"
}

# This runs after it, as an element of its own, which gets the command's exit code whatever ran in between.
__tuiharness_after_hooks() {
    __tuiharness_mark "D;$1"
    __tuiharness_install 0
}

# PROMPT_COMMAND can be an array since bash 5.1.
__tuiharness_has_hook_array() { ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); }

# PS0 came with bash 4.4, and macOS has 3.2.
__tuiharness_has_ps0() { ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); }

# This puts the hooks in place, or back after a command has changed the variables. The braces hide the hooks from
# "set -x", and "&& :" hides their status from "set -e".
__tuiharness_install() {
    local before=$'{ __tuiharness_before_hooks "$?" && :; } 2>/dev/null\n'
    local hooks=${PROMPT_COMMAND-}
    hooks=${hooks//"$before"/$':\n'}
    if [[ ${PROMPT_COMMAND-} != "$before"* ]]; then
        # A command that appends "; more" needs something in front of its semicolon.
        PROMPT_COMMAND=$before${hooks:-'{ :; } 2>/dev/null'}
    fi
    if __tuiharness_has_hook_array; then
        PROMPT_COMMAND[1000]='{ __tuiharness_after_hooks "$?"; } 2>/dev/null'
    else
        export -n PROMPT_COMMAND
    fi
    local start='\e]7770;C\a' text=${PS0-}
    if ! __tuiharness_has_ps0; then
        __tuiharness_mark N
    elif [[ $text != *"$start" ]]; then
        PS0=${text//"$start"/}$start
    fi
    return "$1"
}
