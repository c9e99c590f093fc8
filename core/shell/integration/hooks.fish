function __tuiharness_mark
    builtin printf '\033]7770;%s\007' $argv[1] >/dev/tty
end
function __tuiharness_preexec --on-event fish_preexec
    __tuiharness_mark C
end
function __tuiharness_postexec --on-event fish_postexec
    __tuiharness_mark "D;$status"
end
function __tuiharness_prompt --on-event fish_prompt
    __tuiharness_mark A
end
function __tuiharness_posterror --on-event fish_posterror
    __tuiharness_mark X
end
