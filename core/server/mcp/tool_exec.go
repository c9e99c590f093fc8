package mcp

import (
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// maxOutputBytes bounds what one command or one reply puts into a model's context.
const maxOutputBytes = 32 << 10

var execTool = tool{
	name:  "tui_exec",
	title: "Run Command",
	hints: openWorld,
	description: "Run a line in a session that is at a shell or REPL prompt, and return that command's output " +
		"when it has finished or waits for input. waiting: true means that it asks something or shows a prompt of " +
		"its own, which the next tui_exec answers; a full-screen program needs keys instead. " +
		"For a command that never ends, give waitText. truncated: true means that the output lacks its start.",
	help: []argumentHelp{sessionHelp, {
		"input":     "The line to run",
		"waitText":  "Return as soon as this is in the output",
		"timeoutMs": fmt.Sprintf("Default %d. The command is not stopped then", agentcore.TimeoutMs),
	}},
}

type execArgs struct {
	sessionArgs
	Input     *string     `json:"input"`
	WaitText  *string     `json:"waitText,omitempty"`
	TimeoutMs *api.Millis `json:"timeoutMs,omitempty"`
}

type execResult struct {
	Output   string `json:"output"`
	Finished bool   `json:"finished"`
	// ExitCode is the command's, where the shell reports it.
	ExitCode *int `json:"exitCode,omitzero"`
	// Truncated says that the start of the output is left out.
	Truncated bool `json:"truncated,omitzero"`
	TimedOut  bool `json:"timedOut,omitzero"`
	// Waiting says that the command has not finished because it waits for input.
	Waiting bool `json:"waiting,omitzero"`
	// Prompt is the cursor's row at the end, which shows the model where its next line would go.
	Prompt string `json:"prompt,omitzero"`
	// Exit is there if the shell itself has ended.
	Exit *exitStatus `json:"exit,omitzero"`
}

func (r request) exec(args *execArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	result, err := r.runLine(t, args)
	if err != nil {
		return nil, explain("Failed to run the command in session "+t.id+": ", err)
	}
	if len(result.Output) > maxOutputBytes {
		result.Truncated = true
	}
	result.Output = keepEnd(result.Output)
	return result, nil
}

// runLine does not fail if the command outlasts the timeout, but returns what it has printed by then.
func (r request) runLine(t *terminal, args *execArgs) (*execResult, error) {
	var executed api.ExecResult
	params := object{"input": args.Input, "wait_text": args.WaitText, "timeout_ms": args.TimeoutMs}
	err := r.call(t, "exec", params, &executed)
	if fault.Is(err, fault.Timeout) {
		// A timeout has no output if the line was never entered.
		facts := fault.From(err).Context
		if output, ok := facts["output"].(string); ok {
			return &execResult{Output: output, Truncated: facts["truncated"] == true, TimedOut: true}, nil
		}
	}
	if err != nil {
		return nil, err
	}
	result := &execResult{
		Output:    executed.Output,
		Finished:  executed.Finished,
		Waiting:   executed.Waiting,
		ExitCode:  executed.ExitCode,
		Truncated: executed.Truncated,
		Exit:      exitOf(api.ReadResult{Screen: executed.Screen}),
	}
	if (result.Finished || result.Waiting) && result.Exit == nil {
		result.Prompt = executed.Screen.Lines[executed.Screen.Cursor.Row]
	}
	return result, nil
}

// keepEnd returns the last maxOutputBytes of a text, without a character that the cut has split.
func keepEnd(text string) string {
	start := max(0, len(text)-maxOutputBytes)
	return strings.ToValidUTF8(text[start:], "")
}
