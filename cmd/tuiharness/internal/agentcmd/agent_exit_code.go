package agentcmd

import (
	"errors"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/fault"
)

// turnExitCodes are those of --exit-code, by a turn's status. They leave the low numbers to the codes of failures.
var turnExitCodes = map[string]int{
	"needs_approval": 10,
	"needs_answer":   11,
	"denied":         12,
	"interrupted":    13,
	"blocked":        14,
	"running":        15,
}

// exitRetryable is the code of --exit-code for a turn that has failed and may succeed later.
const exitRetryable = 16

const exitCodeHelp = "exit with 10 for needs_approval, 11 needs_answer, 12 denied, 13 interrupted, 14 blocked, " +
	"15 running, 16 an API error that may pass"

// exitForTurn returns what makes the command exit with the code of a turn's status, or of the error that it has had.
func exitForTurn(c *cli.Run, status string, err error) error {
	failure, isOurs := errors.AsType[*fault.Error](err)
	if isOurs && failure.Code == fault.AgentFailed && failure.Retryable {
		c.PrintFailure(failure)
		return cli.SilentExit(exitRetryable)
	}
	if code, hasCode := turnExitCodes[status]; hasCode && err == nil {
		return cli.SilentExit(code)
	}
	return err
}
