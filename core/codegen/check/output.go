package check

import (
	"slices"
	"strings"
)

// Output returns what a command at a prompt has printed, if that is the same in all runs and nothing in it is likely to
// vary. Otherwise it returns nil.
func (c *Checker) Output(change Change) *string {
	var agreed *string
	for index, after := range change.Afters {
		echo := strings.TrimSpace(change.Befores[index].BeforeCursor() + change.Text)
		lines := after.Lines()[:after.Cursor.Row]
		start := len(lines)
		for start > 0 && strings.TrimSpace(lines[start-1]) != echo {
			start--
		}
		output := strings.TrimRight(strings.Join(lines[start:], "\n"), "\n")
		if start == 0 || agreed != nil && *agreed != output {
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
