package mcp

import (
	"cmp"
	"fmt"
	"time"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

var waitForTool = tool{
	name:  "tui_wait_for",
	title: "Wait For Pattern",
	hints: readOnly,
	description: "Wait until a text is on the screen, or until something else holds, and return the screen. " +
		"It returns as soon as that happens. A timeout, or an exit before it, is found: false and not an error: " +
		"read the screen to see what the program did instead.",
	help: []argumentHelp{sessionHelp, waitHelp, briefHelp},
}

type waitForArgs struct {
	sessionArgs
	waitArgs
	briefArgs
}

// waitArgs say what to wait for. tui_action takes them too.
type waitArgs struct {
	Pattern   string      `json:"pattern,omitempty"`
	IsRegex   bool        `json:"isRegex,omitempty"`
	Until     string      `json:"until,omitempty"`
	TimeoutMs *api.Millis `json:"timeoutMs,omitempty"`
}

var waitHelp = argumentHelp{
	"pattern": "A text to wait for on the screen",
	"isRegex": "The pattern is a JavaScript regular expression, without slashes. ^ and $ match at each row",
	"until": "shown (default) or gone, about the pattern. " +
		"Or, without a pattern: stable (no change for 300 ms) or exit",
	"timeoutMs": fmt.Sprintf("Default %d", agentcore.TimeoutMs),
}

// waitResult is the screen at the end of a wait, and how the wait went.
type waitResult struct {
	*waitOutcome
	*screenResult
}

type waitOutcome struct {
	Found bool `json:"found"`
	// Elapsed is in milliseconds.
	Elapsed int64 `json:"elapsed"`
}

func (r request) waitFor(args *waitForArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	params, err := args.waitParams()
	if err != nil {
		return nil, err
	}
	result, err := r.wait(t, params, readArgs{briefArgs: args.briefArgs})
	if err != nil {
		return nil, explain("Error waiting for pattern in session "+t.id+": ", err)
	}
	return result, nil
}

// condition names the parameters of the table's wait that stand for one value of until.
type condition struct {
	// text and regex take the pattern.
	text, regex string
	// flag is set to true, for a condition that has no pattern.
	flag string
}

var conditions = map[string]condition{
	"shown":  {text: "text", regex: "regex"},
	"gone":   {text: "gone", regex: "gone_regex"},
	"stable": {flag: "stable"},
	"exit":   {flag: "exit"},
}

func (a waitArgs) asksToWait() bool { return a.Pattern != "" || a.Until != "" }

// waitParams returns the parameters of the table's wait. It checks a regular expression itself, so that
// tui_action can refuse a bad one before it sends any input.
func (a waitArgs) waitParams() (object, error) {
	until, err := fault.LookUp(conditions, "value of until", cmp.Or(a.Until, "shown"))
	if err != nil {
		return nil, err
	}
	params := object{"timeout_ms": a.TimeoutMs}
	switch {
	case until.flag != "" && a.Pattern != "":
		return nil, toolErrorf("until: %s takes no pattern.", a.Until)
	case until.flag != "":
		params[until.flag] = true
	case a.Pattern == "":
		return nil, toolError("pattern must be provided, unless until is stable or exit.")
	case a.IsRegex:
		if err := api.CheckRegex(a.Pattern); err != nil {
			return nil, explain(`Invalid regex pattern "`+fault.Shorten(a.Pattern, maxEchoedBytes)+`": `, err)
		}
		params[until.regex] = a.Pattern
	default:
		params[until.text] = a.Pattern
	}
	return params, nil
}

// wait does not fail at a timeout or at the program's exit, but reports that nothing was found.
func (r request) wait(t *terminal, params object, args readArgs) (waitResult, error) {
	started := time.Now()
	var met api.WaitResult
	err := r.call(t, "wait", params, &met)
	outcome := &waitOutcome{Found: err == nil, Elapsed: time.Since(started).Milliseconds()}
	gaveUp := fault.Is(err, fault.Timeout) || fault.Is(err, fault.SessionExited)
	if err != nil && !gaveUp {
		return waitResult{}, err
	}

	// The screen on which the condition held is the best answer, but it comes without scrollback.
	var shown *screenResult
	if outcome.Found && !args.IncludeScrollback {
		shown, err = r.show(t, api.ReadResult{Screen: met.Screen}, args)
	} else {
		shown, err = r.read(t, args)
	}
	return waitResult{waitOutcome: outcome, screenResult: shown}, err
}
