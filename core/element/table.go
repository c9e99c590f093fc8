package element

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// minColumnsInCapitals is how many words in capitals make a highlighted row the header of a table.
	minColumnsInCapitals = 4
	// minPlainColumns is how many columns a table needs if none of its rows is current.
	minPlainColumns = 3
)

// usualColumn matches the names that columns most often have.
var usualColumn = regexp.MustCompile(`(?i)\b(?:(?:user|file)?name|size|type|date|time|status|state|p?id|user|` +
	`description|value|path|modified|title|version|e-?mail|phone|address|count|total|cpu|mem|age|key|author|` +
	`subject|file|line|command|host|port|used|free|priority|project|tags?)\b`)

// columnName matches the name of a column, which is a few words and no figure or sentence.
var columnName = regexp.MustCompile(`^[^\pL\d]{0,2}(?:\pL[^\s\d]*\d?(?: \S+){0,2})?$`)

// findHeadedTable finds a table with no box of its own: a row of names that stands out, over rows in its columns.
func (d *detector) findHeadedTable(header *layout.Line) {
	if d.isHeaderOfEmptyTable(header) {
		take(header)
		d.add(newNode(roleTable, "", header.WholeRect()))
		return
	}
	first := d.firstRowUnder(header)
	if !first.Free() || header.Pane.Ruled || d.toggleColumn(header) != none || d.hasPointer(header) {
		return
	}
	above := d.Above(header)
	if above.Free() && d.wordStyle(above) == d.wordStyle(header) && d.IsAligned(header, up) {
		return // A header is not in the middle of a text.
	}
	var rows []*layout.Line
	for l := first; l.Free() && !d.isHeaderInCapitals(l); l = d.Below(l) {
		rows = append(rows, l)
	}
	if len(rows) == 0 {
		return
	}
	if !d.isHeaderInCapitals(header) && !d.isHeaderOver(header, rows) {
		return
	}
	take(header)
	d.firstRows[first] = true
	d.add(newNode(roleTable, "", header.WholeRect().Union(rows[len(rows)-1].WholeRect())))
}

// isHeaderOfEmptyTable reports whether a line has several names in one emphasised style, with room under them.
func (d *detector) isHeaderOfEmptyTable(l *layout.Line) bool {
	room := d.Neighbour(l, 2*down)
	if !d.FullScreen || l.Pane.Ruled || room == nil || room.HasText() || d.Below(l).HasText() {
		return false
	}
	names := d.Phrases(l)
	style := d.wordStyle(l)
	isName := func(r layout.Rect) bool {
		return columnName.MatchString(d.TextIn(r)) && d.At(r.Row, r.Right()-1).Fill() == style.Fill()
	}
	isEmphasised := style.Has(screen.Bold|screen.Underline) || d.isHighlighted(l)
	text := d.TextOf(l)
	isUsual := usualColumn.MatchString(text) && !listsKeys(text)
	return len(names) >= minPlainColumns && all(names, isName) && isEmphasised && isUsual
}

// firstRowUnder passes over a blank row or a rule under a header.
func (d *detector) firstRowUnder(header *layout.Line) *layout.Line {
	below := d.Below(header)
	if below != nil && (!below.HasText() || d.consistsOf(below, layout.RuleChars+" -=")) {
		return d.Below(below)
	}
	return below
}

// isHeaderInCapitals reports whether a line is highlighted, and has at most one word that is not in capitals.
func (d *detector) isHeaderInCapitals(l *layout.Line) bool {
	if d.StyleOf(l).Fill() == l.Pane.Fill {
		return false
	}
	words := strings.Fields(d.TextOf(l))
	return count(words, isInCapitals) >= max(minColumnsInCapitals, len(words)-1)
}

func isInCapitals(text string) bool {
	return text == strings.ToUpper(text) && text != strings.ToLower(text)
}

// isHeaderOver reports whether a line names the columns of some rows, in a style that they do not have.
func (d *detector) isHeaderOver(header *layout.Line, rows []*layout.Line) bool {
	names := d.Phrases(header)
	isName := func(r layout.Rect) bool { return columnName.MatchString(d.TextIn(r)) }
	if !d.Interactive || len(names) < 2 {
		return false
	}
	if !all(names, isName) && !d.hasUsualColumns(header) {
		return false
	}
	hasCurrent := slices.ContainsFunc(rows, func(l *layout.Line) bool { return d.isHighlighted(l) || d.hasPointer(l) })
	isFirst := !d.Above(header).Free() || !d.haveSameColumns(header, d.Above(header))
	if isFirst && d.hasUsualColumns(header) && (hasCurrent || len(names) >= minPlainColumns) {
		return true
	}
	if !d.haveSameColumns(header, rows[0]) {
		return false
	}
	if !hasCurrent && (len(names) < minPlainColumns || d.isHighlighted(header)) {
		return false // The line may itself be the current item of a list.
	}
	return d.standsOutFrom(header, rows)
}

// hasUsualColumns reports whether a good part of a line's words are such names.
func (d *detector) hasUsualColumns(l *layout.Line) bool {
	text := d.TextOf(l)
	usual := len(usualColumn.FindAllString(text, -1))
	return usual >= 2 && 3*usual > len(strings.Fields(text)) && !strings.Contains(text, ": ")
}

// standsOutFrom reports whether a line is bold, filled or in one colour, in a style that no line near it has.
func (d *detector) standsOutFrom(header *layout.Line, rows []*layout.Line) bool {
	style := d.wordStyle(header)
	hasStyle := func(l *layout.Line) bool { return l.Free() && d.wordStyle(l) == style }
	if hasStyle(d.Above(header)) || hasStyle(rows[0]) || hasStyle(rows[len(rows)-1]) {
		return false
	}
	isBold := d.allWords(header.TextRect(), func(c layout.Cell) bool { return c.Has(screen.Bold | screen.Underline) })
	hasOneColour := d.allWords(header.TextRect(), func(c layout.Cell) bool { return c.FG == style.FG })
	isColoured := hasOneColour && style.FG != screen.DefaultColor
	return isBold || isColoured || d.isHighlighted(header)
}

// haveSameColumns reports whether most phrases of a line begin or end where a word of another line does.
func (d *detector) haveSameColumns(l, other *layout.Line) bool {
	// A row may leave its last columns empty.
	phrases := slices.DeleteFunc(d.Phrases(l), func(r layout.Rect) bool { return r.Col > other.End })
	blank := func(col int) bool { return col < other.Start || col >= other.End || d.At(other.Row, col).Blank() }
	aligned := 0
	for _, r := range phrases {
		beginsAlike := blank(r.Col-1) && !blank(r.Col)
		endsAlike := !blank(r.Right()-1) && blank(r.Right())
		if beginsAlike || endsAlike {
			aligned++
		}
	}
	return 3*aligned >= 2*len(phrases)
}

// wordStyle returns the style of a line's first letter or digit.
func (d *detector) wordStyle(l *layout.Line) layout.Style {
	col := l.Start
	for col < l.End-1 && !isWordCell(d.At(l.Row, col)) {
		col++
	}
	return d.At(l.Row, col).Style
}
