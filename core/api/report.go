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
	// Failure is the test's own failure, which the trace shows and the report will follow. A screen that it shows is
	// not repeated.
	Failure string `json:"failure"`
	// Stack has the lines of the test's code at which it has failed, as PATH:LINE, with the innermost first.
	Stack []string `json:"stack"`
	// Failed keeps the workspaces of the group's agents.
	Failed bool `json:"failed"`
}

// ReportResult is the result of report.
type ReportResult struct {
	// Text has the last screen of each session, and the paths of what was kept.
	Text string `json:"text"`
	// Trace is the path of the trace's page, or is empty if none was written.
	Trace string `json:"trace"`
	// Markdown is the path of the same trace as a short text, or is empty if none was written.
	Markdown string `json:"markdown"`
}

func report(c *call, p *ReportParams) (ReportResult, error) {
	g, err := c.client.handles.FindGroup(p.Group)
	if err != nil {
		return ReportResult{}, err
	}
	outcome := testrun.Outcome{
		Title:    p.Title,
		TraceDir: p.TraceDir,
		Failure:  p.Failure,
		Stack:    p.Stack,
		Failed:   p.Failed,
	}
	return ReportResult(g.Report(outcome)), nil
}
