package trialcmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/audit"
)

// Audit returns the command that runs the checks that every program should pass.
func Audit(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "audit [flags] -- COMMAND [ARGS...]",
		Short: "Check what every terminal program should get right, and exit with 1 for a finding",
		Long: `Check that a program restores the terminal however it ends, and how it takes a hangup, Ctrl+Z, a resize,
NO_COLOR and a light theme, and whether it flickers or burns CPU at rest. Exit with 1 for a finding.

The program is started about a dozen times. It gets Up, Down, Ctrl+C, Ctrl+Z and the keys that end it.`,
		Example: "  tuiharness audit -- htop\n  tuiharness audit --quit ':q Enter' --check exit -- vim",
	}
	quit := command.Flags().StringArray("quit", nil, "the `keys` that end the program, with spaces between them")
	checks := command.Flags().StringSlice("check", nil, "run only the checks with these `names`")
	programOf := cli.AddProgramFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		program, err := programOf(args)
		if err != nil {
			return err
		}
		params := program.Params()
		params["quit"] = *quit
		params["checks"] = *checks
		report, err := cli.InvokeWithProgress[*api.AuditReport](c, "audit", params)
		if err != nil {
			return err
		}
		return printAudit(c, report)
	}
	return command
}

func printAudit(c *cli.Run, report *api.AuditReport) error {
	var text strings.Builder
	counts := map[string]int{}
	for _, check := range report.Checks {
		counts[check.Status]++
		status := check.Status
		if status == audit.Fail {
			status = "FAIL"
		}
		fmt.Fprintf(&text, "%s  %-9s  %s\n", status, check.Name, check.Detail)
		if check.Fix != "" {
			fmt.Fprintf(&text, "%17s%s\n", "", check.Fix)
		}
	}
	fmt.Fprintf(&text, "\n%d passed, %d failed, %d skipped", counts[audit.Pass], counts[audit.Fail], counts[audit.Skip])
	if err := c.Print(report, text.String()); err != nil {
		return err
	}
	if counts[audit.Fail] > 0 {
		return cli.SilentExit(cli.ExitOther)
	}
	return nil
}
