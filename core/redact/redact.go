// Package redact hides secrets in the text of errors and traces.
package redact

import (
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// stars stands for hidden text whose length is not known.
const stars = "***"

// Message hides secrets, also where fault.Quote has escaped them or has cut one short.
func Message(message string, secrets []string) string {
	pieces := strings.Split(message, fault.CutMark)
	for index, piece := range pieces {
		endsInCut := index < len(pieces)-1
		for _, secret := range secrets {
			quoted := strconv.Quote(secret)
			escaped := quoted[1 : len(quoted)-1]
			piece = screen.Redact(piece, []string{escaped, secret})
			if endsInCut {
				piece = hideStartAtEnd(piece, escaped)
			}
		}
		pieces[index] = piece
	}
	return strings.Join(pieces, fault.CutMark)
}

// hideStartAtEnd hides the longest start of secret in which text ends.
func hideStartAtEnd(text, secret string) string {
	for length := min(len(secret), len(text)); length > 0; length-- {
		if before, ok := strings.CutSuffix(text, secret[:length]); ok {
			return before + stars
		}
	}
	return text
}

// Error hides secrets in an error's message, its suggestion and the texts of its context.
func Error(err error, secrets []string) *fault.Error {
	failure := fault.From(err)
	// A session gives its one internal error to every call, so that error must not be changed.
	if len(secrets) == 0 || failure.Code == fault.Internal {
		return failure
	}
	failure.Message = Message(failure.Message, secrets)
	failure.Suggestion = Message(failure.Suggestion, secrets)
	for key, value := range failure.Context {
		if text, ok := value.(string); ok {
			failure.Context[key] = Message(text, secrets)
		}
	}
	return failure
}
