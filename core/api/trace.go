package api

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// A trace keeps the newest steps within both bounds. Frames share the rows that have not changed,
// so the cells are a worst case.
const (
	maxTraceSteps   = 500
	maxTraceCells   = 2_000_000
	maxFailureBytes = 8 << 10
	// maxClosedMembers bounds the closed sessions whose last screens a report shows.
	maxClosedMembers = 10
)

// trace is a group's recent calls. The group's lock guards it.
type trace struct {
	steps          []step
	cells, dropped int
	members        []*member
}

// member is what a trace knows of a session. It outlives the session.
type member struct {
	name  string
	theme *screen.Theme
	// live is nil once the session is closed, and last is then its screen from just before.
	live *session.Session
	last session.View
}

type step struct {
	render.Step
	member *member
}

func (s step) cells() int {
	if s.After == nil {
		return 0
	}
	return s.After.Cols * len(s.After.Rows)
}

// traced runs a handler, hides the session's secrets in its failure, and adds it to the trace if it
// has set a label. Reads set none.
func (c *call) traced(handle func() (any, error)) (any, error) {
	started, before := time.Now(), c.tracedFrame()
	result, err := handle()
	if err != nil && c.entry != nil {
		err = redactError(fault.From(err), c.session.Secrets())
	}
	if c.group == nil || c.label == "" || result == nil && err == nil {
		return result, err
	}
	done := step{Step: render.Step{Label: c.label, Duration: time.Since(started), Before: before, After: c.tracedFrame(), Result: "ok"}}
	if err != nil {
		failure := fault.From(err)
		message := failure.Headline() // the page shows the screen itself
		done.Result, done.Failure = string(failure.Code), strings.Clone(message[:min(len(message), maxFailureBytes)])
	} else if described, ok := result.(interface{ Summary() string }); ok {
		done.Result = described.Summary()
	}
	if c.entry != nil {
		done.member = c.member
	}
	c.group.add(done)
	return result, err
}

func (c *call) tracedFrame() *screen.Frame {
	if c.group == nil || c.entry == nil {
		return nil
	}
	view, _ := c.session.View(0) // a failed session has no frame
	return view.Frame
}

func (g *group) add(done step) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.steps, g.cells = append(g.steps, done), g.cells+done.cells()
	for len(g.steps) > maxTraceSteps || g.cells > maxTraceCells {
		g.cells -= g.steps[0].cells()
		g.steps[0] = step{}
		g.steps, g.dropped = g.steps[1:], g.dropped+1
	}
}

func (g *group) join(e *entry) {
	g.mu.Lock()
	defer g.mu.Unlock()
	e.member = &member{name: fmt.Sprintf("%s (pid %d)", filepath.Base(e.command[0]), e.session.Pid()), theme: e.theme, live: e.session}
	g.members = append(g.members, e.member)
}

func (g *group) leave(m *member) {
	g.mu.Lock()
	defer g.mu.Unlock()
	m.refresh()
	m.live = nil
	closed := slices.DeleteFunc(slices.Clone(g.members), func(other *member) bool { return other.live != nil })
	if len(closed) > maxClosedMembers {
		g.members = slices.DeleteFunc(g.members, func(other *member) bool { return other == closed[0] })
	}
}

func (m *member) refresh() {
	if m.live != nil {
		m.last, _ = m.live.View(0) // a failed session has no frame
	}
}
