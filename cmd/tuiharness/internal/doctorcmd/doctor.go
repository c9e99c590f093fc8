package doctorcmd

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// The levels of a finding.
const (
	levelOK      = "ok"
	levelWarning = "warning"
	levelFailed  = "failed"
)

// finding is the result of one check.
type finding struct {
	Check  string `json:"check"`
	Level  string `json:"level"`
	Detail string `json:"detail"`
}

func passed(detail string) finding { return finding{Level: levelOK, Detail: detail} }

func warned(detail string) finding { return finding{Level: levelWarning, Detail: detail} }

func failed(err error) finding {
	failure := fault.From(err)
	return finding{Level: levelFailed, Detail: strings.TrimSpace(failure.Headline() + ". " + failure.Suggestion)}
}

func (f finding) named(check string) finding {
	f.Check = check
	return f
}

// Doctor returns the command that checks that sessions work on this machine.
func Doctor(c *cli.Run) *cobra.Command {
	return cli.SimpleCommand("doctor", "Drive a built-in program, and say what works on this machine",
		func() error { return runDoctor(c) })
}

func runDoctor(c *cli.Run) error {
	table := cli.InProcess()
	findings := append(runTerminalChecks(c.Ctx, table),
		checkKeeper(c, table).named("keeper"),
		checkStateDir().named("state"),
		checkDaemon(c).named("daemon"),
	)
	var lines []string
	for _, found := range findings {
		lines = append(lines, fmt.Sprintf("%-8s %-9s %s", found.Level, found.Check, found.Detail))
	}
	text := strings.Join(lines, "\n")
	if slices.ContainsFunc(findings, func(found finding) bool { return found.Level == levelFailed }) {
		return fault.New(fault.AssertionFailed, "some checks failed\n%s", text).With("checks", findings)
	}
	return c.Print(map[string]any{"checks": findings}, text)
}

func checkKeeper(c *cli.Run, table *api.Client) finding {
	info, err := api.Invoke[*api.InfoResult](c.Ctx, table, "info", sdk.Params{})
	switch {
	case err != nil:
		return failed(err)
	case info.Keeper == "" && info.Warning != "":
		return warned(info.Warning)
	default:
		return passed("programs are ended if their host is killed")
	}
}

func checkStateDir() finding {
	dir := sdk.StateDir()
	if err := tryWriting(dir); err != nil {
		return failed(fault.File("write to", dir, err).Suggest("Set TUIHARNESS_STATE_DIR."))
	}
	return passed(dir)
}

func tryWriting(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return err
	}
	closeErr := probe.Close()
	removeErr := os.Remove(probe.Name())
	return cmp.Or(closeErr, removeErr)
}

func checkDaemon(c *cli.Run) finding {
	status, err := c.Reach()
	if cli.CanLaunchAfter(err) {
		return passed("not running; it starts when it is needed")
	}
	if err != nil {
		return failed(err)
	}
	if err := cli.CheckVersion(status); err != nil {
		return failed(err)
	}
	if len(status.Skipped) > 0 {
		return warned(cli.DescribeStatus(status))
	}
	return passed(cli.DescribeStatus(status))
}
