package testrun

import (
	"fmt"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/core/viewer"
)

// A trace keeps the newest steps that fit both bounds. A step takes memory only for the rows that it has changed.
const (
	maxTraceSteps = 10_000
	maxTraceBytes = 64 << 20
)

// maxMessageBytes bounds the message that a trace keeps of a failure.
const maxMessageBytes = 1 << 20

// Call is a call of the method table that has just finished.
type Call struct {
	// Label says what the call did, as in `press "Enter"`.
	Label string
	// Source is the line of the test that has made the call, as PATH:LINE, or "".
	Source  string
	Started time.Time
	// Member is the call's session. It is nil, as the frames are, for a spawn that has started nothing.
	Member   *Member
	Before   *screen.Frame
	After    session.View
	Evidence Evidence
	// Result is shown as "ok", unless it has a method Summary that returns a better word.
	Result any
	Err    error
}

// step is what a trace keeps of a call. Its secrets are hidden only when the trace is written, since they may not
// be known before.
type step struct {
	label, source string
	member        *Member
	started       time.Time
	duration      time.Duration
	result        string
	// failure is the message of the call's error without the screen, and advice is the error's suggestion.
	failure, advice string
	before, after   *screen.Frame
	exit            *screen.Exit
	matches         []screen.Region
	aimed           bool
	comparison      *viewer.Comparison
	// prompt and interrupt say where an agent's conversation stood.
	prompt    string
	interrupt *thread.Interrupt
	// size is the memory that the step has added to its trace.
	size int
}

// Trace adds a call to the group's trace.
func (g *Group) Trace(call Call) {
	newest := step{
		label:      call.Label,
		source:     call.Source,
		member:     call.Member,
		started:    call.Started,
		duration:   time.Since(call.Started),
		before:     call.Before,
		after:      call.After.Frame,
		exit:       call.After.Exit,
		comparison: call.Evidence.comparison,
	}
	newest.setOutcome(call.Result, call.Err)
	newest.setEvidence(call.Evidence)
	if call.Member != nil {
		newest.setThread(call.Member.currentThread())
	}
	test := g.owner()
	test.mu.Lock()
	defer test.mu.Unlock()
	test.trace.add(newest)
}

func (s *step) setOutcome(result any, err error) {
	s.result = "ok"
	if err != nil {
		failure := fault.From(err)
		s.result = string(failure.Code)
		s.failure = strings.Clone(shortened(failure.Headline())) // The copy lets the message's screen be freed.
		s.advice = failure.Suggestion
	} else if summarised, ok := result.(interface{ Summary() string }); ok {
		s.result = summarised.Summary()
	}
}

// shortened cuts a message that is too long after a line, and says so. A secret has no line end, so none is cut.
func shortened(message string) string {
	if len(message) <= maxMessageBytes {
		return message
	}
	end := strings.LastIndexByte(message[:maxMessageBytes], '\n') + 1
	return fmt.Sprintf("%s(%d more bytes were not kept)", message[:end], len(message)-end)
}

func (s *step) setThread(state *thread.State) {
	if state != nil {
		s.prompt = state.Messages.LatestPrompt()
		s.interrupt = state.Interrupt
	}
}

// trace is a group's recent calls.
type trace struct {
	steps []step
	// size is the memory that the steps take, and dropped counts the older steps that did not fit.
	size, dropped int
	frames        frameSharer
}

func (t *trace) add(newest step) {
	var beforeSize, afterSize int
	newest.before, beforeSize = t.frames.share(newest.member, newest.before)
	newest.after, afterSize = t.frames.share(newest.member, newest.after)
	newest.size = beforeSize + afterSize + len(newest.failure)
	if compared := newest.comparison; compared != nil {
		newest.size += sizeOf(compared.Expected.Rows) + sizeOf(compared.Actual.Rows)
	}
	t.steps = append(t.steps, newest)
	t.size += newest.size
	for len(t.steps) > maxTraceSteps || t.size > maxTraceBytes && len(t.steps) > 1 {
		t.size -= t.steps[0].size
		t.steps[0] = step{} // This lets its frames be freed while the array lives on.
		t.steps = t.steps[1:]
		t.dropped++
	}
}
