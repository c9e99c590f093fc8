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
	description: "Run a line in a session that is at a shell or REPL prompt, wait until the prompt is back, " +
		"and return only that command's output. For a command that asks something or never ends, give waitText. " +
		"finished: false means that it is still running. Check that prompt is the shell's, and not a question.",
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
	// Prompt is the cursor's row at the end. The model needs it because a command's question looks like a prompt.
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
	if hasCode(err, fault.Timeout) {
		// A timeout has no output if the line was never entered.
		if output, ok := fault.From(err).Context["output"].(string); ok {
			return &execResult{Output: output, TimedOut: true}, nil
		}
	}
	if err != nil {
		return nil, err
	}
	result := &execResult{
		Output:    executed.Output,
		Finished:  executed.Finished,
		ExitCode:  executed.ExitCode,
		Truncated: executed.Truncated,
		Exit:      exitOf(api.ReadResult{Screen: executed.Screen}),
	}
	if result.Finished && result.Exit == nil {
		result.Prompt = executed.Screen.Lines[executed.Screen.Cursor.Row]
	}
	return result, nil
}

// keepEnd returns the last maxOutputBytes of a text, without a character that the cut has split.
func keepEnd(text string) string {
	start := max(0, len(text)-maxOutputBytes)
	return strings.ToValidUTF8(text[start:], "")
}
