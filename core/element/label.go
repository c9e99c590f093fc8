package element

import (
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
)

const (
	// maxLabelGap is how far from its control a label without a colon may end.
	maxLabelGap = 12
	// maxLabelWidth tells the label over a field from a message.
	maxLabelWidth = 40
)

// caption matches up to five words with no punctuation.
var caption = regexp.MustCompile(`^\pL+(?: \pL+){0,4}$`)

// labelOf returns the phrase before a control, or else the line above it.
func (d *detector) labelOf(l *layout.Line, r layout.Rect, from int) string {
	end := d.TrimEnd(r.Row, from, r.Col, " ")
	start := end
	for start > from && d.CountOf(layout.RowRect(r.Row, start-2, start), " ") < 2 {
		start--
	}
	label, hasColon := strings.CutSuffix(d.Text(r.Row, start, end), ":")
	// Text on a fill of its own is another control.
	isControl := d.FillAt(r.Row, start) != d.FillAt(r.Row, r.Col-1) && !hasColon
	if label == "" || isControl {
		return d.labelAbove(l, r)
	}
	// The labels of a form in a box start in one column, however short they are.
	opensBoxedLine := l.Pane.Boxed && start <= l.Start
	isLabel := hasColon || r.Col-end <= maxLabelGap || opensBoxedLine
	if !isLabel || !layout.HasWord(label) {
		return ""
	}
	return strings.TrimSpace(label)
}

// labelAbove returns the line over a control if it ends in a colon, or is a caption that stands alone in a box.
func (d *detector) labelAbove(l *layout.Line, r layout.Rect) string {
	above := d.Above(l)
	if !above.Free() || abs(above.Start-r.Col) > 1 {
		return ""
	}
	label, hasColon := strings.CutSuffix(d.TextOf(above), ":")
	isCaption := l.Pane.Boxed && !d.Above(above).Free() && caption.MatchString(label)
	isLabel := hasColon || isCaption
	if !isLabel || !layout.HasWord(label) {
		return ""
	}
	return strings.TrimSpace(label)
}

// labelBoxedFields gives each field that has a box but no title the short text that starts over its left corner.
func (d *detector) labelBoxedFields() {
	for pane, field := range d.boxes {
		isField := field.Role == roleTextbox || field.Role == roleCombobox
		above := d.LineAt(pane.Row-1, pane.Col+1)
		if !isField || field.Label != "" || !above.Free() {
			continue
		}
		for _, phrase := range d.Phrases(above) {
			text := d.TextIn(phrase)
			isLabel := phrase.Width <= maxLabelWidth && layout.HasWord(text) && !strings.HasSuffix(text, ".")
			if isLabel && abs(phrase.Col-pane.Col) <= maxMarkWidth {
				field.Label = strings.TrimSuffix(text, ":")
			}
		}
	}
}
