package agentcmd

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// printTurn prints what follows a prompt, up to the next. With reportsFailure, a turn that has failed is an error.
func printTurn(c *cli.Run, state thread.State, promptID string, reportsFailure bool) error {
	turn, over := state.Messages.Turn(promptID)
	failure := state.Error
	if len(turn.Messages) > 0 {
		failure = turn.Messages[0].Error
		turn.Messages = turn.Messages[1:]
	}
	// Once a later turn has started, the queue, the interrupt and the status are not about this one.
	var progress thread.State
	if !over {
		progress = thread.State{Queue: state.Queue, Interrupt: state.Interrupt, Status: state.Status}
	}
	text := describeThread(turn, progress)
	if failure == nil || !reportsFailure {
		return c.Print(state, text)
	}
	if !c.JSON && len(turn.Messages) > 0 {
		fmt.Println(text)
	}
	err := fault.New(fault.Code(failure.Code), "%s", failure.Message)
	err.Retryable = failure.Retryable
	if failure.Status != 0 {
		return err.With("status", failure.Status)
	}
	return err
}

// describeThread gives the messages that are shown, and then what the state says is going on.
func describeThread(shown thread.Transcript[thread.Message], state thread.State) string {
	entries := describeTranscript(shown)
	for _, queued := range state.Queue {
		entries = append(entries, "[queued] "+thread.TextOf(queued.Parts))
	}
	if state.Interrupt != nil {
		entries = append(entries, describeInterrupt(state.Interrupt))
	}
	if state.Error != nil {
		entries = append(entries, "[error] "+state.Error.Message)
	} else if state.Status.Phase == thread.Running {
		entries = append(entries, "[running]")
	}
	return cli.Printable(strings.Join(entries, "\n"))
}

func describeInterrupt(interrupt *thread.Interrupt) string {
	// The value has come as JSON, from a daemon of this version.
	var dialog api.Dialog
	encoded, _ := json.Marshal(interrupt.Value)
	_ = json.Unmarshal(encoded, &dialog)
	return fmt.Sprintf("[interrupt %s]\n%s", interrupt.ID, describeDialog(dialog))
}

// describeTranscript gives an entry for each part but reasoning. A subagent's are indented under its tool call.
func describeTranscript(shown thread.Transcript[thread.Message]) []string {
	var entries []string
	for _, message := range shown.Messages {
		for _, part := range message.Parts {
			switch {
			case message.Role == thread.User:
				entries = append(entries, prefixLines("> ", *part.Text))
			case part.Type == thread.TextPart:
				entries = append(entries, *part.Text)
			case part.Type == thread.ToolPart:
				entries = append(entries, fmt.Sprintf("[%s, %s] %s", part.ToolName, part.State, part.Input))
				for _, entry := range describeTranscript(shown.Subagents[part.ToolCallID]) {
					entries = append(entries, prefixLines("    ", entry))
				}
			}
		}
	}
	return entries
}

func prefixLines(prefix, text string) string {
	return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix)
}
