// Package fault holds the one error type that every front end reports, and its catalog.
package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"strings"
)

// Error is a failure as callers see it.
type Error struct {
	// Code names the failure exactly.
	Code Code `json:"code"`
	// Category is the kind of failure, by which a binding chooses its exception class.
	Category string `json:"category"`
	// Message says what has gone wrong. It ends with the screen if a running program is concerned.
	Message string `json:"message"`
	// Retryable says that the same call may succeed later.
	Retryable bool `json:"retryable"`
	// Suggestion says what to try next, or is empty.
	Suggestion string `json:"suggestion"`
	// Context has the facts that a program can act on.
	Context map[string]any `json:"context"`
}

// New makes an error with a formatted message.
func New(code Code, format string, args ...any) *Error {
	kind := Catalog[code]
	return &Error{
		Code:      code,
		Category:  kind.Category,
		Retryable: kind.Retryable,
		Message:   fmt.Sprintf(format, args...),
		Context:   map[string]any{},
	}
}

func (e *Error) Error() string { return e.Message }

// Headline is the message without the screen that it may end in.
func (e *Error) Headline() string {
	headline, _, _ := strings.Cut(e.Message, "\n\nScreen (")
	return headline
}

// Suggest says what to try next.
func (e *Error) Suggest(format string, args ...any) *Error {
	e.Suggestion = fmt.Sprintf(format, args...)
	return e
}

// With attaches a fact that a program can act on.
func (e *Error) With(key string, value any) *Error {
	e.Context[key] = value
	return e
}

// File reports a file that could not be read or written. what completes "cannot".
func File(what, path string, cause error) *Error {
	if withPath, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = withPath.Err
	}
	return New(FileError, "cannot %s %s: %v", what, path, cause).With("path", path)
}

// From returns the Error inside err. Any other error is a bug of ours, and so INTERNAL.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return New(Internal, "%v", err)
}

// Is reports whether err is an error with a code. It is false for nil.
func Is(err error, code Code) bool { return err != nil && From(err).Code == code }

// Recover hands a panic to report instead of letting it kill the host process. Defer it.
func Recover(report func(*Error)) {
	if cause := recover(); cause != nil {
		report(New(Internal, "tuiharness failed: %v", cause).
			Suggest("This is a bug in tuiharness. Please report it with context.stack.").
			With("stack", string(debug.Stack())))
	}
}
