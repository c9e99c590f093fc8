package turn

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/tuiharness/tuiharness/core/fault"
)

// statusInMessage finds an HTTP status as agents word it, such as "API Error: 529" or "last status: 429".
var statusInMessage = regexp.MustCompile(`(?i)(?:^|\b(?:API Error|status|HTTP|code)\b\D{0,24}?)\b([45]\d\d)\b`)

// lostConnection finds the words for a request that has got no whole response, and so no status.
var lostConnection = regexp.MustCompile(
	`(?i)stream disconnected|connection (error|closed|dropped|lost|refused|reset)|unable to connect|request timed out`)

// serviceFailure is the error of a turn that the program has ended with a reason. status is 0 if no record has it.
func serviceFailure(reason string, status int) *fault.Error {
	failure := fault.New(fault.AgentFailed, "the turn failed: %s", cmp.Or(reason, "see the screen"))
	if groups := statusInMessage.FindStringSubmatch(reason); status == 0 && groups != nil {
		status, _ = strconv.Atoi(groups[1]) // It is three digits.
	}
	if status == 0 {
		failure.Retryable = lostConnection.MatchString(reason)
	} else {
		failure.Retryable = isTransient(status)
		failure.Context["status"] = status
	}
	if failure.Retryable {
		failure.Suggest("The model's service may answer if you ask again later.")
	}
	return failure
}

// isTransient holds for the statuses that the services' own SDKs retry: a timeout, a conflict, a rate limit and the
// server's errors.
func isTransient(status int) bool {
	return status == 408 || status == 409 || status == 429 || status >= 500
}
