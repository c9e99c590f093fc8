package element

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	pointers = "❯›>»▶►▸➜➤→▌➔➙➝➞➡➢⇒⮞⯈⏵☞👉"
	// maxPointerGap is how far a label may start from its pointer. Tracebacks point at code from further away.
	maxPointerGap = 4
	// maxPromptGap is how far under a list the cursor may be while the list is still in use.
	maxPromptGap = 2
)

// sourceLine matches a line of code in an error message, which also has a pointer.
var sourceLine = regexp.MustCompile(`^\d+ ?\||[;{}]$`)

// matchCount matches the "3/10" that a fuzzy finder shows next to its list.
var matchCount = regexp.MustCompile(`^\d+/\d+(?: [\d/()]+)?$`)

// afterPointer returns the column of the text after a line's pointer, or none if the line has no pointer.
func (d *detector) afterPointer(l *layout.Line) int {
	afterMark := l.Start + 1
	isDouble := d.At(l.Row, l.Start).In(">-=") && d.At(l.Row, l.Start+1).Char == '>' && !d.At(l.Row, l.Start+2).In(">")
	if isDouble {
		afterMark++
	}
	col := d.Skip(l.Row, afterMark, l.End, " ")
	if col == l.End || col-l.Start > maxPointerGap {
		return none
	}
	spaced := col > afterMark
	first := d.At(l.Row, l.Start)
	isPointer := first.In(pointers)
	switch first.Char {
	case '*':
		// A star is a bullet anywhere but on a screen that takes no typing.
		isPointer = spaced && d.FullScreen && !d.Cursor.Visible
	case '>':
		isMarked := first.Has(screen.Reverse) && !d.At(l.Row, col).In(">")
		isPointer = spaced || isDouble || isMarked || d.isToggle(l.Row, col)
	case '-', '=':
		isPointer = spaced && isDouble && d.FullScreen
	}
	if !isPointer {
		return none
	}
	return col
}

func (d *detector) hasPointer(l *layout.Line) bool { return d.afterPointer(l) != none }

// dropPointer moves a line's start past its pointer, and its end before one that points back.
func (d *detector) dropPointer(l *layout.Line) {
	if col := d.afterPointer(l); col != none {
		l.Start = col
		if d.At(l.Row, l.End-1).In("<◀◄«") && d.At(l.Row, l.End-2).Blank() {
			l.End = d.TrimEnd(l.Row, col+1, l.End-1, " ")
		}
	}
}

// pointedItem is a line with a pointer, which may be the current item of a menu.
type pointedItem struct {
	*layout.Line
	// labelCol is where the text after the pointer starts.
	labelCol int
	// numbered says that the label opens with a list number.
	numbered bool
}

// findPointerList finds a menu whose current item has a pointer, with the others lined up under its label.
func (d *detector) findPointerList(l *layout.Line) {
	col := d.afterPointer(l)
	if col == none || d.isToggle(l.Row, col) {
		return
	}
	label := d.Text(l.Row, col, l.End)
	if sourceLine.MatchString(label) {
		return
	}
	current := pointedItem{Line: l, labelCol: col, numbered: listNumber.MatchString(label)}
	above := d.siblings(current, up)
	slices.Reverse(above)
	below := d.siblings(current, down)
	others := slices.Concat(above, below)
	if d.isBullet(l, others) || !d.isMenu(current, others) {
		return
	}
	d.dropPointer(l)
	d.addOptions(slices.Concat(above, []*layout.Line{l}, below), len(above))
}

// isBullet reports whether a pointer is only a bullet, a node of a graph or the fold mark of a tree. Such a mark
// comes again in its pane, or the highlight is on another line.
func (d *detector) isBullet(l *layout.Line, others []*layout.Line) bool {
	mark := d.At(l.Row, l.Start)
	if !mark.In("*" + foldMarks) {
		return false
	}
	if d.isHighlighted(l) {
		return false
	}
	column := layout.Rect{Row: l.Pane.Row, Col: l.Start, Width: 1, Height: l.Pane.Height}
	marks := d.Count(column, func(c layout.Cell) bool {
		return c.Pane == l.Pane && (c.Char == mark.Char || c.In("▼▾|"))
	})
	isPlainStar := mark.Char == '*' && l.Pane.Boxed
	return marks > 1 || isPlainStar || slices.ContainsFunc(others, d.isHighlighted)
}

