package testrun

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/files"
)

// Outcome is what the test runner knows about a test that has ended.
type Outcome struct {
	// Title names the trace. The default is the group's name.
	Title string
	// TraceDir is where to write the trace, or "" for none.
	TraceDir string
	// Failure is the runner's own text, which the report follows.
	Failure string
	Failed  bool
}

// Report describes the last screen of each session, keeps the workspaces of a test that has failed, and
// writes the trace. tracePath is "" if none was written.
func (g *Group) Report(outcome Outcome) (text, tracePath string) {
	var paragraphs []string
	for _, part := range g.withBorrowed() {
		paragraphs = append(paragraphs, part.describe(outcome)...)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if outcome.TraceDir != "" && len(g.trace.steps) > 0 {
		written, err := g.writeTrace(outcome)
		if err != nil {
			// The test's own failure matters more, so this one only goes into the text.
			paragraphs = append(paragraphs, "No trace: "+err.Error())
		} else {
			paragraphs = append(paragraphs, "Trace: "+written)
			tracePath = written
		}
	}
	return strings.Join(paragraphs, "\n\n"), tracePath
}

// describe returns a paragraph for each session of this group alone, and for each workspace that it keeps.
func (g *Group) describe(outcome Outcome) []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	var paragraphs []string
	for _, member := range g.members {
		member.refreshView()
		paragraphs = append(paragraphs, member.describe(outcome.Failure, g.secrets))
	}
	if outcome.Failed {
		for _, w := range g.workspaces {
			w.Keep()
			paragraphs = append(paragraphs, "Workspace: "+w.path)
		}
	}
	return paragraphs
}

func (g *Group) writeTrace(outcome Outcome) (string, error) {
	title := cmp.Or(outcome.Title, g.name)
	path := files.Absolute(filepath.Join(outcome.TraceDir, fileName(title)+".html"))
	page := g.trace.page(title, g.secrets)
	return path, files.Write("the trace", path, []byte(page), files.Shared)
}

// describe does not repeat a screen that the test's failure already shows.
func (m *Member) describe(failure string, secrets []string) string {
	if m.lastView.Frame == nil {
		return m.name + " has failed inside tuiharness."
	}
	screen := m.lastView.Frame.Redacted(secrets).Describe()
	if strings.Contains(failure, screen) {
		screen = "Its screen is above."
	}
	return fmt.Sprintf("%s %s. %s", m.name, m.state(), screen)
}

func (m *Member) state() string {
	switch {
	case m.lastView.Exit != nil:
		return m.lastView.Exit.String()
	case m.isClosed():
		return "was closed"
	default:
		return "is running"
	}
}
