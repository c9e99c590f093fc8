package integration

import (
	_ "embed" // The script is a file of its own, so that editors and linters know its language.
	"path/filepath"
	"strings"
)

//go:embed hooks.sh
var dashHooks string

// MarkPromptAgain is the line that has dash mark a prompt that a command has changed. It leaves $? as it is.
const MarkPromptAgain = `__tuiharness_mark_prompt "$?" && :`

// readUserEnv expands ENV as the shell would have.
const readUserEnv = `eval "__tuiharness_file=\"${ENV-}\""
case $__tuiharness_file in '' | /*) ;; *) __tuiharness_file=./$__tuiharness_file ;; esac
if [ -r "$__tuiharness_file" ]; then . "$__tuiharness_file"; fi
`

func (l *launch) prepareDash() bool {
	l.integration.marksOnlyItsPrompt = true
	hooks := strings.NewReplacer("<ESC>", "\x1b", "<BEL>", "\a").Replace(dashHooks)
	return l.hookIntoPosixShell(hooks, MarkPromptAgain+"\n")
}

// hookIntoPosixShell points ENV at our file, which reads the user's in turn.
func (l *launch) hookIntoPosixShell(hooks, install string) bool {
	if !l.hasOnlyFlags("il") {
		return false
	}
	path, ok := l.writeStartupFile("env", l.restoration("ENV")+hooks+readUserEnv+install)
	l.Env["ENV"] = path
	return ok
}

// prepareSh depends on which shell the system has under that name.
func (l *launch) prepareSh() bool {
	path, err := l.Executable()
	if err != nil {
		return false
	}
	target, _ := filepath.EvalSymlinks(path) // If it fails, the shell is none that we know.
	switch filepath.Base(target) {
	case "dash":
		return l.prepareDash()
	case "bash":
		return l.hookIntoPosixShell(bashHooks, installBashHooks)
	default:
		return false
	}
}
