package input

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

var (
	lineEnds = strings.NewReplacer("\r\n", "\r", "\n", "\r")
	// endMarkers turns the start of an end marker into a visible symbol, so that text cannot end the paste early.
	endMarkers = strings.NewReplacer(pasteEnd, "␛[201~", "\u009b201~", "␛[201~")
)

// Paste returns what a terminal sends for pasted text: line ends as CR, inside brackets if the
// program asked for them.
func Paste(text string, modes screen.Modes) string {
	text = lineEnds.Replace(text)
	if !modes.BracketedPaste {
		return text
	}
	return pasteStart + endMarkers.Replace(text) + pasteEnd
}
