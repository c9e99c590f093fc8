package testrun

import (
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/redact"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

// A trace keeps the newest steps that fit both bounds. Frames share the rows that have not changed, so the
// count of cells is a worst case.
const (
	maxTraceSteps = 500
	maxTraceCells = 2_000_000
)

// maxFailureBytes bounds the message that a trace keeps of a failed call.
const maxFailureBytes = 8 << 10

// Call is a finished call of the method table.
type Call struct {
	// Label says what the call did, as in `press "Enter"`.
	Label    string
	Duration time.Duration
	// Member is the call's session. It is nil, as the frames are, for a spawn that has started nothing.
	Member        *Member
	Before, After *screen.Frame
	// Result is shown as "ok", unless it has a method Summary that returns a better word.
	Result any
	Err    error
}

// Trace adds a call to the group's trace.
func (g *Group) Trace(call Call) {
	shown := render.Step{Label: call.Label, Duration: call.Duration, Before: call.Before, After: call.After}
	shown.Result, shown.Failure = call.outcome()
	test := g.owner()
	test.mu.Lock()
	defer test.mu.Unlock()
	test.trace.add(step{Step: shown, member: call.Member})
}

func (c Call) outcome() (result, message string) {
	if c.Err != nil {
		failure := fault.From(c.Err)
		headline := failure.Headline() // The page draws the screen itself.
		return string(failure.Code), strings.Clone(headline[:min(len(headline), maxFailureBytes)])
	}
	if summarised, ok := c.Result.(interface{ Summary() string }); ok {
		return summarised.Summary(), ""
	}
	return "ok", ""
}

// trace is a group's recent calls.
type trace struct {
	steps []step
	// cells is the size of the steps' frames, and dropped counts the older steps that did not fit.
	cells, dropped int
}

type step struct {
	render.Step
	member *Member
}

func (s step) cells() int {
	if s.After == nil {
		return 0
	}
	return s.After.Cols * len(s.After.Rows)
}

func (t *trace) add(newest step) {
	t.steps = append(t.steps, newest)
	t.cells += newest.cells()
	for len(t.steps) > maxTraceSteps || t.cells > maxTraceCells {
		t.cells -= t.steps[0].cells()
		t.steps[0] = step{} // This lets its frames be freed while the array lives on.
		t.steps = t.steps[1:]
		t.dropped++
	}
}

// page draws the trace. It hides the secrets also in the steps from before they were known.
func (t *trace) page(title string, secrets []string) string {
	var steps []render.Step
	for _, traced := range t.steps {
		shown := traced.Step
		shown.Program = "no program"
		if traced.member != nil {
			shown.Program = traced.member.name
			shown.Theme = traced.member.theme
		}
		shown.Label = redact.Message(shown.Label, secrets)
		shown.Failure = redact.Message(shown.Failure, secrets)
		shown.Before = redactFrame(shown.Before, secrets)
		shown.After = redactFrame(shown.After, secrets)
		steps = append(steps, shown)
	}
	return render.Trace(title, steps, t.dropped)
}

func redactFrame(frame *screen.Frame, secrets []string) *screen.Frame {
	if frame == nil {
		return nil
	}
	return frame.Redacted(secrets)
}
