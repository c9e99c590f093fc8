package session

import (
	"maps"
	"path"
	"slices"
)

// hostOnlyVariables are not for the program. Most would make it behave differently on a laptop and under CI.
var hostOnlyVariables = []string{
	// CI markers: with one of these, Ink draws only its last frame and many tools stop prompting.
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

// Environment returns base without the host's CI and terminal variables, with TERM set, and then
// with changes applied as they are. A nil change removes its variable.
func Environment(base map[string]string, termName string, changes map[string]*string) map[string]string {
	env := make(map[string]string, len(base))
	maps.Copy(env, base)
	maps.DeleteFunc(env, func(name, _ string) bool {
		return slices.ContainsFunc(hostOnlyVariables, func(pattern string) bool {
			if name == "" || name[0] != pattern[0] {
				return false
			}
			matched, _ := path.Match(pattern, name) // the patterns are well formed
			return matched
		})
	})
	env["TERM"] = termName
	for name, value := range changes {
		if value == nil {
			delete(env, name)
		} else {
			env[name] = *value
		}
	}
	return env
}
