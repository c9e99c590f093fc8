package tuitest

import (
	"context"
	"maps"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// table runs the methods, in this process.
var table = api.NewRegistry(os.Environ).NewClient()

// params are the parameters of a method, or the fields of an object in them.
type params = map[string]any

// Error is the failure of a call, with a code such as "TIMEOUT".
type Error = fault.Error

// Call runs any method of docs/reference/methods.md on a terminal. It does not end the test if the method fails, but
// returns an [*Error], and it may be used from any goroutine. R is the type of the method's result, or any.
func Call[R any](term *Terminal, method string, parameters map[string]any) (R, error) {
	all := params{"session": term.handle}
	maps.Copy(all, parameters)
	return invoke[R](method, all)
}

func invoke[R any](method string, parameters params) (R, error) {
	if err := checkParam("", parameters, parameters["session"]); err != nil {
		var none R
		return none, err
	}
	lines := callers()
	if len(lines) > 0 && api.TakesSource(method) {
		parameters["source"] = lines[0]
	}
	// The test's own context would end before its clean-up functions, which may still use a terminal.
	return api.Invoke[R](context.Background(), table, method, parameters)
}

// checkParam refuses what would silently change its meaning as JSON: a text with invalid bytes, and a locator of
// another terminal than the one with the handle.
func checkParam(name string, value, handle any) error {
	switch value := value.(type) {
	case string:
		if !utf8.ValidString(value) {
			return fault.New(fault.Validation, "%s is not valid UTF-8", name)
		}
	case []string:
		return checkParam(name, strings.Join(value, " "), handle)
	case Locator:
		if value.term == nil || value.term.handle != handle {
			return fault.New(fault.Validation, "the locator for %q is not one of this terminal", name)
		}
		return checkParam(name, value.fields, handle)
	case params:
		for name, field := range value {
			if err := checkParam(name, field, handle); err != nil {
				return err
			}
		}
	}
	return nil
}

// must runs a method, and ends the test if it fails. own has the parameters that no option may replace.
func must[R any](term *Terminal, method string, own params, options ...Option) R {
	term.tb.Helper()
	result, err := Call[R](term, method, withOptions(own, options))
	term.check(err)
	return result
}

// check ends the test if there is an error.
func (term *Terminal) check(err error) {
	term.tb.Helper()
	if err != nil {
		message := explain(err)
		term.owner.noteFailure(message)
		term.tb.Fatal(message)
	}
}

// explain returns an error's message and its advice.
func explain(err error) string {
	failure := fault.From(err).Respelled(optionFor)
	return strings.TrimSpace(failure.Message + "\n\n" + failure.Suggestion)
}
