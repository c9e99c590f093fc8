package agentcmd

import (
	"fmt"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
)

// Agent returns the command that holds the commands for a coding agent.
func Agent(c *cli.Run) *cobra.Command {
	group := cli.CommandGroup("agent", "Drive a coding agent or a REPL by prompts and approvals",
		agentLaunchCommand(c), agentResumeCommand(c), agentEventsCommand(c), agentRequestsCommand(c),
		agentCheckAuthCommand(c), agentLoginCommand(c))
	for _, action := range turnActions {
		group.AddCommand(turnCommand(c, action))
	}
	return group
}

func agentEventsCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "events [NAME]", Short: "Print the hook events, one JSON object a line"}
	count := command.Flags().Int("count", 0, "wait until there are this many")
	timeout := cli.AddTimeoutFlag(command, "the profile's")
	return c.OnSession(command, cli.OptionalArg, func(id string, args []string) error {
		var result api.EventsResult
		params := sdk.Params{"name": cli.Argument(args, 0), "count": *count}
		if err := c.Client.CallOn(c.Ctx, id, "agent_events", &result, params, timeout.AsTimeout()); err != nil {
			return err
		}
		for _, event := range result.Events {
			fmt.Printf("%s\n", event)
		}
		return nil
	})
}

func agentRequestsCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "requests", Short: "Print what the scripted model was sent, one JSON object a line"}
	return c.OnSession(command, cli.NoArgs, func(id string, _ []string) error {
		var result api.RequestsResult
		if err := c.Client.CallOn(c.Ctx, id, "agent_requests", &result); err != nil {
			return err
		}
		for _, request := range result.Requests {
			if err := cli.PrintJSON(request); err != nil {
				return err
			}
		}
		return nil
	})
}
