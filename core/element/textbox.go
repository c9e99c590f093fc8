package element

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// promptEnds are the characters that a prompt ends in. A shell's are left out, since a shell has no controls.
const promptEnds = ":?>"

// maxFaintGrey is the brightest grey that a placeholder has, out of 765.
const maxFaintGrey = 450

// The first group of each prompt is its label. The second, if there is one, is what has been typed.
var (
	// queryPrompt matches the start of "> tea" or "Search> tea".
	queryPrompt = regexp.MustCompile(`^(\pL*)[>❯›](?: |$)`)
	// labelledPrompt matches "Name: Ada".
	labelledPrompt = regexp.MustCompile(`^(\p{Lu}[\pL ]{1,48}\d?):(?: (.*))?$`)
	// searchPlaceholder matches what an empty filter shows, such as "Search files…".
	searchPlaceholder = regexp.MustCompile(`(?i)^\PL*(?:search|filter|type to)\b[^:]*$`)
	// commandLine matches an editor's ":write" or "/tea".
	commandLine = regexp.MustCompile(`^[:/](\pL.*)$`)
	// questionPrompt matches "? Your name? › Ada".
	questionPrompt = regexp.MustCompile(`^\? (.+?[?:]|.+$)(?: [›»])? ?(.*)$`)
)

// findPrompt finds the line that is being typed on, if something shows that it is no shell's or editor's.
func (d *detector) findPrompt(l *layout.Line) { d.readPrompt(l, d.drawsCaret(l)) }

func (d *detector) readPrompt(l *layout.Line, drawsCaret bool) {
	if !drawsCaret && !d.HasCursor(l.WholeRect()) {
		return
	}
	// A shell neither draws its own cursor nor uses the alternate screen.
	isNoShell := drawsCaret || d.FullScreen
	opensWithPointer := d.At(l.Row, l.Start).In(pointers) && d.At(l.Row, l.Start+1).Blank()
	hasRule := d.At(l.Row-1, l.Start).In(layout.Horizontals) || d.At(l.Row+1, l.Start).In(layout.Horizontals)
	// A question over another control is that control's heading.
	below := d.Below(l)
	isOverControl := below != nil && below.Taken

	text := d.TextOf(l)
	question := questionPrompt.FindStringSubmatch(text)
	labelled := labelledPrompt.FindStringSubmatch(text)
	switch {
	case opensWithPointer && (hasRule || isNoShell):
		d.addPrompt(l, "", d.Text(l.Row, l.Start+1, l.End))
	case question != nil && !isOverControl:
		d.addPrompt(l, question[1], question[2])
	case labelled != nil && isNoShell:
		d.addPrompt(l, labelled[1], labelled[2])
		d.findOtherFields(l)
	case d.awaitsAnswer(l) && isHeadingText(text) && !isOverControl:
		d.addPrompt(l, text, "")
	case d.awaitsAnswer(l) && !isHeadingText(text):
		d.addPrompt(l, "", "")
	case d.FullScreen && l.Row == d.Rows-1 && commandLine.MatchString(text):
		d.addPrompt(l, "", text[1:])
	case d.FullScreen && l.Row == d.Rows-1 && d.bars[l.Row-1] && d.Cursor.Col == l.End:
		d.addPrompt(l, "", text) // A chat program has its input under its status bar.
	}
}

// findOtherFields finds the rest of a form that has nothing but labels: the lines above and below the one being typed
// on, whose labels start or end in the same column.
func (d *detector) findOtherFields(current *layout.Line) {
	colon := func(l *layout.Line) int {
		label, _, _ := strings.Cut(d.TextOf(l), ":")
		return l.Start + utf8.RuneCountInString(label)
	}
	for _, step := range []int{up, down} {
		for l := d.Neighbour(current, step); l.Free(); l = d.Neighbour(l, step) {
			field := labelledPrompt.FindStringSubmatch(d.TextOf(l))
			isAligned := l.Start == current.Start || colon(l) == colon(current)
			if field == nil || !isAligned {
				break
			}
			d.addTextbox(l, field[1], field[2])
		}
	}
}

// isAsking reports whether the cursor is after a label or a prompt, where the answer is typed.
func (d *detector) isAsking(l *layout.Line) bool {
	isInText := d.HasCursor(layout.RowRect(l.Row, l.Start+1, l.End+2))
	isAfterLabel := isInText && labelledPrompt.MatchString(d.TextOf(l))
	return isAfterLabel || d.awaitsAnswer(l)
}

