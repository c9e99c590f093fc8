package integration

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/proc"
)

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
		isInCluster := isCluster(arg) && strings.Contains(arg, letter)
		return isInCluster || slices.Contains(long, arg)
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
	err = os.WriteFile(path, []byte(loaded+script), 0o600)
	return path, err == nil
}
