package mcp

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// maxEchoedBytes is how much of a wrong argument an error repeats.
const maxEchoedBytes = 200

// toolError is an error that is already worded for the model. AgentCore's clients match how these start, so
// nothing is put before one.
type toolError string

func (e toolError) Error() string { return string(e) }

func toolErrorf(format string, args ...any) error { return toolError(fmt.Sprintf(format, args...)) }

// explain words an error of the table for the model, as the prefix, the message and the suggestion. It returns a
// toolError unchanged.
func explain(prefix string, err error) error {
	if _, isWorded := errors.AsType[toolError](err); isWorded {
		return err
	}
	failure := fault.From(err)
	return toolError(strings.TrimSpace(prefix + failure.Message + "\n\n" + failure.Suggestion))
}

func sessionNotFound(id string) error {
	return toolErrorf("Session not found: %s\nIt may have been closed. "+
		"tui_list_sessions shows the open ones, and tui_launch starts a new one.", fault.Shorten(id, maxEchoedBytes))
}
