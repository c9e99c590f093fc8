package element

import (
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const minFieldWidth = 8

// The first group of each prompt is its label. The second, if there is one, is what has been typed.
var (
	// queryPrompt matches the start of "> tea" or "Search> tea".
	queryPrompt = regexp.MustCompile(`^(\pL*)[>❯›](?: |$)`)
	// labelledPrompt matches "Name: Ada".
	labelledPrompt = regexp.MustCompile(`^(\p{Lu}[\pL ]{1,30}):(?: (.*))?$`)
	// questionPrompt matches "? Your name? › Ada".
	questionPrompt = regexp.MustCompile(`^\? (.+?[?:]|.+$)(?: [›»])? ?(.*)$`)
)

// findField finds the stretches of a line that are set apart by their fill, to be typed in.
func (d *detector) findField(l *line) {
	if !d.interactive {
		return
	}
	col := l.from
	for col < l.to {
		stretch := rowBounds(l.row, col, d.endOfFill(l.row, col, l.to))
		if d.isField(l, stretch) {
			label := d.text(l.row, l.from, col)
			value := strings.TrimRight(d.textIn(stretch), "_")
			textbox := d.addTextbox(l, label, value, stretch)
			textbox.Focused = d.hasCursor(stretch)
		}
		col = stretch.right()
	}
}

// isField reports whether a stretch of one fill ends in underscores, or is a single row that has the cursor.
func (d *detector) isField(l *line, b Bounds) bool {
	own := d.fillAt(l.row, b.Col)
	inset := b.right() < l.to && own != d.fillAt(l.row, l.from)
	if b.Width < minFieldWidth || !inset {
		return false
	}
	if d.at(l.row, b.right()-1).char == '_' && d.at(l.row, b.right()-2).char == '_' {
		return true
	}
	isOneRow := d.fillAt(l.row-1, b.Col) != own && d.fillAt(l.row+1, b.Col) != own
	return isOneRow && d.hasCursor(b) && !d.isParkedOnItem(l)
}

// isParkedOnItem recognises a list that keeps the cursor at the start of its current item, which has neighbours.
func (d *detector) isParkedOnItem(l *line) bool {
	if d.cursor.Col > l.start {
		return false
	}
	hasItemAbove := d.isAligned(l, up) && !d.isHeading(d.above(l))
	return hasItemAbove || d.isAligned(l, down)
}

// findPrompt finds the line that is being typed on, if something shows that it is no shell's or editor's.
func (d *detector) findPrompt(l *line) {
	drawsCaret := d.drawsCaret(l)
	if !drawsCaret && !d.hasCursor(l.wholeBounds()) {
		return
	}
	// A shell neither draws its own cursor nor uses the alternate screen.
	isNoShell := drawsCaret || d.alternate
	opensWithPointer := d.at(l.row, l.start).in(pointers) && d.at(l.row, l.start+1).blank()
	hasRule := d.at(l.row-1, l.start).in(horizontals) || d.at(l.row+1, l.start).in(horizontals)
	// A question over another control is that control's heading.
	below := d.below(l)
	isOverControl := below != nil && below.taken

	text := d.textOf(l)
	question := questionPrompt.FindStringSubmatch(text)
	labelled := labelledPrompt.FindStringSubmatch(text)
	switch {
	case opensWithPointer && (hasRule || isNoShell):
		d.addPrompt(l, "", d.typedText(l, l.start+1))
	case question != nil && !isOverControl:
		d.addPrompt(l, question[1], question[2])
	case labelled != nil && isNoShell:
		d.addPrompt(l, labelled[1], labelled[2])
	}
}

// isQuery reports whether a line could be the prompt that filters a list.
func (d *detector) isQuery(l *line) bool {
	if !l.free() {
		return false
	}
	couldTakeKeys := d.hasCursor(l.wholeBounds())
	if !d.cursor.Visible {
		couldTakeKeys = !d.hasPointer(l)
	}
	return couldTakeKeys && queryPrompt.MatchString(d.textOf(l))
}

// findQuery finds the prompt straight above a list.
func (d *detector) findQuery(l *line) {
	below := d.below(l)
	isOverList := below != nil && below.isItem
	if !isOverList || !d.isQuery(l) {
		return
	}
	// What stands further along the line, such as a count of matches, was not typed.
	text := d.textIn(d.phrases(l)[0])
	if prompt := queryPrompt.FindStringSubmatch(text); prompt != nil {
		d.addPrompt(l, prompt[1], strings.TrimPrefix(text, prompt[0]))
	}
}

// typedText returns a line's text from a column on, up to a dim placeholder or suggestion.
func (d *detector) typedText(l *line, from int) string {
	end := from
	for end < l.end && !d.at(l.row, end).has(screen.Dim) {
		end++
	}
	return d.text(l.row, from, end)
}

// drawsCaret reports whether a program has hidden the cursor and drawn its own: one cell in reverse video.
func (d *detector) drawsCaret(l *line) bool {
	if d.cursor.Visible {
		return false
	}
	reversed := 0
	for col := l.from; col < l.to; col++ {
		if d.at(l.row, col).has(screen.Reverse) {
			reversed++
		}
	}
	return reversed == 1
}

// addPrompt adds a focused text box that runs from a line's text to its right edge.
func (d *detector) addPrompt(l *line, label, value string) {
	textbox := d.addTextbox(l, label, value, rowBounds(l.row, l.start, l.to))
	textbox.Focused = true
}

func (d *detector) addTextbox(l *line, label, value string, b Bounds) *node {
	l.taken = true
	textbox := newNode(roleTextbox, strings.TrimSuffix(label, ":"), b)
	textbox.Value = value
	d.add(textbox)
	return textbox
}
