package element

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	minFieldWidth    = 8
	maxDropDownWidth = 48
	// dropArrows end a drop-down, closed or open.
	dropArrows = "▼▾▽▿⌄⏷⯆↓▲▴△"
	// maxPlaceholderContrast is the most that a placeholder differs from its background in brightness, out of 765.
	maxPlaceholderContrast = 330
)

// findFormControls finds the controls that share a line with their labels and with each other: text boxes,
// drop-downs, buttons, and check boxes that follow their labels.
func (d *detector) findFormControls(l *layout.Line) {
	if !d.Interactive {
		return
	}
	labelStart := l.From
	for _, b := range d.stretches(l) {
		if control := d.formControl(l, b, labelStart); control != nil {
			take(l)
			d.add(control)
			labelStart = control.rect.Right()
		}
	}
	d.findTrailingToggles(l, labelStart)
}

// findEmptyFields finds the text boxes on lines that have no text at all, which no line rule is offered.
func (d *detector) findEmptyFields() {
	for _, row := range d.Lines {
		for _, l := range row {
			if !l.Taken && !l.HasText() && l.Pane.Boxed {
				d.findFormControls(l)
			}
		}
	}
}

// splitOffControls finds the buttons and fields that follow the label of a check box, and ends the line before them.
func (d *detector) splitOffControls(l *layout.Line) {
	for _, phrase := range d.Phrases(l) {
		end := d.TrimEnd(l.Row, l.Start, phrase.Col, " ")
		if end <= l.Start+toggleWidth+maxMarkWidth || d.isToggle(l.Row, phrase.Col) {
			continue
		}
		rest := &layout.Line{Pane: l.Pane, Row: l.Row, From: end, To: l.To, Start: phrase.Col, End: l.End}
		isApart := d.FillAt(l.Row, end-1) == d.FillAt(l.Row, end) && d.FillAt(l.Row, end) == l.Pane.Fill
		if !isApart {
			return
		}
		d.findFormControls(rest)
		d.findButtons(rest)
		if rest.Taken {
			l.End = end
		}
		return
	}
}

