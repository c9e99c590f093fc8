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

// turnAction is a command that calls a method which returns a turn.
type turnAction struct {
	use    string
	short  string
	method string
	count  cli.ArgCount
	// paramsOf turns the command's arguments into parameters of the method.
	paramsOf func(command *cobra.Command, args []string) (sdk.Params, error)
	// mayNotWait says that the method can return before the turn goes on.
	mayNotWait bool
	// takesText says that the command has the flag --text.
	takesText bool
}

var turnActions = []turnAction{
	{
		use: "ask PROMPT", short: "Submit a prompt, or standard input for -, and print the reply",
		method: "agent_ask", count: cli.OneArg, paramsOf: promptParams, mayNotWait: true,
	},
	{
		use: "wait", short: "Wait until the agent is idle or needs an answer",
		method: "agent_wait", paramsOf: fixedParams(nil),
	},
	{
		use: "approve", short: "Allow what the dialog asks for, this once",
		method: "agent_answer", paramsOf: fixedParams(sdk.Params{"approve": true}), mayNotWait: true,
	},
	{
		use: "deny", short: "Refuse what the dialog asks for",
		method: "agent_answer", paramsOf: fixedParams(sdk.Params{"approve": false}),
	},
	{
		use: "answer [OPTION...]", short: "Pick the dialog's options by their labels, or give a text",
		method: "agent_answer", count: cli.ArgCount{Least: 0, Most: math.MaxInt}, paramsOf: answerParams,
		mayNotWait: true, takesText: true,
	},
	{
		use: "interrupt", short: "Stop the turn that is running",
		method: "agent_interrupt", paramsOf: fixedParams(nil),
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
	if action.takesText {
		addTextFlag(command)
	}
	return c.OnSession(command, action.count, func(id string, args []string) error {
		params, err := action.paramsOf(command, args)
		if err != nil {
			return err
		}
		waiting := timeout.AsTimeout()
		if noWait {
			waiting["wait"] = false
		}
		var turn api.Turn
		err = c.Client.CallOn(c.Ctx, id, action.method, &turn, params, waiting)
		if err == nil {
			err = c.Print(turn, describeTurn(turn))
		}
		if *exitsByStatus {
			return exitForTurn(c, turn.Status, err)
		}
		return err
	})
}

func fixedParams(params sdk.Params) func(*cobra.Command, []string) (sdk.Params, error) {
	return func(*cobra.Command, []string) (sdk.Params, error) { return params, nil }
}

func promptParams(_ *cobra.Command, args []string) (sdk.Params, error) {
	prompt, err := cli.TextOrStdin(args[0])
	return sdk.Params{"prompt": prompt}, err
}

// answerParams reads a single option from standard input if it is "-".
func answerParams(command *cobra.Command, options []string) (sdk.Params, error) {
	if len(options) != 1 {
		return answerOf(command, options)
	}
	option, err := cli.TextOrStdin(options[0])
	if err != nil {
		return nil, err
	}
	return answerOf(command, []string{option})
}

func addTextFlag(command *cobra.Command) {
	command.Flags().String("text", "", "an answer of your own, where the question takes one")
}

// answerOf joins options and the flag --text. The method agent_answer and a thread's resume both take this form.
func answerOf(command *cobra.Command, options []string) (sdk.Params, error) {
	answer := sdk.Params{}
	if text := command.Flags().Lookup("text"); text.Changed {
		answer["text"] = text.Value.String()
	}
	switch {
	case len(options) > 1:
		answer["options"] = options
	case len(options) == 1:
		answer["option"] = options[0]
	case len(answer) == 0:
		return nil, cli.UsageError(command)
	}
	return answer, nil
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
