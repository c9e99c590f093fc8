# dash has no hooks, so the marks are part of its prompt. They expand to nothing in a nested shell that inherits
# PS1, because __tuiharness_length is not exported. The first one also says whether PS1 has changed since.
# dash has no way to write a control character without starting a process, so dash.go fills those in.
__tuiharness_start='${__tuiharness_length+<ESC>]7770;D;$?;grown=$((${#PS1}-__tuiharness_length))<BEL>}'
__tuiharness_end='${__tuiharness_length+<ESC>]7770;B<BEL>}'

__tuiharness_mark_prompt() {
    for __tuiharness_part in "$__tuiharness_start" "$__tuiharness_end"; do
        case ${PS1-} in
        *"$__tuiharness_part"*) PS1=${PS1%%"$__tuiharness_part"*}${PS1#*"$__tuiharness_part"} ;;
        esac
    done
    PS1=$__tuiharness_start${PS1-}$__tuiharness_end
    __tuiharness_length=${#PS1}
    return "$1"
}