// stretches returns the parts of a line that are set apart by brackets, underscores, an underline or a fill.
func (d *detector) stretches(l *layout.Line) []layout.Rect {
	var found []layout.Rect
	col := l.From
	for col < l.To {
		b := d.stretchAt(l, col)
		if b.Width > 0 {
			found = append(found, b)
		}
		col += max(b.Width, 1)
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
		hasRoom := closing-end >= minFieldWidth/2 && d.At(l.Row, d.TrimEnd(l.Row, l.From, col, " ")-1).Char == ':'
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

// formControl returns the control that a stretch is, or nil.
func (d *detector) formControl(l *layout.Line, b layout.Rect, labelStart int) *node {
	if d.At(b.Row, b.Right()).In(dropArrows) && b.Right() < l.To {
		b.Width++
	}
	label := d.labelOf(l, b, labelStart)
	text := strings.Trim(d.TextIn(b), "▌▎ ")
	if d.At(b.Row, b.Col).Char == '[' {
		text = strings.Trim(text, "[] ")
	}
	value, isDropDown := withoutDropArrow(text)
	var control *node
	switch {
	case d.isPartOfList(l, b):
		return nil
	case isDropDown && (b.Width <= maxDropDownWidth || l.Pane.Boxed):
		control = newNode(roleCombobox, label, b)
		control.Value = value
	case d.isFilledLabel(l, b) && d.looksLikeButton(b):
		control = newNode(roleButton, text, b)
	case d.isField(l, b, label):
		control = newNode(roleTextbox, label, b)
		control.Value = strings.TrimRight(text, "_")
	default:
		return nil
	}
	control.Focused = d.HasCursor(b) || control.Role == roleTextbox && d.hasCaret(b)
	return control
}

// isFilledLabel reports whether a stretch has a fill of its own, and is not the top or the bottom of something taller.
func (d *detector) isFilledLabel(l *layout.Line, b layout.Rect) bool {
	own := d.FillAt(b.Row, b.Col)
	goesUp, goesDown := d.FillAt(b.Row-1, b.Col) == own, d.FillAt(b.Row+1, b.Col) == own
	return own != l.Pane.Fill && b != l.WholeRect() && goesUp == goesDown
}

// withoutDropArrow returns the text of a drop-down before its arrow, and whether there is one.
func withoutDropArrow(text string) (string, bool) {
	last, size := utf8.DecodeLastRuneInString(text)
	value := text[:len(text)-size]
	// An arrow that touches its word shows the order of a table's column.
	isDropDown := strings.ContainsRune(dropArrows, last) && strings.HasSuffix(value, " ")
	return strings.TrimSpace(value), isDropDown
}

// isPartOfList reports whether a stretch opens its line, and has plain text lined up with it above or below.
func (d *detector) isPartOfList(l *layout.Line, b layout.Rect) bool {
	if d.Trim(b).Col > l.Start || d.Cursor.Col > l.Start && d.HasCursor(b) {
		return false
	}
	if d.HasCursor(b) && !d.IsAligned(l, up) && !d.Below(l).Free() && d.labelAbove(l, b) != "" {
		return false
	}
	return slices.ContainsFunc([]*layout.Line{d.Above(l), d.Below(l)}, func(other *layout.Line) bool {
		return other.Free() && abs(other.Start-l.Start) <= maxMarkWidth && !d.isHeading(other)
	})
}

// isField reports whether a stretch has room to type in, and a sign that it is meant for that: underscores, the
// cursor, a label, or a faint placeholder.
func (d *detector) isField(l *layout.Line, b layout.Rect, label string) bool {
	if b.Width < minFieldWidth {
		return false
	}
	isLabelledBrackets := d.isBracketed(b) && label != ""
	endsInUnderscores := d.CountOf(layout.RowRect(b.Row, b.Right()-3, b.Right()), "_]") == 3
	if isLabelledBrackets || endsInUnderscores {
		return label != "" || d.HasCursor(b) || d.FillAt(b.Row, b.Col) != l.Pane.Fill
	}
	if !d.hasRoomToType(b) || b == l.WholeRect() {
		return false
	}
	if d.HasCursor(b) || d.hasCaret(b) {
		return b.Right() < l.To || label != ""
	}
	isColonLabel := strings.Contains(d.Text(l.Row, l.From, b.Col), label+":")
	isFormLabel := label != "" && (isColonLabel || l.Pane.Box() != nil) && !d.isHighlighted(d.labelLine(l, b))
	return isFormLabel || d.allWords(b, isFaint)
}

func (d *detector) isBracketed(b layout.Rect) bool {
	return d.At(b.Row, b.Col).Char == '[' && d.At(b.Row, b.Right()-1).Char == ']'
}

// hasRoomToType reports whether a stretch is empty, or has text at its left and blanks after that.
func (d *detector) hasRoomToType(b layout.Rect) bool {
	text := d.Trim(b)
	return text.Width == 0 || text.Right() < b.Right()-1 && text.Col <= b.Col+2
}

// labelLine returns the part of a line before a control.
func (d *detector) labelLine(l *layout.Line, b layout.Rect) *layout.Line {
	before := *l
	before.End = b.Col
	return &before
}

func isFaint(c layout.Cell) bool {
	hasColours := c.FG != screen.DefaultColor && c.BG != screen.DefaultColor && layout.Brightness(c.BG) < 200
	return hasColours && abs(layout.Brightness(c.FG)-layout.Brightness(c.BG)) <= maxPlaceholderContrast
}

// findTrailingToggles finds the check boxes that follow their labels, if one of them ends the line.
func (d *detector) findTrailingToggles(l *layout.Line, labelStart int) {
	if !d.isToggle(l.Row, l.End-toggleWidth) {
		return
	}
	for col := labelStart + 1; col < l.End; col++ {
		mark, ok := d.toggleAt(l.Row, col)
		isKey := d.At(l.Row, col+1).Char == 'o' // A menu names its keys in the same way.
		if !ok || isKey || mark.oneChar || mark.radio || !d.At(l.Row, col-1).Blank() {
			continue
		}
		b := layout.RowRect(l.Row, col, mark.end)
		if label := d.labelOf(l, b, labelStart); label != "" {
			take(l)
			checkbox := newNode(roleCheckbox, label, b)
			checkbox.Checked = mark.checked
			checkbox.Focused = d.HasCursor(b)
			d.add(checkbox)
		}
		labelStart = mark.end
	}
}
