package testrun

import (
	"cmp"
	"path/filepath"
	"slices"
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
	// Stack has the lines of the test's code at which it has failed, as PATH:LINE, with the innermost first.
	Stack  []string
	Failed bool
}

// Report is what a test runner shows of a test.
type Report struct {
	Text string
	// Trace and Markdown are the paths of the trace's two files, or "" if they were not written.
	Trace, Markdown string
}

// Report describes the last screen of each session, keeps the workspaces of a test that has failed, and
// writes the trace.
func (g *Group) Report(outcome Outcome) Report {
	var paragraphs []string
	var members []*Member
	for _, part := range g.withBorrowed() {
		paragraphs = append(paragraphs, part.describe(outcome)...)
		members = append(members, part.allMembers()...)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.noteFailure(outcome)
	var report Report
	if outcome.TraceDir != "" && len(g.trace.steps) > 0 {
		written, err := g.writeTrace(outcome, members)
		if err != nil {
			// The test's own failure matters more, so this one only goes into the text.
			paragraphs = append(paragraphs, "No trace: "+err.Error())
		} else {
			paragraphs = append(paragraphs, "Trace: "+written.Trace+"\nAs text: "+written.Markdown)
			report = written
		}
	}
	report.Text = strings.Join(paragraphs, "\n\n")
	return report
}

func (g *Group) allMembers() []*Member {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.members)
}

// describe returns a paragraph for each session of this group alone, and for each workspace that it keeps.
func (g *Group) describe(outcome Outcome) []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	var paragraphs []string
	for _, member := range g.members {
		member.refresh()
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

// writeTrace writes the page and, beside it, the Markdown.
func (g *Group) writeTrace(outcome Outcome, members []*Member) (Report, error) {
	title := cmp.Or(outcome.Title, g.name)
	stem := files.Absolute(filepath.Join(outcome.TraceDir, fileName(title)))
	written := Report{Trace: stem + ".html", Markdown: stem + ".md"}

	trace := g.trace.present(title, members, g.failed, g.secrets)
	page, err := trace.HTML()
	if err != nil {
		return Report{}, err
	}
	if err := files.Write("the trace", written.Trace, page, files.Shared); err != nil {
		return Report{}, err
	}
	return written, files.Write("the trace", written.Markdown, trace.Markdown(), files.Shared)
}

// noteFailure keeps a test's own failure in its trace when its teardown fails too.
func (g *Group) noteFailure(outcome Outcome) {
	switch {
	case !outcome.Failed && outcome.Failure == "":
	case g.failed == nil:
		g.failed = &outcome
	case !strings.Contains(g.failed.Failure, outcome.Failure):
		g.failed.Failure += "\n\nAfter that, the test failed again:\n" + outcome.Failure
	}
}
