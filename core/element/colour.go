package element

import (
	"regexp"
	"slices"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// maxColouredLabel keeps a coloured sentence among plain ones from making a menu.
const maxColouredLabel = 48

// message matches a sentence, a name with its value, or an entry of a log.
var message = regexp.MustCompile(`: |[^.]\.$|\d\d:\d\d|\b(?:INFO|WARN|WARNING|ERROR|DEBUG)\b`)

// findColourList finds short aligned lines, each in one style, of which just one has a colour of its own.
func (d *detector) findColourList(first *layout.Line) {
	if !d.Interactive || first.Pane.Ruled {
		return
	}
	lines := d.block(first, func(above, below *layout.Line) bool {
		return above.Start == below.Start && !d.isHeading(above)
	})
	hasHeading := d.isHeading(d.Above(first))
	minItems := 3
	if hasHeading {
		minItems = 2
	}
	if len(lines) < minItems || slices.ContainsFunc(lines, d.isProse) {
		return
	}
	styles := mapSlice(lines, d.StyleOf)
	current := oddOneOut(styles, layout.Style{})
	if current == none {
		return
	}
	isCursorElsewhere := d.Cursor.Visible && !d.isParkedOn(lines[current])
	if isCursorElsewhere && !first.Pane.Boxed {
		return
	}
	other := (current + 1) % len(lines)
	isTitle := current == 0 && !hasHeading && styles[current].Has(screen.Bold|screen.Underline)
	isBoldInBox := first.Pane.Boxed && styles[current].Has(screen.Bold) && !styles[other].Has(screen.Bold)
	if !isTitle && (isBoldInBox || standsOutByColour(styles[current], styles[other])) {
		d.addOptions(lines, current)
	}
}

// isParkedOn reports whether the cursor waits before a line's text.
func (d *detector) isParkedOn(l *layout.Line) bool {
	return d.HasCursor(layout.RowRect(l.Row, l.From-1, l.Start+1))
}

func standsOutByColour(item, others layout.Style) bool {
	return item.FG != others.FG && item.FG != screen.DefaultColor && !item.Has(screen.Dim)
}

// isProse reports whether a line reads as a sentence or as a message, and not as the label of an item.
func (d *detector) isProse(l *layout.Line) bool {
	isLong := l.End-l.Start > maxColouredLabel
	startsWithWord := layout.IsWordChar(d.At(l.Row, l.Start).Char)
	if isLong || !startsWithWord || !d.hasOneStyle(l) {
		return true
	}
	return message.MatchString(d.TextOf(l))
}

func (d *detector) hasOneStyle(l *layout.Line) bool {
	first := d.StyleOf(l)
	for col := l.Start; col < l.End; col++ {
		if c := d.At(l.Row, col); !c.Blank() && c.Style != first {
			return false
		}
	}
	return true
}