// awaitsAnswer reports whether a full screen has its cursor one space after a prompt. A program that only parks the
// cursor leaves it straight after the text.
func (d *detector) awaitsAnswer(l *layout.Line) bool {
	isAfterSpace := d.HasCursor(layout.RowRect(l.Row, l.End+1, l.End+2))
	return d.FullScreen && isAfterSpace && d.At(l.Row, l.End-1).In(promptEnds) && !listsKeys(d.TextOf(l))
}

// isQuery reports whether a line could be the prompt that filters a list.
func (d *detector) isQuery(l *layout.Line) bool {
	if !l.Free() {
		return false
	}
	couldTakeKeys := d.HasCursor(l.WholeRect())
	if !d.Cursor.Visible {
		couldTakeKeys = !d.hasPointer(l)
	}
	return couldTakeKeys && queryPrompt.MatchString(d.TextOf(l))
}

// findQuery finds the prompt straight above a list.
func (d *detector) findQuery(l *layout.Line) {
	below := d.Below(l)
	isOverList := d.items[below]
	if !isOverList || !d.isQuery(l) {
		return
	}
	// What stands further along the line, such as a count of matches, was not typed.
	text := d.TextIn(d.Phrases(l)[0])
	if prompt := queryPrompt.FindStringSubmatch(text); prompt != nil {
		d.addPrompt(l, prompt[1], strings.TrimPrefix(text, prompt[0]))
	}
}

// findEmptyFilter finds a line that has nothing but a faint invitation to search.
func (d *detector) findEmptyFilter(l *layout.Line) {
	isInText := d.Above(l).Free() && !d.hasPointer(l)
	if !d.FullScreen || isInText || !searchPlaceholder.MatchString(d.TextOf(l)) {
		return
	}
	last := d.At(l.Row, l.End-1)
	isGrey := last.FG != screen.DefaultColor && layout.IsGrey(last.FG) && layout.Brightness(last.FG) <= maxFaintGrey
	// Black on a light fill is ordinary text.
	isPale := isGrey && layout.Brightness(last.FG) > minContrast && !d.isHighlighted(l)
	if last.Has(screen.Dim) || isFaint(last) || isPale {
		filter := d.addTextbox(l, "", "")
		filter.Focused = d.HasCursor(l.WholeRect()) || d.drawsCaret(l) || d.hasPointer(l)
	}
}

// findFilter finds the row with the cursor at the top of a pane, two rows over a list. It may have no text at all.
func (d *detector) findFilter() {
	for _, row := range d.Lines {
		for _, l := range row {
			isOverList := d.items[d.Neighbour(l, 2*down)] && !d.Below(l).Free()
			if l.Taken || l.Pane == d.Screen || !isOverList {
				continue
			}
			switch {
			case d.HasCursor(l.WholeRect()):
				d.addPrompt(l, "", d.Text(l.Row, l.From, d.Cursor.Col))
			case d.drawsCaret(l):
				d.addPrompt(l, "", d.TextOf(l))
			}
		}
	}
}

// drawsCaret reports whether a program has hidden the cursor and drawn its own on a line.
func (d *detector) drawsCaret(l *layout.Line) bool { return d.hasCaret(l.WholeRect()) }

// hasCaret reports whether the cursor is hidden, and just one cell of a row's stretch has a fill of its own.
func (d *detector) hasCaret(b layout.Rect) bool {
	if d.Cursor.Visible {
		return false
	}
	usual := d.CommonestFill(b, layout.AnyCell)
	return d.Count(b, func(c layout.Cell) bool { return c.Fill() != usual && !c.In("▌▎▊:") }) == 1
}

// addPrompt adds a focused text box that runs from a line's text to its right edge.
func (d *detector) addPrompt(l *layout.Line, label, value string) {
	textbox := d.addTextbox(l, label, value)
	textbox.Focused = true
}

func (d *detector) addTextbox(l *layout.Line, label, value string) *node {
	bounds := l.WholeRect()
	if l.HasText() {
		bounds = layout.RowRect(l.Row, l.Start, l.To)
	}
	take(l)
	textbox := newNode(roleTextbox, strings.TrimSuffix(label, ":"), bounds)
	textbox.Value = value
	d.add(textbox)
	return textbox
}
