package shell

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

var promptEndings = []string{"$", "#", ">", "%", "...", ":"}

// GuessState returns "idle", "waiting_for_input" or "active", from the text before the cursor alone. It guesses as awn
// does, whose scripts depend on it. Exec does not use it.
func GuessState(frame *screen.Frame) string {
	text := strings.TrimSpace(frame.BeforeCursor())
	endsIn := func(ending string) bool { return strings.HasSuffix(text, ending) }
	switch {
	case text == "":
		return "idle"
	case slices.ContainsFunc(promptEndings, endsIn):
		return "waiting_for_input"
	default:
		return "active"
	}
}
