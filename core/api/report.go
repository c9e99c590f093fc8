package api

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

// ReportParams are the parameters of report.
type ReportParams struct {
	Group *int64 `json:"group"`
	// Title names the trace, and TraceDir says where to write it. Without that, none is written.
	Title    string `json:"title"`
	TraceDir string `json:"trace_dir"`
	// Failure is the text that the report will follow. A screen that it shows is not repeated.
	Failure string `json:"failure"`
	// Failed keeps the workspaces of the group's agents.
	Failed bool `json:"failed"`
}

// ReportResult is the result of report.
type ReportResult struct {
	Text  string `json:"text"`
	Trace string `json:"trace"`
}

func report(c *call, p *ReportParams) (result ReportResult, err error) {
	g, err := c.client.registry.findGroup(p.Group)
	if g == nil {
		return result, cmp.Or[error](err, fault.New(fault.Validation, `report needs the field "group"`))
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	var parts []string
	for _, m := range g.members {
		m.refresh()
		parts = append(parts, m.describe(p.Failure, g.secrets))
	}
	for _, w := range g.workspaces {
		if p.Failed {
			w.Keep()
			parts = append(parts, "Workspace: "+w.Root)
		}
	}
	if p.TraceDir != "" && len(g.steps) > 0 {
		title := cmp.Or(p.Title, g.Name)
		result.Trace = files.Absolute(filepath.Join(p.TraceDir, fileName(title)+".html"))
		page := render.Trace(title, g.redactedSteps(g.secrets), g.dropped)
		if err := files.Write("the trace", result.Trace, []byte(page), sharedFile); err != nil {
			// The test's own failure matters more, so this one only goes into the text.
			result.Trace, parts = "", append(parts, "No trace: "+err.Error())
		} else {
			parts = append(parts, "Trace: "+result.Trace)
		}
	}
	result.Text = strings.Join(parts, "\n\n")
	return result, nil
}

func (m *member) describe(alreadyShown string, secrets []string) string {
	state := "is running"
	switch {
	case m.last.Frame == nil:
		return m.name + " has failed inside tuiharness."
	case m.last.Exit != nil:
		state = m.last.Exit.String()
	case m.live == nil:
		state = "was closed"
	}
	shown := m.last.Frame.Redacted(secrets).Describe()
	if strings.Contains(alreadyShown, shown) {
		shown = "Its screen is above."
	}
	return fmt.Sprintf("%s %s. %s", m.name, state, shown)
}

// redactedSteps hides the secrets also in the steps from before they were known.
func (t *trace) redactedSteps(secrets []string) (steps []render.Step) {
	for _, each := range t.steps {
		shown := each.Step
		shown.Program = "no program"
		if each.member != nil {
			shown.Program, shown.Theme = each.member.name, each.member.theme
		}
		shown.Label, shown.Failure = redactMessage(shown.Label, secrets), redactMessage(shown.Failure, secrets)
		for _, frame := range []**screen.Frame{&shown.Before, &shown.After} {
			if *frame != nil {
				*frame = (*frame).Redacted(secrets)
			}
		}
		steps = append(steps, shown)
	}
	return steps
}
