package main

import (
	_ "embed" // For the skill's text.
	"strings"

	"github.com/spf13/cobra"
)

// skill is in the format of https://agentskills.io/specification.
//
//go:embed skill.md
var skill string

func (c *cli) skillCommand() *cobra.Command {
	command := simpleCommand("skill", "Print an Agent Skill that teaches a coding agent this command", func() error {
		return c.print(map[string]string{"skill": skill}, strings.TrimSpace(skill))
	})
	command.Example = "  mkdir -p .agents/skills/tuiharness\n  tuiharness skill > .agents/skills/tuiharness/SKILL.md"
	return command
}
