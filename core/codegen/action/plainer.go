package action

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/codegen/script"
)

// Plainer returns other ways to send the text that an action types: with its first key apart, and key by key. A test
// sends a text in one write, which some programs read as one key. A secret is never taken apart, and a line at a
// prompt has no need of it.
func (a Action) Plainer() [][]script.Step {
	characters := strings.Split(a.Text, "")
	if len(characters) < 2 || slices.ContainsFunc(a.Better, isExec) {
		return nil
	}
	typed, isTyped := a.Plain[0].(script.Type)
	if !isTyped || typed.Text != a.Text {
		return nil
	}
	keys := slices.Clone(characters)
	for index, key := range keys {
		if key == " " {
			keys[index] = "Space"
		}
	}
	rest := script.Type{Text: strings.Join(characters[1:], "")}
	return [][]script.Step{
		append([]script.Step{press(keys[0]), rest}, a.Plain[1:]...),
		append([]script.Step{press(keys...)}, a.Plain[1:]...),
	}
}

func isExec(step script.Step) bool {
	_, is := step.(script.Exec)
	return is
}
