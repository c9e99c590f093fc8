package explore

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/codegen"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

// writeTest writes a test that fails for as long as the program does.
func writeTest(path string, subject *subject, found *finding, seed int64) error {
	steps := awaitStart(subject.first)
	for _, next := range found.moves {
		steps = append(steps, next.scripted())
	}
	test := codegen.NewScript(path, subject.scratch.original, append(steps, found.checks()...))
	test.Comment = fmt.Sprintf("tuiharness explore found this with the seed %d: %s.\n"+
		"It ran the program in a scratch directory and home, and this test does not.", seed, found.detail)
	return codegen.Write(path, test)
}

var phrase = regexp.MustCompile(`\pL+( \pL+)*`)

// awaitStart returns the assertion of the first screen's longest phrase. Without it, a slow start would let the test's
// keys come too early, and its claims hold for no good reason.
func awaitStart(first *screen.Frame) []script.Step {
	longest := ""
	for _, line := range first.Lines() {
		if strings.Contains(line, scratchPrefix) {
			continue
		}
		for _, found := range phrase.FindAllString(line, -1) {
			if len(found) > len(longest) {
				longest = found
			}
		}
	}
	if longest == "" {
		return nil
	}
	return []script.Step{script.Show{Text: longest}}
}

// checks returns the steps that notice the failure.
func (f *finding) checks() []script.Step {
	var steps []script.Step
	if f.shown != "" {
		steps = append(steps, script.Show{Regex: f.shown, Not: true, History: true})
	}
	switch {
	case f.kind == forbidden:
		return steps
	case f.symptom == unread:
		steps = append(steps, script.Comment{Text: "This fails if the program no longer reads its keys."},
			script.Press{Keys: f.probe.fillers})
	case f.symptom == deaf:
		steps = append(steps, script.Comment{Text: "A program that still reacts changes its screen for this."},
			f.probe.witnesses[0].scripted(), script.Change{})
	}
	return append(steps, script.Running{})
}
