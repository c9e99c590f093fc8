package element

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	pointers = "❯›>»▶►▸➜➤→▌"
	// maxPointerGap is how far a label may start from its pointer. Tracebacks point at code from further away.
	maxPointerGap = 4
	// maxPromptGap is how far under a list the cursor may be while the list is still in use.
	maxPromptGap = 2
)

// sourceLine matches a line of code in an error message, which also has a pointer.
var sourceLine = regexp.MustCompile(`^\d+ ?\||[;{}]$`)

// afterPointer returns the column of the text after a line's pointer, or none if the line has no pointer.
func (d *detector) afterPointer(l *line) int {
	col := d.skip(l.row, l.start+1, l.end, " ")
	if col == l.end || col-l.start > maxPointerGap {
		return none
	}
	spaced := col > l.start+1
	first := d.at(l.row, l.start)
	isPointer := first.in(pointers)
	switch first.char {
	case '*':
		// A star is a bullet anywhere but on a screen that takes no typing.
		isPointer = spaced && d.alternate && !d.cursor.Visible
	case '>':
		isPointer = spaced || d.isToggle(l.row, col)
	}
	if !isPointer {
		return none
	}
	return col
}

func (d *detector) hasPointer(l *line) bool { return d.afterPointer(l) != none }

// pointedItem is a line with a pointer, which may be the current item of a menu.
type pointedItem struct {
	*line
	// labelCol is where the text after the pointer starts.
	labelCol int
	// numbered says that the label opens with a list number.
	numbered bool
}

// findPointerList finds a menu whose current item has a pointer, with the others lined up under its label.
func (d *detector) findPointerList(l *line) {
	col := d.afterPointer(l)
	if col == none || d.isToggle(l.row, col) {
		return
	}
	label := d.text(l.row, col, l.end)
	if sourceLine.MatchString(label) {
		return
	}
	current := pointedItem{line: l, labelCol: col, numbered: listNumber.MatchString(label)}
	above := d.siblings(current, up)
	slices.Reverse(above)
	below := d.siblings(current, down)
	if !d.isMenu(current, slices.Concat(above, below)) {
		return
	}
	l.start = col // The pointer is no part of the option.
	d.addOptions(slices.Concat(above, []*line{l}, below), len(above))
}

// siblings returns the items on one side of the current one, nearest first.
func (d *detector) siblings(current pointedItem, step int) []*line {
	var items []*line
	for l := d.neighbour(current.line, step); l.free(); l = d.neighbour(l, step) {
		if l.start < current.labelCol || d.hasPointer(l) {
			break
		}
		text := d.textOf(l)
		indented := l.start > current.labelCol
		lacksNumber := current.numbered && !listNumber.MatchString(text)
		if indented && lacksNumber {
			continue // This is the description of an item.
		}
		isHeading := step == up && isHeadingText(text)
		isRule := strings.Contains(text, "──")
		if indented || lacksNumber || isHeading || isRule {
			break
		}
		items = append(items, l)
	}
	return items
}

// isMenu tells a menu from a prompt, a quotation or a message in a transcript, which use the same marks.
func (d *detector) isMenu(current pointedItem, others []*line) bool {
	pointer := d.styleOf(current.line)
	if pointer.has(screen.Dim) {
		return false
	}
	if len(others) == 0 {
		return d.isMenuOfOne(current)
	}
	label := d.labelStyle(current)
	other := d.styleOf(others[0])
	shaded := label.fill() == other.fill() && label.fill() != d.panelFill(current.line)
	switch {
	case shaded && !d.alternate:
		// A transcript shows a message as one shaded paragraph.
		return false
	case d.isBeingTyped(current) && !current.numbered && label == other:
		// This is an input of several rows.
		return false
	case label != other || pointer != other:
		// The styles mark the item, so it is enough that the list has not been left behind.
		lastRow := max(current.row, others[len(others)-1].row)
		return d.interactive || d.cursor.Row <= lastRow+maxPromptGap
	case current.numbered && d.alternate:
		return true
	default:
		return !d.cursor.Visible || d.hasCursor(current.wholeBounds())
	}
}

// isMenuOfOne accepts a pointer with no other item beside it, if its label is emphasised and is not an input.
func (d *detector) isMenuOfOne(item pointedItem) bool {
	if !d.interactive || d.isBeingTyped(item) || d.drawsCaret(item.line) {
		return false
	}
	label := d.labelStyle(item)
	if label.fill() != noFill {
		return label.has(screen.Bold | screen.Reverse)
	}
	return label == d.styleOf(item.line) && label.fg != screen.DefaultColor
}

func (d *detector) labelStyle(item pointedItem) style { return d.at(item.row, item.labelCol).style }

// isBeingTyped reports whether the cursor is in an item's label or after it.
func (d *detector) isBeingTyped(item pointedItem) bool {
	return d.hasCursor(item.wholeBounds()) && d.cursor.Col > item.labelCol
}
