package check

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Output returns what a command at a prompt has printed, if that is the same in all runs and nothing in it is likely to
// vary. Otherwise it returns nil.
func (c *Checker) Output(change Change) *string {
	var agreed *string
	for index, after := range change.Afters {
		commandLine := strings.TrimSpace(change.Befores[index].BeforeCursor() + change.Text)
		output, isWhole := outputBelow(commandLine, after)
		differs := agreed != nil && *agreed != output
		if !isWhole || differs {
			return nil
		}
		agreed = &output
	}
	mayVary := slices.ContainsFunc(c.tokensOf(*agreed), func(t token) bool { return t.isKnown })
	if mayVary || c.mayShowSecret(*agreed) {
		return nil
	}
	return agreed
}

// outputBelow returns the rows between a command's line and the cursor. It is not whole if that line has scrolled away.
func outputBelow(commandLine string, frame *screen.Frame) (output string, isWhole bool) {
	lines := frame.Lines()[:frame.Cursor.Row]
	for index, line := range slices.Backward(lines) {
		if strings.TrimSpace(line) == commandLine {
			return strings.TrimRight(strings.Join(lines[index+1:], "\n"), "\n"), true
		}
	}
	return "", false
}
