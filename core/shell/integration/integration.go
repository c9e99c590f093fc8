// Package integration has bash, zsh, fish and dash mark where each command's output starts and ends, and with
// which exit code. It changes how the shell is started, and leaves the user's own start-up files to do what they
// would have done. docs/internals/exec.md says how for each shell.
package integration

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
)

// Integration follows the marks of one shell. Its methods take a nil receiver, which stands for no marks.
type Integration struct {
	// marksOnlyItsPrompt is true for dash, which has no hooks.
	marksOnlyItsPrompt bool
	// dir holds the start-up file until the shell has opened it, or is "".
	dir string

	mu       sync.Mutex
	atPrompt bool
	// lacksOutputStart is true once a bash has said that it cannot mark the start of a command.
	lacksOutputStart bool
	// tail is the end of the output so far, in which a mark may have begun.
	tail []byte
}

// launch is a shell's command while it is being changed.
type launch struct {
	proc.Command
	integration *Integration
}

// preparers change the command of each shell. They report false for one that is not a plain interactive shell.
var preparers = map[string]func(*launch) bool{
	"bash": (*launch).prepareBash,
	"zsh":  (*launch).prepareZsh,
	"fish": (*launch).prepareFish,
	"dash": (*launch).prepareDash,
	"sh":   (*launch).prepareSh,
}

// Prepare returns the command to start in the place of one that starts an interactive shell, and the Integration
// that must see all of its output and be closed with it. Any other command is returned as it is, with nil.
func Prepare(command proc.Command) (proc.Command, *Integration) {
	prepare, ok := preparers[filepath.Base(command.Name)]
	// A console does not keep the marks in order with the text, and a bash there may not share our files.
	if !ok || proc.UsesConsoles {
		return command, nil
	}
	changed := &launch{Command: command, integration: new(Integration)}
	changed.Env = maps.Clone(command.Env)
	if !prepare(changed) {
		changed.integration.Close()
		return command, nil
	}
	return changed.Command, changed.integration
}

// hasOnlyFlags reports whether each argument is one of some long flags, or a cluster of some short ones.
func (l *launch) hasOnlyFlags(letters string, long ...string) bool {
	return !slices.ContainsFunc(l.Args, func(arg string) bool {
		isKnownCluster := isCluster(arg) && strings.Trim(arg[1:], letters) == ""
		return !isKnownCluster && !slices.Contains(long, arg)
	})
}

func (l *launch) hasFlag(letter string, long ...string) bool {
	return slices.ContainsFunc(l.Args, func(arg string) bool {
		return slices.Contains(long, arg) || isCluster(arg) && strings.Contains(arg, letter)
	})
}

func isCluster(arg string) bool { return len(arg) > 1 && arg[0] == '-' && arg[1] != '-' }

// restoration returns the shell code that gives a variable back the value that it has now, or unsets it.
func (l *launch) restoration(name string) string {
	value, ok := l.Env[name]
	if !ok {
		return "unset " + name + "\n"
	}
	return "export " + name + "=" + quote(value) + "\n"
}

// quote makes a text one word of a POSIX shell.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// writeStartupFile puts a script into a new private directory. If that fails, the shell runs without marks.
func (l *launch) writeStartupFile(name, script string) (path string, ok bool) {
	dir, err := os.MkdirTemp("", "tuiharness-shell-")
	if err != nil {
		return "", false
	}
	l.integration.dir = dir
	path, err = filepath.Abs(filepath.Join(dir, name))
	const loaded = `printf '\033]7770;S\007' >/dev/tty` + "\n"
	// A shell expands the path in ENV, so it must have nothing to expand.
	if err != nil || strings.ContainsAny(path, "$`\\") {
		return "", false
	}
	return path, os.WriteFile(path, []byte(loaded+script), 0o600) == nil
}

// Close removes the start-up file, if it is still there.
func (i *Integration) Close() {
	if i != nil && i.dir != "" {
		_ = os.RemoveAll(i.dir) // Nothing can be done about a failure.
	}
}

// Observers returns what must see the shell's output from its first byte.
func (i *Integration) Observers() []session.Observer {
	if i == nil {
		return nil
	}
	return []session.Observer{i}
}

// tailBytes is longer than any mark of ours.
const tailBytes = 48

// Feed implements session.Observer.
func (i *Integration) Feed(output []byte) {
	i.mu.Lock()
	defer i.mu.Unlock()
	recent := slices.Concat(i.tail, output)
	afterMarks := 0
	for _, mark := range Find(recent, Ours) {
		i.note(mark.Kind)
		afterMarks = mark.End
	}
	unmarked := recent[afterMarks:]
	// dash and an old bash cannot mark the start of a command, but the line end that enters one is echoed.
	if (i.marksOnlyItsPrompt || i.lacksOutputStart) && bytes.IndexByte(unmarked, '\n') >= 0 {
		i.atPrompt = false
	}
	i.tail = append(i.tail[:0], unmarked[max(0, len(unmarked)-tailBytes):]...)
}

func (i *Integration) note(kind Kind) {
	switch kind {
	case Loaded:
		go i.Close() // The session is locked now, so no file may be touched here.
	case NoOutputStart:
		i.lacksOutputStart = true
	case OutputStart:
		i.atPrompt = false
	case Finished, PromptStart, PromptEnd:
		i.atPrompt = true
	}
}

// Resize implements session.Observer.
func (*Integration) Resize(int, int) {}

// AtPrompt reports whether the shell has started no command since it last marked a prompt.
func (i *Integration) AtPrompt() bool {
	if i == nil {
		return false
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.atPrompt
}

// MarksOnlyItsPrompt reports whether the marks are part of the shell's prompt. A command that sets the prompt then
// removes or displaces them, and MarkPromptAgain puts them back.
func (i *Integration) MarksOnlyItsPrompt() bool { return i != nil && i.marksOnlyItsPrompt }
