package codex

import (
	"slices"
	"strings"
)

const (
	promptMark  = "› "
	messageMark = "• "
	busyHint    = "esc to interrupt"
	// gapMark stands for the rows that have scrolled by between two looks at the screen.
	gapMark = "[…]"
	// overlapRows is how many rows must agree to tell how far the screen has scrolled.
	overlapRows = 3
)

// shownReply follows the message that Codex is writing, as it is rendered, also after its start has scrolled away.
type shownReply struct{ rows []string }

// read returns the message so far, or "" if none is being written. While one is, Codex moves its hint about
// interrupting from above the input box to below it.
func (r *shownReply) read(screen []string) string {
	inputBox := lastWithPrefix(screen, promptMark)
	hasHint := func(row string) bool { return strings.Contains(row, busyHint) }
	if inputBox < 0 || !slices.ContainsFunc(screen[inputBox:], hasHint) {
		r.rows = nil
		return ""
	}
	// The turn's prompt stays in the top row when the rest scrolls.
	promptRow := lastWithPrefix(screen[:inputBox], promptMark)
	turnRows := screen[promptRow+1 : inputBox]
	start := lastWithPrefix(turnRows, messageMark)
	switch {
	case start >= 0:
		r.rows = withoutMargin(turnRows[start:])
	case promptRow <= 0:
		r.scrollTo(withoutMargin(turnRows))
	default:
		r.rows = nil
	}
	return strings.Join(r.rows, "\n")
}

// scrollTo keeps the known rows that have left the screen, and goes on with the visible ones.
func (r *shownReply) scrollTo(visible []string) {
	if len(visible) < overlapRows {
		return
	}
	// A screen cannot have scrolled back, so the search starts where it would end in the last known row.
	for start := max(0, len(r.rows)-len(visible)); start+overlapRows <= len(r.rows); start++ {
		if slices.Equal(r.rows[start:start+overlapRows], visible[:overlapRows]) {
			r.rows = append(r.rows[:start], visible...)
			return
		}
	}
	r.rows = slices.Concat(r.rows, []string{gapMark}, visible)
}

// withoutMargin drops the two columns of the message's mark, and the blank rows below the message.
func withoutMargin(rows []string) []string {
	var text []string
	for _, row := range rows {
		content, isFirst := strings.CutPrefix(row, messageMark)
		if !isFirst {
			content = strings.TrimPrefix(row, "  ")
		}
		text = append(text, content)
	}
	for len(text) > 0 && text[len(text)-1] == "" {
		text = text[:len(text)-1]
	}
	return text
}

func lastWithPrefix(rows []string, prefix string) int {
	for index, row := range slices.Backward(rows) {
		if strings.HasPrefix(row, prefix) {
			return index
		}
	}
	return -1
}
