package agentcmd

import (
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

func agentCheckAuthCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "check-auth [PROFILE]",
		Short: "Fail unless the agent's config directory has a login",
		Args:  cobra.MaximumNArgs(1),
	}
	var profile profileFlags
	profile.addTo(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		return authenticate(c, profile.params(cli.Argument(args, 0)))
	}
	return command
}

func agentLoginCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "login [PROFILE]",
		Short: "Run the agent's own login, for its config directory",
		Long: `Run the agent's own login, for its config directory. Without --browser, it runs in this terminal.
The browser command gets the consent page's URL as its last argument. It prints the URL that the
provider redirects to, or goes there itself.`,
		Example: "  tuiharness agent login claude\n  tuiharness agent login codex --browser 'node consent.mjs'",
		Args:    cobra.MaximumNArgs(1),
	}
	var profile profileFlags
	profile.addTo(command)
	timeout := cli.AddTimeoutFlag(command, "5m")
	browser := command.Flags().String("browser", "", "a shell command that consents")
	ifNeeded := command.Flags().Bool("if-needed", false, "do nothing if there is a login")
	command.RunE = func(_ *cobra.Command, args []string) error {
		params := profile.params(cli.Argument(args, 0))
		params["timeout_ms"] = timeout.Milliseconds
		params["login"] = "always"
		if *ifNeeded {
			params["login"] = "if_needed"
		}
		if *browser != "" {
			// The URL is appended to this list, and so reaches the script as $1, never as shell code.
			params["browser"] = []string{"/bin/sh", "-c", *browser + ` "$1"`, "browser"}
		}
		return authenticate(c, params)
	}
	return command
}

// authenticate runs in this process, because the daemon has no terminal and stores its sessions' screens.
func authenticate(c *cli.Run, params sdk.Params) error {
	result, err := api.Invoke[*api.AuthResult](c.Ctx, cli.InProcess(), "agent_auth", params)
	if err != nil {
		return err
	}
	if !result.LoggedIn {
		return fault.New(fault.LoginFailed, "not logged in").
			Suggest("Run tuiharness agent login.").
			With("output", result.Output)
	}
	return c.Print(result, "logged in")
}
