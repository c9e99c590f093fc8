package sessioncmd

import (
	"os"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// Snapshot returns the command that compares the screen with a stored one.
func Snapshot(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "snapshot PATH",
		Short: "Retry until the screen matches a snapshot file, or write that file",
		Long: `Retry until the screen matches a snapshot file, and print "matched". Otherwise exit with 1 and the rows
that differ. A missing file is written, but not while the variable CI is set.`,
		Example: `  tuiharness snapshot snapshots/menu.txt --styles
  tuiharness snapshot snapshots/done.txt --mask '\d+ ms' --update`,
	}
	flags := command.Flags()
	update := flags.BoolP("update", "u", false, "write the file if it differs or is missing")
	styles := flags.Bool("styles", false, "compare colours and attributes too")
	region := addRegionFlag(flags)
	flags.Var(&parsedFlag{kind: "role", parse: locateRole}, "within", "only the one element of this kind")
	flags.Var(&parsedFlag{kind: "json", parse: parseObject}, "locator", "only the one match of this locator")
	command.MarkFlagsMutuallyExclusive("region", "within", "locator")
	patterns := flags.StringArray("mask", nil, "hide the matches of this `pattern`; may be repeated")
	regions := flags.StringArray("mask-region", nil, "hide this `region`; may be repeated")
	timeout := cli.AddTimeoutFlag(command, "5000")
	return c.OnSession(command, cli.OneArg, func(id string, args []string) error {
		mask, err := maskOf(*patterns, *regions)
		if err != nil {
			return err
		}
		params := sdk.Params{
			"path":        local.Absolute(args[0]),
			"styles":      *styles,
			"region":      region.value,
			"mask":        mask,
			"update_with": "--update",
			// The daemon may have been started under CI or outside it, and the caller's setting is what counts.
			"base_env": map[string]string{"CI": os.Getenv("CI")},
		}
		copyFlag(params, "locator", flags, "within")
		copyFlag(params, "locator", flags, "locator")
		if *update {
			params["update"] = "all"
		}
		var result api.SnapshotResult
		if err := c.Client.CallOn(c.Ctx, id, "snapshot", &result, params, timeout.AsTimeout()); err != nil {
			return err
		}
		return c.Print(result, result.Status)
	})
}

func maskOf(patterns, regions []string) ([]any, error) {
	var mask []any
	for _, pattern := range patterns {
		mask = append(mask, pattern)
	}
	for _, text := range regions {
		region, err := parseRegion(text)
		if err != nil {
			return nil, fault.New(fault.Validation, "--mask-region %s: %v", fault.Quote(text), err)
		}
		mask = append(mask, region)
	}
	return mask, nil
}
