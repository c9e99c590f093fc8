package main

import (
	_ "embed" // For the skill's text.
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/input"
)

//go:embed internal/servecmd/skill.md
var skill string

func TestTheSkillHasTheFrontMatterOfAnAgentSkill(t *testing.T) {
	// A plain YAML value must have no ": " and no " #" in it. The lengths are those of the specification.
	form := regexp.MustCompile(`\A---\nname: tuiharness\ndescription: (\w[^:#\n]*)\ncompatibility: (\w[^:#\n]*)\n---\n`)
	fields := form.FindStringSubmatch(skill)
	if fields == nil || len(fields[1]) > 1024 || len(fields[2]) > 500 {
		t.Errorf("the front matter is %q", fields)
	}
}

var (
	// commandInSkill matches a command line in a block or in a span of code.
	commandInSkill = regexp.MustCompile("(?m)(?:^|`)tuiharness ([^`\n]+)")
	shellWord      = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
)

// The script skill.txtar runs the skill's blocks. This test also covers the commands in its prose and its tables.
func TestTheCLITakesEachCommandOfTheSkill(t *testing.T) {
	lines := commandInSkill.FindAllStringSubmatch(skill, -1)
	if len(lines) < 30 {
		t.Fatalf("only %d commands were found", len(lines))
	}
	for _, line := range lines {
		root := rootCommand(new(cli.Run))
		command, rest, err := root.Find(shellWord.FindAllString(line[1], -1))
		if err != nil || command == root {
			t.Errorf("%s: there is no such command: %v", line[1], err)
			continue
		}
		command.DisableFlagParsing = false
		if err := command.ParseFlags(rest); err != nil {
			t.Errorf("%s: %v", line[1], err)
		}
		if command.Name() != "press" {
			continue
		}
		for _, key := range command.Flags().Args() {
			if _, err := input.ParseKey(key); err != nil {
				t.Errorf("%s: %v", line[1], err)
			}
		}
	}
}

func TestEachFlagThatTheSkillNamesExists(t *testing.T) {
	root := rootCommand(new(cli.Run))
	root.InitDefaultHelpFlag()
	known := map[string]bool{}
	flagName := regexp.MustCompile(`--[a-z][a-z-]*`)
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		for _, name := range flagName.FindAllString(command.LocalFlags().FlagUsages(), -1) {
			known[name] = true
		}
	}
	for _, name := range flagName.FindAllString(strings.TrimLeft(skill, "-"), -1) {
		if !known[name] {
			t.Errorf("no command has the flag %s", name)
		}
	}
}
