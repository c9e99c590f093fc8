package element

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/element/layout"
)

// findCompletions finds the choices that are offered straight below or above the text being typed. They are on a
// filled pop-up, or in columns with one of them highlighted.
func (d *detector) findCompletions(first *layout.Line) {
	lines := d.block(first, func(above, below *layout.Line) bool {
		return above.Row != d.Cursor.Row && below.Row != d.Cursor.Row
	})
	if len(lines) == 0 || !d.hangsFromTyping(lines) {
		return
	}
	highlight, highlights := d.highlightIn(lines)
	columns := d.completionColumns(lines, highlight)
	isPopUp := first.Pane != d.At(d.Cursor.Row, d.Cursor.Col).Pane && !first.Pane.Boxed && len(lines) > 1
	isBoxed := first.Pane.Boxed && first.Pane.Title == "" && d.HangsFromCursor(first.Pane.Rect) && len(columns) > 1
	isGrid := highlights == 1 && len(columns) > 1 && slices.Contains(columns, d.Trim(highlight).Col)
	if !isPopUp && !isGrid && !isBoxed {
		return
	}
	var items []*node
	for _, l := range lines {
		items = append(items, d.completionsOn(l, columns, highlight)...)
	}
	if len(items) == 0 {
		return
	}
	if highlights == 0 {
		d.selectByStyle(items)
	}
	take(lines...)
	d.addContainer(roleListbox, items)
}

// selectByStyle selects the one option that has another style than the rest, if there is one.
func (d *detector) selectByStyle(options []*node) {
	styles := mapSlice(options, func(n *node) layout.Style { return d.At(n.rect.Row, n.rect.Right()-1).Style })
	if index := oddOneOut(styles, styles[0]); index != none && len(options) > 2 {
		options[index].Selected = true
		options[index].Focused = true
	}
}

// areaOf returns the rectangle from the first of some lines to the last.
func areaOf(lines []*layout.Line) layout.Rect {
	return lines[0].WholeRect().Union(lines[len(lines)-1].WholeRect())
}

// hangsFromTyping reports whether some lines lie straight below or above a cursor that has text before it.
func (d *detector) hangsFromTyping(lines []*layout.Line) bool {
	area := areaOf(lines)
	if pane := lines[0].Pane; pane.Boxed && area == pane.Inside() {
		area = pane.Rect
	}
	typing := d.LineAt(d.Cursor.Row, d.Cursor.Col)
	if typing == nil {
		return false
	}
	typed := d.Text(typing.Row, max(typing.From, d.Cursor.Col-2), d.Cursor.Col)
	return typed != "" && d.HangsFromCursor(area)
}

// highlightIn returns the last stretch of words whose fill differs from that of most of the lines, and how many such
// stretches there are.
func (d *detector) highlightIn(lines []*layout.Line) (highlight layout.Rect, found int) {
	usual := d.CommonestFill(areaOf(lines), layout.AnyCell)
	if pane := lines[0].Pane; len(lines) == 2 && !pane.Boxed && pane != d.Screen {
		// Two rows have no majority, and a pop-up opens with its first item chosen.
		usual = d.TrailingFill(lines[1])
	}
	for _, l := range lines {
		for _, run := range d.Runs(l.Row, l.From, l.To) {
			if d.FillAt(run.Row, run.Col) == usual {
				continue
			}
			if run.Row == highlight.Row && run.Col == highlight.Right() && found > 0 {
				highlight = highlight.Union(run)
			} else if layout.HasWord(d.TextIn(run)) {
				highlight = run
				found++
			}
		}
	}
	return highlight, found
}

// completionColumns returns where the columns of choices start. A highlight covers one choice, so a column that
// starts under it only describes the choice before.
func (d *detector) completionColumns(lines []*layout.Line, highlight layout.Rect) []int {
	first, last := lines[0], lines[len(lines)-1]
	columns := []int{first.Start}
	for col := first.Start + 1; col < first.End; col++ {
		c := d.At(first.Row, col)
		isUnderHighlight := col > d.Trim(highlight).Col && col < highlight.Right()
		isDescription := highlight.Width == 0 && c.Style != d.StyleOf(first) && c.Style != d.StyleOf(last)
		if isUnderHighlight || isDescription || c.In(" (-") {
			continue
		}
		// One space could be inside a choice, unless other rows have it too.
		isSure := d.At(first.Row, col-2).Blank() || len(lines) == 1 || col < lines[1].End
		if isSure && all(lines, func(l *layout.Line) bool { return d.startsColumn(l, col) }) {
			columns = append(columns, col)
		}
	}
	return columns
}

func (d *detector) startsColumn(l *layout.Line, col int) bool {
	startsWord := d.At(l.Row, col-1).Blank() && !d.At(l.Row, col).Blank()
	return col > l.End || startsWord
}

func (d *detector) completionsOn(l *layout.Line, columns []int, highlight layout.Rect) []*node {
	var items []*node
	bounds := slices.Concat([]int{l.Start}, columns[1:], []int{l.End})
	for index, from := range bounds[:len(bounds)-1] {
		text := d.Trim(layout.RowRect(l.Row, from, min(bounds[index+1], l.End)))
		if !layout.HasWord(d.TextIn(text)) {
			continue
		}
		option := newNode(roleOption, d.TextIn(text), text)
		option.Selected = highlight.Contains(layout.RowRect(l.Row, text.Col, text.Col+1))
		option.Focused = option.Selected
		items = append(items, option)
	}
	return items
}
