package integration

import (
	"bytes"
	_ "embed" // The script is a file of its own, so that editors and linters know its language.
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed hooks.zsh
var zshHooks string

var zshFlagsWithoutFiles = []string{"--no-rcs", "--norcs", "--no_rcs"}

// prepareZsh points ZDOTDIR at our .zshenv, which points it back before zsh looks for the other files.
func (l *launch) prepareZsh() bool {
	known := slices.Concat(zshFlagsWithoutFiles, []string{"--login", "--interactive", "--no-globalrcs"})
	if !l.hasOnlyFlags("dfil", known...) || systemSetsZdotdir() {
		return false
	}
	readUserFiles := `if [[ -r ${ZDOTDIR:-$HOME}/.zshenv ]]; then source ${ZDOTDIR:-$HOME}/.zshenv; fi` + "\n"
	if l.hasFlag("f", zshFlagsWithoutFiles...) {
		// With that flag zsh would not read our file either, so our file sets the option instead.
		readUserFiles = "unsetopt rcs\n"
		l.Args = withoutNoRcs(l.Args)
	}
	path, ok := l.writeStartupFile(".zshenv", l.restoration("ZDOTDIR")+zshHooks+readUserFiles)
	l.Env["ZDOTDIR"] = filepath.Dir(path)
	return ok
}

func withoutNoRcs(args []string) []string {
	var kept []string
	for _, arg := range args {
		if isCluster(arg) {
			arg = strings.ReplaceAll(arg, "f", "")
		}
		if arg != "-" && !slices.Contains(zshFlagsWithoutFiles, arg) {
			kept = append(kept, arg)
		}
	}
	return kept
}

// systemSetsZdotdir reports whether the file that zsh reads first may use or replace our ZDOTDIR.
func systemSetsZdotdir() bool {
	return slices.ContainsFunc([]string{"/etc/zshenv", "/etc/zsh/zshenv"}, func(path string) bool {
		script, _ := os.ReadFile(path) // A system has at most one of the two.
		return bytes.Contains(script, []byte("ZDOTDIR="))
	})
}
