package servecmd

import (
	_ "embed" // For the skill's text.
	"strings"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

// skill is in the format of https://agentskills.io/specification.
//
//go:embed skill.md
var skill string

// Skill returns the command that prints the Agent Skill.
func Skill(c *cli.Run) *cobra.Command {
	const short = "Print an Agent Skill that teaches a coding agent this command"
	command := cli.SimpleCommand("skill", short, func() error {
		return c.Print(map[string]string{"skill": skill}, strings.TrimSpace(skill))
	})
	command.Example = "  mkdir -p .agents/skills/tuiharness\n  tuiharness skill > .agents/skills/tuiharness/SKILL.md"
	return command
}
