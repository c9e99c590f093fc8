package element

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
)

const (
	// maxLabelGap is how far from its control a label without a colon may end.
	maxLabelGap = 12
	// maxBoxedLabelGap is the same for a control in a box of its own, which leaves less doubt.
	maxBoxedLabelGap = 30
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

// labelBoxedFields gives each field or switch that has a box but no title the short text beside it or over it.
func (d *detector) labelBoxedFields() {
	// From left to right, so that the text between two switches goes to the first if that has none before it.
	panes := slices.SortedFunc(maps.Keys(d.boxes), func(a, b *layout.Pane) int {
		return cmp.Or(a.Col-b.Col, a.Row-b.Row)
	})
	used := map[layout.Rect]bool{}
	for _, pane := range panes {
		field := d.boxes[pane]
		isField := field.Role == roleTextbox || field.Role == roleCombobox || field.Role == roleCheckbox
		if !isField || field.Label != "" {
			continue
		}
		places := []layout.Rect{d.phraseBeside(pane, pane.Col-1, -1)}
		if field.Role == roleCheckbox {
			places = append(places, d.phraseBeside(pane, pane.Right(), 1))
		}
		for _, phrase := range append(places, d.phraseOver(pane)) {
			if d.isLabel(phrase) && !used[phrase] {
				field.Label = strings.TrimSuffix(d.TextIn(phrase), ":")
				used[phrase] = true
				break
			}
		}
	}
}

func (d *detector) isLabel(phrase layout.Rect) bool {
	text := d.TextIn(phrase)
	return phrase.Width <= maxLabelWidth && layout.HasWord(text) && !strings.HasSuffix(text, ".")
}

// phraseOver returns the text that starts over a box's left corner. It has no width if there is none.
func (d *detector) phraseOver(pane *layout.Pane) layout.Rect {
	above := d.LineAt(pane.Row-1, pane.Col+1)
	if !above.Free() {
		return layout.Rect{}
	}
	for _, phrase := range d.Phrases(above) {
		if abs(phrase.Col-pane.Col) <= maxMarkWidth {
			return phrase
		}
	}
	return layout.Rect{}
}

// phraseBeside returns the nearest text on one side of a box, from a column on. It has no width if there is none, or
// if that side has text in several rows, as a list or a paragraph does.
func (d *detector) phraseBeside(pane *layout.Pane, from, step int) layout.Rect {
	var phrases []layout.Rect
	for row := pane.Row; row < pane.Bottom(); row++ {
		col := from
		for d.At(row, col).Blank() && d.At(row, col).Pane == pane.Parent && abs(col-from) < maxBoxedLabelGap {
			col += step
		}
		l := d.LineAt(row, col)
		if !l.Free() || l.Pane != pane.Parent {
			continue
		}
		for _, phrase := range d.Phrases(l) {
			if phrase.Contains(layout.RowRect(row, col, col+1)) {
				phrases = append(phrases, phrase)
			}
		}
	}
	if len(phrases) != 1 {
		return layout.Rect{}
	}
	return phrases[0]
}

// IsLabelledBy reports whether a text in some row is the label that stands beside or over a field's box.
func (e Element) IsLabelledBy(text string, row int) bool {
	isField := e.Role == roleTextbox || e.Role == roleCombobox || e.Role == roleCheckbox
	isNear := row >= e.Bounds.Row-1 && row < e.Bounds.Row+e.Bounds.Height
	return isField && e.Bounds.Height > 1 && isNear && e.Label != "" && strings.Trim(text, " :") == e.Label
}
