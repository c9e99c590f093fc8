package agentcmd

import (
	"fmt"
	"math"
	"strings"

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

// turnAction is a command that calls a method which returns a turn.
type turnAction struct {
	use    string
	short  string
	method string
	// argParam names the parameter that the command's one argument gives. It is "" if there is no argument.
	argParam string
	// params are the same in every call.
	params sdk.Params
	// mayNotWait says that the method can return before the turn goes on.
	mayNotWait bool
	// isAnswer says that the arguments are a dialog's options, and that --text may go with them.
	isAnswer bool
}

var turnActions = []turnAction{
	{
		use: "ask PROMPT", short: "Submit a prompt, or standard input for -, and print the reply",
		method: "agent_ask", argParam: "prompt", mayNotWait: true,
	},
	{
		use: "wait", short: "Wait until the agent is idle or needs an answer",
		method: "agent_wait",
	},
	{
		use: "approve", short: "Allow what the dialog asks for, this once",
		method: "agent_answer", params: sdk.Params{"approve": true}, mayNotWait: true,
	},
	{
		use: "deny", short: "Refuse what the dialog asks for",
		method: "agent_answer", params: sdk.Params{"approve": false},
	},
	{
		use: "answer [OPTION...]", short: "Pick the dialog's options by their labels, or give a text",
		method: "agent_answer", isAnswer: true, mayNotWait: true,
	},
	{
		use: "interrupt", short: "Stop the turn that is running",
		method: "agent_interrupt",
	},
}

func turnCommand(c *cli.Run, action turnAction) *cobra.Command {
	command := &cobra.Command{Use: action.use, Short: action.short}
	timeout := cli.AddTimeoutFlag(command, "the profile's")
	exitsByStatus := command.Flags().Bool("exit-code", false, exitCodeHelp)
	noWait := false
	if action.mayNotWait {
		command.Flags().BoolVar(&noWait, "no-wait", false, "return as soon as the agent has taken the input")
	}
	count := cli.NoArgs
	if action.argParam != "" {
		count = cli.OneArg
	}
	if action.isAnswer {
		count = cli.ArgCount{Least: 0, Most: math.MaxInt}
		command.Flags().String("text", "", "an answer of your own, where the question takes one")
	}
	return c.OnSession(command, count, func(id string, args []string) error {
		params := timeout.AsTimeout()
		if err := action.addArguments(params, command, args); err != nil {
			return err
		}
		if noWait {
			params["wait"] = false
		}
		var turn api.Turn
		err := c.Client.CallOn(c.Ctx, id, action.method, &turn, action.params, params)
		if err == nil {
			err = c.Print(turn, describeTurn(turn))
		}
		if *exitsByStatus {
			return exitForTurn(c, turn.Status, err)
		}
		return err
	})
}

func (action turnAction) addArguments(params sdk.Params, command *cobra.Command, args []string) error {
	var err error
	switch {
	case action.isAnswer:
		err = addAnswer(params, command, args)
	case action.argParam != "":
		params[action.argParam], err = cli.TextOrStdin(args[0])
	}
	return err
}

// addAnswer adds the options and the text that the answer command was given.
func addAnswer(params sdk.Params, command *cobra.Command, options []string) error {
	text := command.Flags().Lookup("text")
	if text.Changed {
		params["text"] = text.Value.String()
	}
	var err error
	switch {
	case len(options) > 1:
		params["options"] = options
	case len(options) == 1:
		params["option"], err = cli.TextOrStdin(options[0])
	case !text.Changed:
		err = cli.UsageError(command)
	}
	return err
}

func describeTurn(turn api.Turn) string {
	lines := []string{turn.Reply}
	if turn.Status != "done" {
		lines = append(lines, "["+turn.Status+"]")
	}
	if turn.Dialog != nil {
		lines = append(lines, describeDialog(*turn.Dialog))
	}
	return cli.Printable(strings.TrimLeft(strings.Join(lines, "\n"), "\n"))
}

// describeDialog always gives the whole call, since the text need not have its numbers and switches.
func describeDialog(dialog api.Dialog) string {
	lines := []string{dialog.Text}
	if dialog.Tool != nil {
		lines = append(lines, fmt.Sprintf("[%s] %s", dialog.Tool.ToolName, dialog.Tool.Input))
	}
	for _, option := range dialog.Options {
		lines = append(lines, "- "+option)
	}
	if dialog.Multiple {
		lines = append(lines, "[several options can be given]")
	}
	if dialog.TakesText {
		lines = append(lines, "[--text gives an answer of your own]")
	}
	return strings.Join(lines, "\n")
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
