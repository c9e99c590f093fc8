package integration

import (
	_ "embed" // The script is a file of its own, so that editors and linters know its language.
	"slices"
)

//go:embed hooks.fish
var fishHooks string

// prepareFish needs no file, since fish runs an --init-command after the user's configuration.
func (l *launch) prepareFish() bool {
	if !l.hasOnlyFlags("ilNP", "--interactive", "--login", "--no-config", "--private") {
		return false
	}
	l.Args = slices.Concat(l.Args, []string{"--init-command", fishHooks})
	return true
}
