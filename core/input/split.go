package input

import (
	"regexp"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// escapeSequence matches the sequence at the start of a text (ECMA-48, section 5). An ESC before any other character
// is that key with Alt, and some terminals put a second ESC before a sequence for the same purpose.
var escapeSequence = regexp.MustCompile(`(?s)^\x1b\x1b?(?:` +
	`\[M...|` + // a mouse report in the original encoding
	`\[[0-?]*[ -/]*[@-~]|` + // a control sequence
	`O[0-9;]*[@-~]|` + // a single shift, as in F1
	`[\]P_^X][^\a\x1b]*(?:\a|\x1b\\)|` + // a control string
	`[^\x1b])`)

// SplitKeys cuts text into what a keyboard sends in one piece: a grapheme cluster or an escape sequence.
func SplitKeys(text string) []string {
	var keys []string
	for text != "" {
		key := escapeSequence.FindString(text)
		if key == "" {
			key = graphemes.FromString(text).First()
		}
		keys = append(keys, key)
		text = text[len(key):]
	}
	return keys
}
