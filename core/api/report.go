package api

import "github.com/tuiharness/tuiharness/core/testrun"

func init() { register("report", "Describe a group's last screens and write its trace.", report) }

// ReportParams are the parameters of report.
type ReportParams struct {
	// Group is the handle that open_group returned.
	Group *int64 `json:"group" required:"true"`
	// Title is the heading of the trace, and names its file.
	Title string `json:"title" otherwise:"the group's name"`
	// TraceDir is where to write the trace. Without it, none is written.
	TraceDir string `json:"trace_dir" format:"path"`
	// Failure is the text that the report will follow. A screen that it shows is not repeated.
	Failure string `json:"failure"`
	// Failed keeps the workspaces of the group's agents.
	Failed bool `json:"failed"`
}

// ReportResult is the result of report.
type ReportResult struct {
	// Text has the last screen of each session, and the paths of what was kept.
	Text string `json:"text"`
	// Trace is the path of the trace, or is empty if none was written.
	Trace string `json:"trace"`
}

func report(c *call, p *ReportParams) (ReportResult, error) {
	g, err := c.client.handles.FindGroup(p.Group)
	if err != nil {
		return ReportResult{}, err
	}
	text, trace := g.Report(testrun.Outcome{Title: p.Title, TraceDir: p.TraceDir, Failure: p.Failure, Failed: p.Failed})
	return ReportResult{Text: text, Trace: trace}, nil
}
