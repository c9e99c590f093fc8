package explore

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

// Programs end with these codes on purpose: 1 and 255 for Cancel or no choice, and 130 for a key that aborts.
var usualExitCodes = []int{0, 1, 130, 255}

// errorReport tells a failure from a Cancel, which may end with the same code.
var errorReport = regexp.MustCompile(`(?i)(error|exception|panic|fatal)\b`)

// lastLines is how much of the end of the output may be the report of an error.
const lastLines = 50

// judge says whether a view shows a crash or forbidden text.
type judge struct {
	forbidden []forbiddenText
	// exitCodes is empty unless the user has named the normal ones.
	exitCodes []int
	allowed   []string
}

type forbiddenText struct {
	// source is a regular expression.
	source  string
	pattern *screen.Pattern
}

func newJudge(options Options) (*judge, error) {
	var sources []string
	for _, text := range options.Allow {
		if !slices.Contains(trial.CrashTexts, text) {
			return nil, fault.Unknown(fault.Validation, "built-in forbidden text", text, trial.CrashTexts)
		}
	}
	for _, text := range trial.CrashTexts {
		if !slices.Contains(options.Allow, text) {
			sources = append(sources, regexp.QuoteMeta(text))
		}
	}
	j := &judge{exitCodes: options.ExitCodes, allowed: options.Allow}
	for _, source := range append(sources, options.Forbid...) {
		pattern, err := screen.Regex(source)
		if err != nil {
			return nil, err
		}
		j.forbidden = append(j.forbidden, forbiddenText{source: source, pattern: pattern})
	}
	return j, nil
}

// examine returns what is wrong in a view, or nil. earlier is the view from before the latest input.
func (j *judge) examine(view, earlier session.View) (*finding, error) {
	source, line, err := j.findForbidden(view)
	if err != nil {
		return nil, err
	}
	found := &finding{view: view, shown: source}
	switch {
	case view.Exit != nil && j.isCrash(view, earlier, source != ""):
		found.kind = crash
		found.symptom = view.Exit.String()
		found.detail = "it " + view.Exit.String()
	case view.Exit != nil && j.hasReportedCrash(view, earlier):
		found.kind = crash
		found.symptom = view.Exit.String()
		found.detail = "it " + view.Exit.String() + " after the report of a crash"
		found.shown = cmp.Or(source, trial.JavaScriptCrash)
	case source != "":
		found.kind = forbidden
		found.symptom = source
		found.detail = "it shows " + fault.Quote(line)
	default:
		return nil, nil
	}
	return found, nil
}

// findForbidden returns the first pattern that the screen or its history shows, with the line that has it.
func (j *judge) findForbidden(view session.View) (source, line string, err error) {
	for _, text := range j.forbidden {
		match, err := view.Find(text.pattern)
		if err != nil {
			return "", "", err
		}
		if match != nil {
			return text.source, strings.TrimSpace(view.Row(match.Row).Text()), nil
		}
	}
	return "", "", nil
}

func (j *judge) isCrash(view, earlier session.View, showsForbidden bool) bool {
	exit := view.Exit
	switch {
	case exit.Signal != nil:
		return trial.IsFault(*exit)
	case exit.Code == nil:
		return false
	case len(j.exitCodes) > 0:
		return !slices.Contains(j.exitCodes, *exit.Code)
	case *exit.Code == 0:
		return false
	default:
		return !slices.Contains(usualExitCodes, *exit.Code) || showsForbidden || reportsError(view, earlier)
	}
}

func (j *judge) hasReportedCrash(view, earlier session.View) bool {
	line := trial.FindCrash(view.Frame)
	isAllowed := slices.ContainsFunc(j.allowed, func(text string) bool { return strings.Contains(line, text) })
	isOld := earlier.Frame != nil && trial.FindCrash(earlier.Frame) == line
	return line != "" && !isAllowed && !isOld
}

// reportsError reports whether a new line near the end of the output speaks of an error.
func reportsError(view, earlier session.View) bool {
	var old []string
	if earlier.Frame != nil {
		old = earlier.Lines()
	}
	return slices.ContainsFunc(tail(view), func(line string) bool {
		return errorReport.MatchString(line) && !slices.Contains(old, line)
	})
}

// tail returns the last lines that have text, history included.
func tail(view session.View) []string {
	var lines []string
	for _, row := range slices.Concat(view.History, view.Rows) {
		if row.Text() != "" {
			lines = append(lines, row.Text())
		}
	}
	return lines[max(0, len(lines)-lastLines):]
}
