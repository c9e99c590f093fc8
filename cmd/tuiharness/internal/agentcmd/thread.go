package agentcmd

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/core/thread/client"
)

// Thread returns the command that holds the commands for threads.
func Thread(c *cli.Run) *cobra.Command {
	return cli.CommandGroup("thread", "Hold a conversation that apps can follow and steer over HTTP",
		threadOpenCommand(c), threadSendCommand(c), threadAnswerCommand(c), threadCancelCommand(c),
		threadShowCommand(c), threadResumeCommand(c))
}

func threadOpenCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "open --id ID (--prompt REGEX | --profile NAME) [-- COMMAND [ARGS...]]",
		Short: "Start a REPL or an agent as a thread, in this directory",
		Example: `  tuiharness thread open --id py --prompt '>>> $' -- python3
  tuiharness thread open --id fix --profile claude`,
	}
	var launch launchFlags
	launch.addTo(command)
	flags := command.Flags()
	id := flags.String("id", "", "the thread's id, which is the session's name")
	prompt := flags.String("prompt", "", "a pattern for a REPL's prompt, the text left of the cursor")
	profile := flags.String("profile", "", "a built-in agent such as claude, or a profile of e2e.toml")
	command.RunE = func(_ *cobra.Command, program []string) error {
		hasPromptOrProfile := *prompt != "" || *profile != ""
		if *id == "" || !hasPromptOrProfile {
			return cli.UsageError(command)
		}
		launch.dir = cmp.Or(launch.dir, ".")
		params, err := launch.params(*profile)
		if err != nil {
			return err
		}
		params["name"] = *id
		params["prompt"] = *prompt
		params["allow_dialog"] = true
		if len(program) > 0 {
			params["command"] = programPath(program[0])
			params["args"] = program[1:]
		}
		return launchAgent(c, params)
	}
	return command
}

// programPath makes a path absolute, and leaves a bare name to be looked up in PATH.
func programPath(program string) string {
	if strings.ContainsAny(program, "/"+string(filepath.Separator)) {
		return local.Absolute(program)
	}
	return program
}

func threadSendCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "send ID TEXT",
		Short: "Send a message, or standard input for -, and print what follows it",
		Args:  cobra.ExactArgs(2),
	}
	steer := command.Flags().Bool("steer", false, "put it at the front of the queue")
	return sendsToThread(c, command, func(args []string, _ thread.State) (sdk.Params, error) {
		text, err := cli.TextOrStdin(args[0])
		if err != nil {
			return nil, err
		}
		message := sdk.Params{"type": thread.SendMessage, "id": uuid.NewString(), "parts": thread.Text(text)}
		if *steer {
			message["behavior"] = thread.Steer
		}
		return message, nil
	})
}

func threadAnswerCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "answer ID [approve | deny | OPTION...]",
		Short: "Answer the thread's interrupt",
		Args:  cobra.MinimumNArgs(1),
	}
	addTextFlag(command)
	interrupt := command.Flags().String("interrupt", "", "the interrupt's id, so that no later one is answered instead")
	return sendsToThread(c, command, func(args []string, state thread.State) (sdk.Params, error) {
		answer, err := answerOf(command, args)
		if err != nil {
			return nil, err
		}
		if state.Interrupt == nil {
			return nil, fault.New(fault.InvalidInput, "the thread waits for no answer")
		}
		interruptID := cmp.Or(*interrupt, state.Interrupt.ID)
		return sdk.Params{"type": thread.Resume, "interruptId": interruptID, "value": answer}, nil
	})
}

func threadCancelCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "cancel ID", Short: "Stop the turn that is running", Args: cobra.ExactArgs(1)}
	return sendsToThread(c, command, func([]string, thread.State) (sdk.Params, error) {
		return sdk.Params{"type": thread.Cancel}, nil
	})
}

func threadShowCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{Use: "show ID", Short: "Print the conversation", Args: cobra.ExactArgs(1)}
	command.RunE = func(_ *cobra.Command, args []string) error {
		_, state, err := findThread(c, args[0])
		if err != nil {
			return err
		}
		return c.Print(state, describeThread(state.Messages.View(), state))
	}
	return command
}

// findThread connects, and returns the id of a thread's session and its state.
func findThread(c *cli.Run, name string) (string, thread.State, error) {
	if err := c.Connect(); err != nil {
		return "", thread.State{}, err
	}
	id, err := c.Resolve(name)
	if err != nil {
		return "", thread.State{}, err
	}
	var current api.ThreadState
	err = c.Client.CallOn(c.Ctx, id, "thread_state", &current)
	return id, current.State, err
}

// requestBuilder makes one of the thread protocol's commands from the arguments after the thread's id.
type requestBuilder func(args []string, state thread.State) (sdk.Params, error)

// sendsToThread completes a command that sends something to the thread which its first argument names. It prints
// the turn that this starts, or else the latest one.
func sendsToThread(c *cli.Run, command *cobra.Command, build requestBuilder) *cobra.Command {
	noWait := command.Flags().Bool("no-wait", false, "return without waiting for the agent")
	command.RunE = func(_ *cobra.Command, args []string) error {
		id, before, err := findThread(c, args[0])
		if err != nil {
			return err
		}
		request, err := build(args[1:], before)
		if err != nil {
			return err
		}
		update, err := sendToThread(c, id, request)
		if err != nil {
			return err
		}
		messageID, _ := request["id"].(string)
		promptID := cmp.Or(messageID, before.Messages.LatestPrompt())
		state := update.State
		if !*noWait {
			state, err = awaitTurn(c, id, promptID, update)
			if err != nil {
				return err
			}
		}
		// A cancel has done its job even if the turn has failed.
		reportsFailure := request["type"] != thread.Cancel
		return printTurn(c, state, promptID, reportsFailure)
	}
	return command
}

func sendToThread(c *cli.Run, id string, request sdk.Params) (client.Update, error) {
	var applied api.Applied
	if err := c.Client.CallOn(c.Ctx, id, "thread_send", &applied, sdk.Params{"commands": []any{request}}); err != nil {
		return client.Update{}, err
	}
	if len(applied.Refused) > 0 {
		return client.Update{}, applied.Refused[0]
	}
	return client.Update(applied.ThreadState), nil
}

// awaitTurn returns the first state in which a prompt's turn is over, or the agent does not run.
func awaitTurn(c *cli.Run, id, promptID string, first client.Update) (thread.State, error) {
	next := func(latest client.Update) (client.Update, error) {
		var update api.ThreadState
		err := c.Client.CallOn(c.Ctx, id, "thread_state", &update, sdk.Params{"after": latest.Revision})
		return client.Update(update), err
	}
	var last thread.State
	for state, err := range client.Follow(first, next) {
		if err != nil {
			return thread.State{}, err
		}
		last = state
		if _, over := state.Messages.Turn(promptID); over {
			break
		}
	}
	return last, nil
}
