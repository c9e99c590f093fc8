package agentcmd

import (
	"os"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/local"
)

const resumeSummary = "Start an agent that has ended again, as after a restart of the daemon, with its conversation"

func agentResumeCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "resume", Short: resumeSummary}
	resume := addResumeFlags(c, command)
	return c.OnSession(command, cli.NoArgs, func(id string, _ []string) error { return resume(id) })
}

func threadResumeCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "resume ID", Short: resumeSummary, Args: cobra.ExactArgs(1)}
	resume := addResumeFlags(c, command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		id, _, err := findThread(c, args[0])
		if err != nil {
			return err
		}
		return resume(id)
	}
	return command
}

// addResumeFlags returns the function that resumes a session as those flags say.
func addResumeFlags(c *cli.Run, command *cobra.Command) func(id string) error {
	flags := command.Flags()
	var envFlag cli.EnvFlag
	envFlag.AddTo(flags)
	args := flags.StringArray("arg", nil, "an argument for the agent, instead of all those of its launch")
	return func(id string) error {
		env, err := envFlag.Variables()
		if err != nil {
			return err
		}
		params := sdk.Params{"env": env, "base_env": local.Variables(os.Environ())}
		if flags.Changed("arg") {
			params["args"] = *args
		}
		var result api.AgentResult
		if err := c.Client.CallOn(c.Ctx, id, "agent_resume", &result, params); err != nil {
			return err
		}
		return cli.AnnounceSession(id, launchedAgent{ID: id, AgentResult: result})
	}
}
