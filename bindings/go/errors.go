package tuiharness

import (
	"errors"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Error is a failure, with a code such as "TIMEOUT".
type Error = fault.Error

// ErrorCode returns the code of an *Error, or "".
func ErrorCode(err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return string(failure.Code)
	}
	return ""
}

// IsRetryable reports whether the same call may succeed later.
func IsRetryable(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Retryable
}