// siblings returns the items on one side of the current one, nearest first.
func (d *detector) siblings(current pointedItem, step int) []*layout.Line {
	var items []*layout.Line
	for l := d.nextSibling(current, current.Line, step); l.Free(); l = d.nextSibling(current, l, step) {
		if l.Start < current.labelCol || d.hasPointer(l) {
			break
		}
		text := d.TextOf(l)
		// Under a highlight, an indent is a level of a tree or a number that is aligned to the right.
		indented := l.Start > current.labelCol && (current.numbered || !d.FullScreen || !d.isHighlighted(current.Line))
		lacksNumber := current.numbered && !listNumber.MatchString(text)
		if indented && lacksNumber {
			continue // This is the description of an item.
		}
		isHeading := step == up && isHeadingText(text)
		isRule := strings.Contains(text, "───") || matchCount.MatchString(text)
		if indented || lacksNumber || isHeading || isRule {
			break
		}
		items = append(items, l)
	}
	return items
}

// nextSibling returns the line one step up or down. In a box, it passes over the break between two sections of a
// menu, which is a blank row and a heading that starts left of the items.
func (d *detector) nextSibling(current pointedItem, l *layout.Line, step int) *layout.Line {
	gap, heading, beyond := d.Neighbour(l, step), d.Neighbour(l, 2*step), d.Neighbour(l, 3*step)
	if step == up {
		gap, heading = heading, gap
	}
	isBreak := !gap.HasText() && heading.Free() && heading.Start < current.labelCol && !d.hasPointer(heading)
	if d.FullScreen && l.Pane.Boxed && isBreak && beyond.Free() && beyond.Start == current.labelCol {
		return beyond
	}
	return d.Neighbour(l, step)
}

// isMenu tells a menu from a prompt, a quotation or a message in a transcript, which use the same marks.
func (d *detector) isMenu(current pointedItem, others []*layout.Line) bool {
	pointer := d.StyleOf(current.Line)
	if pointer.Has(screen.Dim) {
		return false
	}
	if len(others) == 0 {
		return d.isMenuOfOne(current)
	}
	label := d.labelStyle(current)
	other := d.StyleOf(others[0])
	shaded := label.Fill() == other.Fill() && label.Fill() != current.Pane.Fill
	switch {
	case shaded && !d.FullScreen:
		// A transcript shows a message as one shaded paragraph.
		return false
	case d.isBeingTyped(current) && !current.numbered && label == other:
		// This is an input of several rows.
		return false
	case label != other || pointer != other:
		// The styles mark the item, so it is enough that the list has not been left behind.
		lastRow := max(current.Row, others[len(others)-1].Row)
		return d.Interactive || d.Cursor.Row <= lastRow+maxPromptGap
	case current.numbered && d.FullScreen:
		return true
	default:
		return !d.Cursor.Visible || d.HasCursor(current.WholeRect())
	}
}

// isMenuOfOne accepts a pointer with no other item beside it, if its label is emphasised and is not an input.
func (d *detector) isMenuOfOne(item pointedItem) bool {
	isBarEnd := d.At(item.Row, item.End-1).Char == '▐'
	isFold := d.At(item.Row, item.Start).In(foldMarks) && d.FullScreen && !d.isHighlighted(item.Line)
	isInput := d.isBeingTyped(item) || d.drawsCaret(item.Line)
	if !d.Interactive || !d.hasWords(item.Line) || isFold || isBarEnd || isInput {
		return false
	}
	label := d.labelStyle(item)
	if label.Fill() != item.Pane.Fill {
		return label.Has(screen.Bold | screen.Reverse)
	}
	isHeading := d.FullScreen && d.Below(item.Line).HasText()
	return !isHeading && label == d.StyleOf(item.Line) && label.FG != screen.DefaultColor
}

func (d *detector) labelStyle(item pointedItem) layout.Style {
	return d.At(item.Row, item.labelCol).Style
}

// isBeingTyped reports whether the cursor is in an item's label or after it.
func (d *detector) isBeingTyped(item pointedItem) bool {
	return d.HasCursor(item.WholeRect()) && d.Cursor.Col > item.labelCol
}
