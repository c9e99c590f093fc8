package element

import (
	"slices"
	"unicode"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	maxButtonWidth = 28
	minButtonLabel = 2
)

var closingBrackets = map[rune]rune{'[': ']', '<': '>', '⟦': '⟧'}

// findButtons finds a line that has nothing but labels in brackets. Brackets beside other text are prose.
func (d *detector) findButtons(l *layout.Line) {
	if !d.Interactive {
		return
	}
	buttons := d.buttonsOn(l, d.Skip(l.Row, l.Start, l.Start+1, pointers))
	if buttons == nil {
		buttons = d.buttonsBesideText(l)
	}
	if buttons == nil {
		return
	}
	fills := mapSlice(buttons, func(button *node) layout.Fill { return d.FillAt(l.Row, button.rect.Col+1) })
	usual := d.FillAt(l.Row, buttons[0].rect.Col-1)
	if d.hasPointer(l) {
		usual = l.Pane.Fill
	}
	current := oddOneOut(fills, usual)
	if len(buttons) == 1 && d.isInFilledColumn(buttons[0]) {
		current = none
	}
	if l.Pane.Box() == nil && !d.areButtonsWithoutBox(buttons, current != none) {
		return
	}
	if current == none {
		current = d.indexWithCursor(buttons)
	}
	take(l)
	for index, button := range buttons {
		button.Focused = index == current
		d.add(button)
	}
}

// areButtonsWithoutBox asks for the further evidence that brackets need outside a box, where they could be the
// tags of a log or the sections of a settings file.
func (d *detector) areButtonsWithoutBox(buttons []*node, highlighted bool) bool {
	first := buttons[0].rect
	padded := d.At(first.Row, first.Col+1).Blank()
	if len(buttons) > 1 {
		return highlighted || padded || all(buttons, func(n *node) bool { return action.MatchString(n.Label) })
	}
	return padded && (d.FullScreen || !d.Cursor.Visible || d.HasCursor(first))
}

// isInFilledColumn reports whether a button has the same fill as one above or below it, so that it is no highlight.
func (d *detector) isInFilledColumn(button *node) bool {
	r := button.rect
	return slices.ContainsFunc([]int{r.Row - 1, r.Row + 1}, func(row int) bool {
		return d.At(row, r.Col).Style == d.At(r.Row, r.Col).Style && d.At(row, r.Col).In("<[")
	})
}

// buttonsBesideText returns the padded buttons that end a line of a full screen, or the usual action that opens it,
// well apart from its text.
func (d *detector) buttonsBesideText(l *layout.Line) []*node {
	if !d.FullScreen {
		return nil
	}
	first := d.buttonAt(l, l.Start)
	if first != nil && first.Label != "OK" && action.MatchString(first.Label) {
		gap := layout.RowRect(l.Row, first.rect.Right(), first.rect.Right()+2)
		if d.At(l.Row, l.Start+1).Blank() && d.TextIn(gap) == "" {
			return []*node{first}
		}
	}
	for _, phrase := range d.Phrases(l) {
		if !d.At(l.Row, phrase.Col+1).Blank() {
			continue
		}
		if buttons := d.buttonsOn(l, phrase.Col); buttons != nil {
			return buttons
		}
	}
	return nil
}

// buttonsOn returns the buttons of a line from a column on, or nil if there is any other text.
func (d *detector) buttonsOn(l *layout.Line, col int) []*node {
	var buttons []*node
	for col < l.End {
		button := d.buttonAt(l, col)
		if button == nil {
			return nil
		}
		buttons = append(buttons, button)
		col = d.Skip(l.Row, button.rect.Right(), l.End, " ")
	}
	return buttons
}

// buttonAt reads a button such as <Cancel>, [ OK ] or [< OK >], or returns nil.
func (d *detector) buttonAt(l *layout.Line, col int) *node {
	closing := d.closingBracket(l, col)
	if closing == none {
		return nil
	}
	labelStart := d.Skip(l.Row, col+1, closing, "<► ")
	labelEnd := d.TrimEnd(l.Row, labelStart, closing, ">◄ ")
	first := d.At(l.Row, labelStart)
	if labelEnd-labelStart < minButtonLabel || !unicode.IsLetter(first.Char) {
		return nil
	}
	// A lower-case word straight after the bracket is a placeholder or a tag, as in <file> or [options].
	if unicode.IsLower(first.Char) && labelStart == col+1 {
		return nil
	}
	// So is a long word in capitals that fills its brackets, as in <SUB-DIR>.
	text := d.Text(l.Row, labelStart, labelEnd)
	if labelStart == col+1 && isInCapitals(text) && !action.MatchString(text) {
		return nil
	}
	if d.At(l.Row, labelEnd-1).In(dropArrows + "_") {
		return nil // This is a drop-down or a text box.
	}
	button := newNode(roleButton, text, layout.RowRect(l.Row, col, closing+1))
	button.Enabled = !first.Has(screen.Dim)
	return button
}

// closingBracket returns the column of the bracket that closes the one in a column, or none.
func (d *detector) closingBracket(l *layout.Line, opening int) int {
	closer, ok := closingBrackets[d.At(l.Row, opening).Char]
	if !ok {
		return none
	}
	last := min(l.End, opening+maxButtonWidth)
	for col := opening + 1; col <= last; col++ {
		if d.At(l.Row, col).Char == closer {
			return col
		}
	}
	return none
}
