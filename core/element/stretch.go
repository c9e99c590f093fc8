package element

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// stretches returns the parts of a line that are set apart by brackets, underscores, an underline or a fill.
func (d *detector) stretches(l *layout.Line) []layout.Rect {
	var found []layout.Rect
	col := l.From
	for col < l.To {
		r := d.stretchAt(l, col)
		if r.Width > 0 {
			found = append(found, r)
		}
		col += max(r.Width, 1)
	}
	return found
}

func (d *detector) stretchAt(l *layout.Line, col int) layout.Rect {
	c := d.At(l.Row, col)
	end := col
	switch {
	case c.Char == '[' && d.bracketedFieldEnd(l, col) != none:
		end = d.bracketedFieldEnd(l, col)
	case c.Fill() != l.Pane.Fill:
		end = d.endOfFieldFill(l, col)
	case c.Has(screen.Underline):
		for end < l.To && d.At(l.Row, end).Has(screen.Underline) {
			end++
		}
	case !c.Blank() && d.At(l.Row, col-1).Blank():
		end = d.underscoredEnd(l, col)
	}
	return layout.RowRect(l.Row, col, end)
}

// endOfFieldFill passes over a caret, which is one cell of another fill.
func (d *detector) endOfFieldFill(l *layout.Line, col int) int {
	end := d.EndOfFill(l.Row, col, l.To)
	if end == col+1 && end < l.To && d.FillAt(l.Row, end) != l.Pane.Fill {
		return d.endOfFieldFill(l, end)
	}
	if end+1 < l.To && d.FillAt(l.Row, end) != l.Pane.Fill && d.FillAt(l.Row, end+1) == d.FillAt(l.Row, col) {
		return d.EndOfFill(l.Row, end+1, l.To)
	}
	return end
}

// bracketedFieldEnd returns the end of a field such as "[Tea____]", "[ Tea ▼]" or "Name: [Ada    ]", or none.
func (d *detector) bracketedFieldEnd(l *layout.Line, col int) int {
	for closing := col + 1; closing < l.End && d.At(l.Row, closing).Char != '['; closing++ {
		if d.At(l.Row, closing).Char != ']' {
			continue
		}
		end := d.TrimEnd(l.Row, col, closing, " ")
		labelEnd := d.TrimEnd(l.Row, l.From, col, " ")
		hasRoom := closing-end >= minFieldWidth/2 && d.At(l.Row, labelEnd-1).Char == ':'
		if hasRoom || d.At(l.Row, end-1).In(dropArrows+"_") {
			return closing + 1
		}
		break
	}
	return none
}

// underscoredEnd returns the end of a word that trails off in underscores, or its start if it does not.
func (d *detector) underscoredEnd(l *layout.Line, col int) int {
	end := col
	for end < l.End && !d.At(l.Row, end).Blank() {
		end++
	}
	if !strings.HasSuffix(d.Text(l.Row, col, end), "___") {
		return col
	}
	return end
}
