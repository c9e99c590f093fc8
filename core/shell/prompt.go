package shell

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// prompt is a moment at which a program waits for input, for whatever purpose.
type prompt struct {
	session.Reading
	reader proc.Reader
	// text is what stands left of the cursor, from the start of its line.
	text string
	// followsOutput says that the latest line has written something before this prompt.
	followsOutput bool
}

// promptOf reports false if no program waits for input.
func promptOf(reading session.Reading) (prompt, bool) {
	now := prompt{Reading: reading, text: lineBeforeCursor(reading.View.Frame)}
	switch {
	case len(reading.List) > 0:
		now.reader = reading.List[0]
	case reading.Hidden:
		// Nothing is known of such a reader, just as nothing is of the programs behind ssh.
		now.reader = proc.Reader{Program: proc.Program{Pid: -int(reading.Mode.Foreground)}, Connected: true}
	default:
		return now, false
	}
	return now, true
}

// lineBeforeCursor returns the text from the start of the cursor's line, which may have wrapped, up to the cursor.
func lineBeforeCursor(frame *screen.Frame) string {
	return frame.Between(frame.LineStart(frame.Cursor.Row), frame.Cursor.Position)
}

// The looks of prompts. They decide only what the marks and the system leave open.
var (
	// commandPrompt ends in a shell's or a REPL's sign, or is that of a debugger or of IPython.
	commandPrompt  = regexp.MustCompile(`[$#%>❯➜»λ] $|^\([\w-]+\) $|^In \[\d+\]: $`)
	debuggerPrompt = regexp.MustCompile(`^\(+[\w+-]+\)+ $|^i?pdb> $`)
	question       = regexp.MustCompile(`[?:>\])] ?$`)
	continuation   = regexp.MustCompile(strings.Join([]string{
		`^(\.\.\.+|\|) +$`,     // Python and Node
		`^ *\.\.\.: +$`,        // IPython
		`^ *\S*\.\.\.> $`,      // sqlite3
		`^ *[-'"]> $`,          // mysql
		`^\w+[-'"($]\*?[#>] $`, // psql
		`^(\w+ )*([db]?quote|heredoc|for|while|until|if|then|else|case|function|cursh|subsh|pipe|cmd\w+)> $`, // zsh
	}, "|"))
	// bareContinuation is that of the POSIX shells, gdb and Lua, and is also many a program's main prompt.
	bareContinuation = regexp.MustCompile(`^ *>>? ?$`)
)

var (
	shells         = []string{"sh", "bash", "dash", "ash", "zsh", "fish", "ksh", "mksh", "csh", "tcsh"}
	flagsWithValue = []string{"--rcfile", "--init-file", "--init-command"}
	pagers         = []string{"less", "more", "most", "pager"}
)

// programName is without the dash that a login shell has in front.
func (p prompt) programName() string {
	if len(p.reader.Command) == 0 {
		return ""
	}
	return strings.TrimPrefix(filepath.Base(p.reader.Command[0]), "-")
}

func (p prompt) isShell() bool { return slices.Contains(shells, p.programName()) }

// isInteractive reports whether a shell runs neither a script nor a -c, which both need an argument.
func (p prompt) isInteractive() bool {
	args := p.reader.Command[1:]
	for index, arg := range args {
		isFlagsValue := index > 0 && slices.Contains(flagsWithValue, args[index-1])
		if !strings.HasPrefix(arg, "-") && !isFlagsValue {
			return false
		}
	}
	return true
}

// isFullScreen reports whether the reader takes keys as commands, as an editor or a pager does. Those that stay on
// the main screen, as top and git's pager do, still turn on the keypad.
func (p prompt) isFullScreen() bool {
	if p.View.Alternate {
		return true
	}
	if p.Mode.LineMode || p.isShell() || commandPrompt.MatchString(p.text) {
		return false
	}
	isLineEditor := p.Modes.BracketedPaste
	return slices.Contains(pagers, p.programName()) || p.Modes.ApplicationKeypad && !isLineEditor
}

// isSameQuestionAs reports whether the program still waits where it waited earlier, after it has been sent a key.
func (p prompt) isSameQuestionAs(earlier prompt) bool {
	if p.reader.Program != earlier.reader.Program || p.Mode.LineMode != earlier.Mode.LineMode {
		return false
	}
	if p.reader.IsExclusive() && p.reader.Place != earlier.reader.Place {
		return false
	}
	// A loop may ask the next question from the same place, so the question's text must still be there too. An
	// answer may replace a hint at its end.
	words := strings.Fields(earlier.text)
	start := strings.Join(words[:(len(words)+1)/2], " ")
	isOnSameRow := p.View.Cursor.Row <= earlier.View.Cursor.Row || !p.View.Cursor.Visible
	return isOnSameRow && strings.HasPrefix(strings.Join(strings.Fields(p.text), " "), start)
}

func (p prompt) showsText() bool { return strings.TrimSpace(p.text) != "" }

// mayAwaitAnswer reports whether a program that is at rest waits for a person. Many a program reads the terminal
// while it waits for a timer or a server, so the less certain the system is, the more the screen must show.
func (p prompt) mayAwaitAnswer() bool {
	reader := p.reader
	asks := question.MatchString(p.text) || commandPrompt.MatchString(p.text) || p.isFullScreen()
	drawsControls := !p.Mode.LineMode && (p.showsText() || !p.View.Cursor.Visible)
	switch {
	case p.isRelayed():
		return asks
	case reader.Timed:
		return asks || drawsControls
	case reader.IsExclusive() || p.Mode.LineMode:
		return true
	default:
		return asks || drawsControls
	}
}

// isRelayed reports whether the reader may only pass the input on to a program that the system does not show.
func (p prompt) isRelayed() bool { return p.reader.Connected && !p.reader.IsExclusive() }
