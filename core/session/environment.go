package session

import (
	"maps"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/proc"
)

// hostOnlyVariables are not for the program. Most would make it behave differently on a laptop and under CI.
// A star at the end of a name stands for any rest.
var hostOnlyVariables = []string{
	// These mark a CI system. With one of them, Ink draws only its last frame and many tools stop prompting.
	"CI", "CI_*", "CONTINUOUS_INTEGRATION", "BUILD_ID", "BUILD_NUMBER", "RUN_ID",
	"APPVEYOR", "BITBUCKET_COMMIT", "BUILDKITE", "CIRCLECI", "CODEBUILD_BUILD_ARN", "DRONE",
	"GITHUB_ACTIONS", "GITLAB_CI", "JENKINS_URL", "TEAMCITY_VERSION", "TF_BUILD", "TRAVIS",
	// With these, a program could drive the daemon that runs it.
	"TUIHARNESS_TOKEN", "TUIHARNESS_RELAY_TOKEN", "AWN_TOKEN",
	// These describe the terminal that the host runs in, not ours.
	"COLUMNS", "LINES", "TERMCAP", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TERM_SESSION_ID",
	"TERMINAL_EMULATOR", "LC_TERMINAL", "LC_TERMINAL_VERSION", "INSIDE_EMACS", "WINDOWID",
	"COLORTERM", "COLORFGBG", "NO_COLOR", "FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE",
	"TMUX", "TMUX_PANE", "STY", "ZELLIJ", "ZELLIJ_*", "VTE_VERSION", "XTERM_VERSION", "WT_SESSION", "WT_PROFILE_ID",
	"ALACRITTY_*", "GHOSTTY_*", "GNOME_TERMINAL_*", "ITERM_*", "KITTY_*", "KONSOLE_*", "WEZTERM_*",
}

// Environment returns base without the host's CI and terminal variables, with TERM set, and then with changes
// applied as they are. A nil change removes its variable. If that leaves the encoding open, LANG says UTF-8, unless
// changes has removed or emptied LANG itself.
func Environment(base map[string]string, termName string, changes map[string]*string) map[string]string {
	env := make(map[string]string, len(base))
	for name, value := range base {
		if !isHostOnly(name) {
			env[name] = value
		}
	}
	change(env, "TERM", &termName)
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		change(env, name, changes[name])
	}
	_, changesLang := changes["LANG"]
	if !changesLang && !choosesEncoding(env) {
		env["LANG"] = proc.UTF8Locale()
	}
	return env
}

// change sets a variable, or removes it if value is nil. On Windows, PATH replaces Path.
func change(env map[string]string, name string, value *string) {
	maps.DeleteFunc(env, func(other, _ string) bool { return local.SameVariable(name, other) })
	if value != nil {
		env[name] = *value
	}
}

// choosesEncoding reports whether a variable names the locale for characters. To POSIX, an empty one is unset.
// Other variables, such as LC_TIME, do not count, and they take precedence over LANG for what they choose.
func choosesEncoding(env map[string]string) bool {
	return env["LC_ALL"] != "" || env["LC_CTYPE"] != "" || env["LANG"] != ""
}

func isHostOnly(name string) bool {
	return slices.ContainsFunc(hostOnlyVariables, func(pattern string) bool {
		if prefix, isPrefix := strings.CutSuffix(pattern, "*"); isPrefix {
			return strings.HasPrefix(name, prefix)
		}
		return local.SameVariable(name, pattern)
	})
}
