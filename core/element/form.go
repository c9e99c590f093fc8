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
	for _, r := range d.stretches(l) {
		if control := d.formControl(l, r, labelStart); control != nil {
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

// formControl returns the control that a stretch is, or nil.
func (d *detector) formControl(l *layout.Line, r layout.Rect, labelStart int) *node {
	if d.At(r.Row, r.Right()).In(dropArrows) && r.Right() < l.To {
		r.Width++
	}
	label := d.labelOf(l, r, labelStart)
	text := strings.Trim(d.TextIn(r), "▌▎ ")
	if d.At(r.Row, r.Col).Char == '[' {
		text = strings.Trim(text, "[] ")
	}
	value, isDropDown := withoutDropArrow(text)
	var control *node
	switch {
	case d.isPartOfList(l, r):
		return nil
	case isDropDown && (r.Width <= maxDropDownWidth || l.Pane.Boxed):
		control = newNode(roleCombobox, label, r)
		control.Value = value
	case d.isFilledLabel(l, r) && d.looksLikeButton(r):
		control = newNode(roleButton, text, r)
	case d.isField(l, r, label):
		control = newNode(roleTextbox, label, r)
		control.Value = strings.TrimRight(text, "_")
	default:
		return nil
	}
	showsCaret := control.Role == roleTextbox && d.hasCaret(r)
	control.Focused = d.HasCursor(r) || showsCaret
	return control
}

// isFilledLabel reports whether a stretch has a fill of its own, and is not the top or the bottom of something taller.
func (d *detector) isFilledLabel(l *layout.Line, r layout.Rect) bool {
	own := d.FillAt(r.Row, r.Col)
	goesUp, goesDown := d.FillAt(r.Row-1, r.Col) == own, d.FillAt(r.Row+1, r.Col) == own
	return own != l.Pane.Fill && r != l.WholeRect() && goesUp == goesDown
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
func (d *detector) isPartOfList(l *layout.Line, r layout.Rect) bool {
	isTypedIn := d.Cursor.Col > l.Start && d.HasCursor(r)
	if d.Trim(r).Col > l.Start || isTypedIn {
		return false
	}
	if d.HasCursor(r) && !d.IsAligned(l, up) && !d.Below(l).Free() && d.labelAbove(l, r) != "" {
		return false
	}
	return slices.ContainsFunc([]*layout.Line{d.Above(l), d.Below(l)}, func(other *layout.Line) bool {
		return other.Free() && abs(other.Start-l.Start) <= maxMarkWidth && !d.isHeading(other)
	})
}

// isField reports whether a stretch has room to type in, and a sign that it is meant for that: underscores, the
// cursor, a label, or a faint placeholder.
func (d *detector) isField(l *layout.Line, r layout.Rect, label string) bool {
	if r.Width < minFieldWidth {
		return false
	}
	isLabelledBrackets := d.isBracketed(r) && label != ""
	endsInUnderscores := d.CountOf(layout.RowRect(r.Row, r.Right()-3, r.Right()), "_]") == 3
	if isLabelledBrackets || endsInUnderscores {
		return label != "" || d.HasCursor(r) || d.FillAt(r.Row, r.Col) != l.Pane.Fill
	}
	if !d.hasRoomToType(r) || r == l.WholeRect() {
		return false
	}
	if d.HasCursor(r) || d.hasCaret(r) {
		return r.Right() < l.To || label != ""
	}
	isColonLabel := strings.Contains(d.Text(l.Row, l.From, r.Col), label+":")
	isFormLabel := label != "" && (isColonLabel || l.Pane.Box() != nil) && !d.isHighlighted(d.labelLine(l, r))
	return isFormLabel || d.allWords(r, isFaint)
}

func (d *detector) isBracketed(r layout.Rect) bool {
	return d.At(r.Row, r.Col).Char == '[' && d.At(r.Row, r.Right()-1).Char == ']'
}

// hasRoomToType reports whether a stretch is empty, or has text at its left and blanks after that.
func (d *detector) hasRoomToType(r layout.Rect) bool {
	text := d.Trim(r)
	isAtLeft := text.Right() < r.Right()-1 && text.Col <= r.Col+2
	return text.Width == 0 || isAtLeft
}

// labelLine returns the part of a line before a control.
func (d *detector) labelLine(l *layout.Line, r layout.Rect) *layout.Line {
	before := *l
	before.End = r.Col
	return &before
}

// isFaint reports whether a character is on a dark fill, from which its own colour differs little.
func isFaint(c layout.Cell) bool {
	const darkBelow = 200
	hasColours := c.FG != screen.DefaultColor && c.BG != screen.DefaultColor
	isOnDark := layout.Brightness(c.BG) < darkBelow
	contrast := abs(layout.Brightness(c.FG) - layout.Brightness(c.BG))
	return hasColours && isOnDark && contrast <= maxPlaceholderContrast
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
		r := layout.RowRect(l.Row, col, mark.end)
		if label := d.labelOf(l, r, labelStart); label != "" {
			take(l)
			checkbox := newNode(roleCheckbox, label, r)
			checkbox.Checked = mark.checked
			checkbox.Focused = d.HasCursor(r)
			d.add(checkbox)
		}
		labelStart = mark.end
	}
}
