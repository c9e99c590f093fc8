package session

import "github.com/tuiharness/tuiharness/core/screen"

// Package shell makes an Executed. The type is declared here because released Go programs name it so.

// Executed is what a command has done in a shell or a REPL.
type Executed struct {
	// Output is what the command has written, without the echo of its line, the next prompt and the final line ends.
	Output string `json:"output"`
	// ExitCode is the exit code of a command that has finished. It is null unless the shell marks it, or the
	// session's program has ended.
	ExitCode *int `json:"exit_code"`
	// Finished is true only if the command has ended, so that its shell is back at its prompt or has ended too.
	Finished bool `json:"finished"`
	// Truncated is true if the start of a very long output is missing.
	Truncated bool `json:"truncated"`
	// Screen is the screen at the end of the wait.
	Screen *screen.Screen `json:"screen"`
	// Waiting is true if the command has not finished because it waits for input. It may ask a question, show a
	// prompt of its own, want the rest of a statement, or be a full-screen program.
	Waiting bool `json:"waiting,omitzero"`
	// Prompt is the text left of the cursor while the command is waiting.
	Prompt string `json:"prompt,omitzero"`
}
