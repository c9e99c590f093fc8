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
	// mayHaveChanged says that the latest line gives reason to take an unknown prompt for a level's new one.
	mayHaveChanged bool
	// multiplexed says that the screen is drawn by a program such as tmux, in which a shell runs.
	multiplexed bool
}

// prompt returns the prompt that is shown now. It reports false if no program waits for input.
func (s *Shell) prompt() (prompt, bool, error) {
	reading, err := s.session.Reading()
	if err != nil {
		return prompt{}, false, err
	}
	now, isReading := s.promptOf(reading)
	return now, isReading, nil
}

// isOwnShell reports whether the reader is the session's own program, as far as that can be known.
func (s *Shell) isOwnShell(now prompt) bool {
	if now.reader.Program.Pid == s.session.Pid() {
		return true
	}
	return now.Hidden && now.Mode.Foreground == s.session.OwnJob()
}

func (s *Shell) isAtMarkedPrompt(now prompt) bool {
	return s.integration.AtPrompt() && s.isOwnShell(now)
}

// promptOf reports false if no program waits for input.
func (s *Shell) promptOf(reading session.Reading) (prompt, bool) {
	now := prompt{Reading: reading, text: lineBeforeCursor(reading.View.Frame)}
	if len(reading.List) > 0 {
		now.reader = reading.List[0]
	} else {
		// Nothing is known of such a reader, just as nothing is of the programs behind ssh.
		now.reader = proc.Reader{Program: proc.Program{Pid: -int(reading.Mode.Foreground)}, Connected: true}
	}
	if now.isGuessedShell() && !now.isInteractive() {
		now.reader.Command = nil // Any program that the script has started may be the one that reads.
	}
	now.multiplexed = s.isMultiplexed(now)
	mayBeReading := reading.Hidden || (now.multiplexed && reading.Asleep)
	return now, len(reading.List) > 0 || mayBeReading
}

// lineBeforeCursor returns the text from the start of the cursor's line, which may have wrapped, up to the cursor.
func lineBeforeCursor(frame *screen.Frame) string {
	start := frame.LineStart(frame.Cursor.Row)
	if proc.UsesConsoles { // A console moves the cursor where a program has written spaces.
		return frame.Between(start, screen.Position{Row: frame.Cursor.Row}) + frame.BeforeCursor()
	}
	return frame.Between(start, frame.Cursor.Position)
}

// These match what prompts look like. They decide only what the marks and the system leave open.
var (
	// commandPrompt ends in a shell's or a REPL's sign, or is that of a debugger, of IPython or of cmd.exe.
	commandPrompt  = regexp.MustCompile(`[$#%>❯➜»λ] $|^\([\w-]+\) $|^In \[\d+\]: $|^(\(.+\) )?[A-Z]:\\[^<>|]*>$`)
	debuggerPrompt = regexp.MustCompile(`^\(+[\w+-]+\)+ $|^i?pdb> $`)
	question       = regexp.MustCompile(`[?:>\])] ?$`)
	continuation   = regexp.MustCompile(strings.Join([]string{
		`^(\.\.\.+|\|) +$`, // Python and Node
		`^(\+|\w+\|) $`,    // R and GHCi
		`^irb\(.*\):\d+(:[1-9]\d*>|(:\d+)?[*"'/\]]) +$`, // irb
		`^ *\.\.\.: +$`,        // IPython
		`^ *\S*\.\.\.> $`,      // sqlite3
		`^ *[-'"]> $`,          // mysql
		`^\w+[-'"($]\*?[#>] $`, // psql
		`^More\? $`,            // cmd.exe
		`^(\w+ )*([db]?quote|heredoc|for|while|until|if|then|else|case|function|cursh|subsh|pipe|cmd\w+)> $`, // zsh
	}, "|"))
	// labelPrompt is one word and a sign, as the prompts of many REPLs and the questions of many scripts are.
	labelPrompt = regexp.MustCompile(`^([\w ]+)> $`)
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
	if p.multiplexed {
		return false
	}
	if p.View.Alternate {
		return true
	}
	if p.Mode.LineMode || p.isShell() || commandPrompt.MatchString(p.text) {
		return false
	}
	isLineEditor := p.Modes.BracketedPaste
	return slices.Contains(pagers, p.programName()) || (p.Modes.ApplicationKeypad && !isLineEditor)
}

// looksLikeQuestion reports whether the text left of the cursor asks for something.
func (p prompt) looksLikeQuestion() bool {
	return question.MatchString(p.text) || commandPrompt.MatchString(p.text)
}

func (p prompt) showsText() bool { return strings.TrimSpace(p.text) != "" }

// mayAwaitAnswer reports whether a program that is at rest waits for a person. Many a program reads the terminal
// while it waits for a timer or a server, so the less certain the system is, the more the screen must show.
func (p prompt) mayAwaitAnswer() bool {
	reader := p.reader
	asks := p.looksLikeQuestion() || p.isFullScreen()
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

// isGuessed reports whether the system has not shown that the program reads, but only that it is asleep.
func (p prompt) isGuessed() bool { return p.Hidden && p.isRelayed() }

// isGuessedShell reports whether the guess is a shell, which at least passes no input on.
func (p prompt) isGuessedShell() bool { return p.isGuessed() && p.isShell() }

// showsEachKey reports whether it can be seen after each key if the program wants another. That holds for a program
// that does nothing but read, which a shell can be taken to do.
func (p prompt) showsEachKey() bool { return p.reader.IsExclusive() || p.isGuessedShell() }

// isRelayed reports whether the reader may only pass the input on to a program that the system does not show.
func (p prompt) isRelayed() bool { return p.reader.Connected && !p.reader.IsExclusive() }
