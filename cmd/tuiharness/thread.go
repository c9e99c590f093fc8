package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

func (c *cli) thread() *cobra.Command {
	return commandGroup("thread", "Hold a conversation that apps can follow and steer over HTTP",
		c.threadOpen(), c.threadSend(), c.threadAnswer(), c.threadCancel(), c.threadShow())
}

func (c *cli) threadOpen() *cobra.Command {
	command := &cobra.Command{
		Use: "open --id ID (--prompt REGEX | --profile NAME) [-- COMMAND [ARGS...]]", Short: "Start a REPL or an agent as a thread, in this directory",
		Example: "  tuiharness thread open --id py --prompt '>>> $' -- python3\n  tuiharness thread open --id fix --profile claude",
	}
	launch, flags := launchFlags(command), command.Flags()
	id := flags.String("id", "", "the thread's id, which is the session's name")
	prompt := flags.String("prompt", "", "a pattern for a REPL's prompt, the text left of the cursor")
	profile := flags.String("profile", "", "claude, codex or a profile of e2e.toml")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if *id == "" || *prompt+*profile == "" {
			return fault.New(fault.Validation, "usage: %s", command.UseLine())
		}
		params, err := launch(*profile)
		if err != nil {
			return err
		}
		params["name"], params["prompt"], params["allow_dialog"] = *id, *prompt, true
		params["cwd"] = cmp.Or(params["cwd"].(string), fromHere("."))
		if len(args) > 0 {
			if params["command"], params["args"] = args[0], args[1:]; strings.Contains(args[0], "/") {
				params["command"] = fromHere(args[0])
			}
		}
		return c.launchAgent(params)
	}
	return command
}

// onThread completes a command that takes a thread's id and more arguments, and makes one command of them.
// It prints the turn that it has started, or else the latest.
func (c *cli) onThread(command *cobra.Command, more int, build func(args []string, now thread.State) (sdk.Params, error)) *cobra.Command {
	noWait := command.Flags().Bool("no-wait", false, "return without waiting for the agent")
	return c.onNamedThread(command, more, func(id string, args []string, now api.ThreadState) error {
		order, err := build(args, now.State)
		if err != nil {
			return err
		}
		var applied api.Applied
		if err := c.client.CallOn(c.ctx, id, "thread_send", &applied, sdk.Params{"commands": []any{order}}); err != nil {
			return err
		} else if len(applied.Refused) > 0 {
			return applied.Refused[0]
		}
		sent, _ := order["id"].(string)
		own := cmp.Or(sent, now.State.Messages.LatestPrompt())
		turn, over := applied.State.Messages.Turn(own)
		for now = applied.ThreadState; !*noWait && !over && now.State.Status.Phase == thread.Running; turn, over = now.State.Messages.Turn(own) {
			if now, err = c.threadState(id, &now.Revision); err != nil {
				return err
			}
		}
		return c.printTurn(turn, now.State, over, order["type"] != thread.Cancel)
	})
}

// printTurn leaves out the prompt, and what the state says about later turns.
func (c *cli) printTurn(turn thread.Transcript[thread.Message], state thread.State, over, mayFail bool) error {
	failure, rest := state.Error, state
	if len(turn.Messages) > 0 {
		failure, turn.Messages = turn.Messages[0].Error, turn.Messages[1:]
	}
	if rest.Error = nil; over {
		rest = thread.State{}
	}
	if failure == nil || !mayFail {
		return c.print(state, describeThread(turn, rest))
	}
	if !c.json && len(turn.Messages) > 0 {
		fmt.Println(describeThread(turn, rest))
	}
	return fault.New(fault.Code(failure.Code), "%s", failure.Message)
}

func (c *cli) onNamedThread(command *cobra.Command, more int, run func(id string, args []string, now api.ThreadState) error) *cobra.Command {
	command.Args, command.RunE = cobra.ExactArgs(1+more), func(_ *cobra.Command, args []string) error {
		if err := c.connect(); err != nil {
			return err
		}
		now, err := c.threadState(args[0], nil)
		if err != nil {
			return err
		}
		return run(args[0], args[1:], now)
	}
	return command
}

