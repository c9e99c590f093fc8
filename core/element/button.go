package element

import (
	"unicode"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	maxButtonWidth = 28
	minButtonLabel = 2
)

var closingBrackets = map[rune]rune{'[': ']', '<': '>'}

// findButtons finds a line that has nothing but labels in brackets. Brackets beside other text are prose.
func (d *detector) findButtons(l *line) {
	if !d.interactive {
		return
	}
	buttons := d.buttonsOn(l)
	if buttons == nil {
		return
	}
	fills := mapSlice(buttons, func(button *node) fill { return d.fillAt(l.row, button.Bounds.Col+1) })
	current := oddOneOut(fills, d.fillAt(l.row, l.start-1))
	if d.boxOf(l) == nil && !d.areButtonsWithoutBox(l, len(buttons), current != none) {
		return
	}
	if current == none {
		current = d.indexWithCursor(buttons)
	}
	l.taken = true
	for index, button := range buttons {
		button.Focused = index == current
		d.add(button)
	}
}

// areButtonsWithoutBox asks for the further evidence that brackets need outside a box, where they could be the
// tags of a log or the sections of a settings file.
func (d *detector) areButtonsWithoutBox(l *line, count int, highlighted bool) bool {
	padded := d.at(l.row, l.start+1).blank()
	if count > 1 {
		return highlighted || padded
	}
	return padded && (!d.cursor.Visible || d.hasCursor(l.textBounds()))
}

// buttonsOn returns the buttons of a line, or nil if it has any other text.
func (d *detector) buttonsOn(l *line) []*node {
	var buttons []*node
	col := l.start
	for col < l.end {
		button := d.buttonAt(l, col)
		if button == nil {
			return nil
		}
		buttons = append(buttons, button)
		col = d.skip(l.row, button.Bounds.right(), l.end, " ")
	}
	return buttons
}

// buttonAt reads a button such as <Cancel>, [ OK ] or [< OK >], or returns nil.
func (d *detector) buttonAt(l *line, col int) *node {
	closing := d.closingBracket(l, col)
	if closing == none {
		return nil
	}
	labelStart := d.skip(l.row, col+1, closing, "< ")
	labelEnd := d.trimEnd(l.row, labelStart, closing, "> ")
	first := d.at(l.row, labelStart)
	if labelEnd-labelStart < minButtonLabel || !unicode.IsLetter(first.char) {
		return nil
	}
	// A lower-case word straight after the bracket is a placeholder or a tag, as in <file> or [options].
	if unicode.IsLower(first.char) && labelStart == col+1 {
		return nil
	}
	button := newNode(roleButton, d.text(l.row, labelStart, labelEnd), rowBounds(l.row, col, closing+1))
	button.Enabled = !first.has(screen.Dim)
	return button
}

// closingBracket returns the column of the bracket that closes the one in a column, or none.
func (d *detector) closingBracket(l *line, opening int) int {
	closer, ok := closingBrackets[d.at(l.row, opening).char]
	if !ok {
		return none
	}
	last := min(l.end, opening+maxButtonWidth)
	for col := opening + 1; col <= last; col++ {
		if d.at(l.row, col).char == closer {
			return col
		}
	}
	return none
}
