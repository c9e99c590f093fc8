package explore

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/session"
)

// The kinds of failure.
const (
	crash     = "crash"
	hang      = "hang"
	forbidden = "forbidden"
)

// finding is a failure as one attempt has met it.
type finding struct {
	kind string
	// symptom tells two failures of one kind apart.
	symptom string
	detail  string
	moves   []move
	view    session.View
	// shown is the forbidden pattern that the view has, or "".
	shown string
	// probe is how a hang has shown itself.
	probe probe
	// repeats says that the moves have led to it a second time.
	repeats bool
}

func (f *finding) isSameAs(other *finding) bool {
	return other != nil && f.kind == other.kind && f.symptom == other.symptom
}

// Failure is what explore has found.
type Failure struct {
	// Kind is "crash" for an abnormal exit, "hang" if the program takes no more input, and "forbidden" for a text.
	Kind string `json:"kind" enum:"crash,hang,forbidden"`
	// Steps lead from the start of the program to the failure. None of them can be left out.
	Steps []Step `json:"steps"`
	// Detail says what was seen.
	Detail string `json:"detail"`
	// Screen has the last lines with text, history included.
	Screen string `json:"screen"`
	// Repeats is false if the steps did not fail again when they were replayed. They are then not shrunk.
	Repeats bool `json:"repeats"`
}

var refusal = regexp.MustCompile(`(?i)permission denied|EACCES|not permitted`)

func (f *finding) describe(sandbox Sandbox) *Failure {
	lines := tail(f.view)
	failure := &Failure{
		Kind:    f.kind,
		Steps:   []Step{},
		Detail:  f.detail,
		Screen:  strings.Join(lines, "\n"),
		Repeats: f.repeats,
	}
	for _, next := range f.moves {
		failure.Steps = append(failure.Steps, next.step())
	}
	if !sandbox.Unconfined && slices.ContainsFunc(lines, refusal.MatchString) {
		failure.Detail += ", perhaps only because it may not write outside its scratch directory or use the network"
	}
	return failure
}