func (c *cli) threadState(id string, after *int64) (now api.ThreadState, err error) {
	err = c.client.CallOn(c.ctx, id, "thread_state", &now, sdk.Params{"after": after})
	return now, err
}

func (c *cli) threadSend() *cobra.Command {
	command := &cobra.Command{Use: "send ID TEXT", Short: "Send a message, or standard input for -, and print what follows it"}
	steer := command.Flags().Bool("steer", false, "put it at the front of the queue")
	return c.onThread(command, 1, func(args []string, _ thread.State) (sdk.Params, error) {
		text, err := textOrStdin(args[0])
		order := sdk.Params{"type": thread.SendMessage, "id": uuid.NewString(), "parts": thread.Text(text)}
		if *steer {
			order["behavior"] = thread.Steer
		}
		return order, err
	})
}

func (c *cli) threadAnswer() *cobra.Command {
	command := &cobra.Command{Use: "answer ID approve|deny|TEXT", Short: "Answer the thread's interrupt"}
	interrupt := command.Flags().String("interrupt", "", "the interrupt's id, so that no later one is answered instead")
	return c.onThread(command, 1, func(args []string, now thread.State) (sdk.Params, error) {
		if now.Interrupt == nil {
			return nil, fault.New(fault.InvalidInput, "the thread waits for no answer")
		}
		return sdk.Params{"type": thread.Resume, "interruptId": cmp.Or(*interrupt, now.Interrupt.ID), "value": args[0]}, nil
	})
}

func (c *cli) threadCancel() *cobra.Command {
	return c.onThread(&cobra.Command{Use: "cancel ID", Short: "Stop the turn that is running"}, 0, func([]string, thread.State) (sdk.Params, error) {
		return sdk.Params{"type": thread.Cancel}, nil
	})
}

func (c *cli) threadShow() *cobra.Command {
	return c.onNamedThread(&cobra.Command{Use: "show ID", Short: "Print the conversation"}, 0, func(_ string, _ []string, now api.ThreadState) error {
		return c.print(now.State, describeThread(now.State.Messages.View(), now.State))
	})
}

func describeThread(shown thread.Transcript[thread.Message], state thread.State) string {
	lines := describeTranscript(shown)
	for _, queued := range state.Queue {
		lines = append(lines, "[queued] "+thread.TextOf(queued.Parts))
	}
	if state.Interrupt != nil {
		dialog, _ := state.Interrupt.Value.(map[string]any)
		options, _ := dialog["options"].([]any)
		lines = append(lines, fmt.Sprintf("[interrupt %s]\n%v", state.Interrupt.ID, dialog["text"]))
		for _, option := range options {
			lines = append(lines, fmt.Sprint("- ", option))
		}
	}
	if state.Error != nil {
		lines = append(lines, "[error] "+state.Error.Message)
	} else if state.Status.Phase == thread.Running {
		lines = append(lines, "[running]")
	}
	return printable(strings.Join(lines, "\n"))
}

func describeTranscript(shown thread.Transcript[thread.Message]) (lines []string) {
	for _, message := range shown.Messages {
		for _, part := range message.Parts {
			switch {
			case message.Role == thread.User:
				lines = append(lines, "> "+strings.ReplaceAll(*part.Text, "\n", "\n> "))
			case part.Type == thread.TextPart:
				lines = append(lines, *part.Text)
			case part.Type == thread.ToolPart:
				lines = append(lines, fmt.Sprintf("[%s, %s] %s", part.ToolName, part.State, part.Input))
				for _, line := range describeTranscript(shown.Subagents[part.ToolCallID]) {
					lines = append(lines, "    "+strings.ReplaceAll(line, "\n", "\n    "))
				}
			}
		}
	}
	return lines
}
