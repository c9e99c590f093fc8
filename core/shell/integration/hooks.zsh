# The marks go to /dev/tty, since a command may have redirected the shell's output.
__tuiharness_mark() { builtin printf '\033]7770;%s\007' "$1" >/dev/tty }

# The braces hide the hooks from "set -x".
__tuiharness_precmd() { { __tuiharness_mark "D;$?"; __tuiharness_install } 2>/dev/null }
__tuiharness_preexec() { { __tuiharness_install; __tuiharness_mark C } 2>/dev/null }

# Each hook puts both in place again, so that they survive a start-up file or a command that resets one list.
__tuiharness_install() {
    emulate -L zsh
    precmd_functions=(__tuiharness_precmd ${precmd_functions:#__tuiharness_precmd})
    preexec_functions=(${preexec_functions:#__tuiharness_preexec} __tuiharness_preexec)
    # zsh prints this sign after a command and before any hook, so that is where the output ends.
    local end=$'%{\e]7770;E\a%}'
    if [[ $PROMPT_EOL_MARK != $end* ]]; then
        typeset -g PROMPT_EOL_MARK=$end${PROMPT_EOL_MARK-%B%S%#%s%b}
    fi
}

typeset -ga precmd_functions preexec_functions
precmd_functions+=(__tuiharness_precmd)
preexec_functions+=(__tuiharness_preexec)
