package main

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/dashtext"
)

func protected(line string) string {
	return strings.Join(dashtext.Protect(rootCommand(new(cli.Run)), strings.Fields(line)), " ")
}

func TestAWordWithADashIsTheTextThatACommandLacks(t *testing.T) {
	for line, want := range map[string]string{
		"type -la":                     "type -- -la",
		"input -x":                     "input -- -x",
		"type -5":                      "type -- -5",
		"type -é":                      "type -- -é",
		"type ---":                     "type -- ---",
		"type --color=auto":            "type -- --color=auto",
		"type -hl":                     "type -- -hl",
		"type -jar":                    "type -- -jar",
		"type -sort":                   "type -- -sort",
		"type -sbuild -la":             "type -sbuild -- -la",
		"type -s build -sort":          "type -s build -- -sort",
		"type -la --secret -js build":  "type --secret -js build -- -la",
		"-s build type -la":            "type -s build -- -la",
		"type 00000001 -la":            "type -- 00000001 -la",
		"exec -1+2 --wait-text -x":     "exec --wait-text -x -- -1+2",
		"wait -> --timeout=5":          "wait --timeout=5 -- ->",
		"submit -rf --show":            "submit --show -- -rf",
		"expect -5.00 --not":           "expect --not -- -5.00",
		"wait --More--":                "wait -- --More--",
		"choose -O2 --key Space":       "choose --key Space -- -O2",
		"agent ask -why?":              "agent ask -- -why?",
		"thread send main -1 --steer":  "thread send --steer -- main -1",
		"thread answer main --no-way!": "thread answer -- main --no-way!",
	} {
		if got := protected(line); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestFlagsAndMistakesAreNoText(t *testing.T) {
	for _, line := range []string{
		"", "nothing -x", "show -x", "create ls -la", "type", "type -", "type --", "type -- -la",
		"type -h", "type --help", "type --version", "type -j", "type --secret",
		"type -sbuild text", "type 20260101 -sbuild", "type -s=build", "type -s00000001", "type -la -s",
		"type --secrte", "type --secre", "type -secret", "type --JSON", "exec --timout=5",
		"type --hidden text", "type text -x", "type -x -y", "type -x 20260101", "type -s build 20260101 -x",
		"expect --shown", "expect --exit-code 0 -q",
		"wait --idle", "wait --stable -q", "agent ask --continue", "thread send -x", "thread send -x main",
	} {
		if got := protected(line); got != line {
			t.Errorf("%s: got %s", line, got)
		}
	}
}
