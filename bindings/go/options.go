package tuiharness

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Option adds parameters to a call. A call fails with VALIDATION_ERROR if it does not take a parameter, or gets two
// different values for one. The exception is WithTimeout, of which the last counts.
type Option = Params

// WithFull adds the elements and the state to a screenshot.
func WithFull() Option { return Option{"format": "full"} }

// WithStructured gives a screenshot the elements and the state in place of the lines.
func WithStructured() Option { return Option{"format": "structured"} }

// WithDiff gives a screenshot only the rows that have changed since the previous one with this option.
func WithDiff() Option { return Option{"format": "diff"} }

// WithScrollback adds rows of history to a screenshot or a wait.
func WithScrollback(rows int) Option { return Option{"scrollback": rows} }

// WithTimeout limits a call to a number of milliseconds. It replaces an earlier WithTimeout, so that a helper can
// put its default in front of its caller's options.
func WithTimeout(ms int) Option { return Option{"timeout_ms": ms} }

// WithDelay makes Type pause for a number of milliseconds between keys.
func WithDelay(ms int) Option { return Option{"delay_ms": ms} }

// WithSecret keeps the text of Type, Paste, Submit, Fill or Exec out of errors, recordings and stored screens.
func WithSecret() Option { return Option{"secret": true} }

// WaitText waits for a text: on the screen for Wait, and in the output for Exec.
func WaitText(text string) Option { return Option{"text": text} }

// WaitRegex is WaitText with a regular expression.
func WaitRegex(pattern string) Option { return Option{"regex": pattern} }

// WaitGone waits until a text is not on the screen.
func WaitGone(text string) Option { return Option{"gone": text} }

// WaitStable waits until the screen has stopped changing.
func WaitStable() Option { return Option{"stable": true} }

// WaitRawMode waits until the program takes its input key by key.
func WaitRawMode() Option { return Option{"raw_mode": true} }

// WaitExit waits until the program has ended.
func WaitExit() Option { return Option{"exit": true} }

// StopOnError ends a pipeline at its first failed step.
func StopOnError() Option { return Option{"stop_on_error": true} }

// mustAgree names the parameters that say what a call is to do, rather than how. A second value for one of them
// is a mistake, whereas any other option may override a default that a helper has put before it.
var mustAgree = []string{
	"session", "text", "regex", "gone", "gone_regex", "wait_text", "wait_regex",
	"input", "base64", "steps", "label", "prompt", "paste", "submit",
}

// mergeOptions joins options into the parameters of one call.
func mergeOptions(options []Option) (Params, error) {
	params := Params{}
	for _, option := range options {
		for name, value := range option {
			earlier, isRepeated := params[name]
			if isRepeated && slices.Contains(mustAgree, name) && !sameJSON(earlier, value) {
				// The values stay out of the message, because one may be a secret.
				return nil, fault.New(fault.Validation, "the call has two different values for %q", name).
					Suggest("Leave out one of the options, or make a call for each.")
			}
			params[name] = value
		}
	}
	return params, nil
}

// sameJSON reports whether two values are the same to the daemon, as int(1) and int64(1) are.
func sameJSON(a, b any) bool {
	first, firstErr := json.Marshal(a)
	second, secondErr := json.Marshal(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
