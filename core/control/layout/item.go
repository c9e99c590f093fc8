package layout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Item is something that a user might choose: a row of a list, a button or any phrase on the screen.
type Item struct {
	// Segment is the first of the item's segments.
	*Segment
	// Name is the text of the item's first row, without its pointer or check box.
	Name string
	// IsPartlyHighlighted says that a highlight was on only some of the item's words. They may be items of their own.
	IsPartlyHighlighted bool

	segments []*Segment
	// fields are the texts that a label may equal: each column of the first row, that whole row, and all rows.
	fields []string
	// parts are the pieces of a field that only its styles or its neighbours set apart.
	parts []string
}

// Includes reports whether two items, which may be of different scenes, share a segment that identifies one of them.
func (i *Item) Includes(other *Item) bool {
	return share(i.identifying(), other.segments) || share(other.identifying(), i.segments)
}

// identifying leaves out the columns that other rows have too, since their IDs may pass to those when a list scrolls.
func (i *Item) identifying() []*Segment {
	unique := filter(i.segments, func(segment *Segment) bool { return !segment.isRepeated })
	if len(unique) == 0 {
		return i.segments
	}
	return unique
}

// IsInColumnOf reports whether two items have a column of the screen in common.
func (i *Item) IsInColumnOf(other *Item) bool {
	return slices.ContainsFunc(i.segments, func(segment *Segment) bool {
		return slices.ContainsFunc(other.segments, segment.overlaps) || abs(segment.Start-other.Start) <= widestIndent
	})
}

// IsSameAs is stricter than [Item.Includes]. Two items may share a segment only because their texts are equal, as
// when one's description is the title of another on the next page.
func (i *Item) IsSameAs(other *Item) bool {
	return i.Includes(other) && (i.ID == other.ID || i.Name == other.Name)
}

// HasColumnAt reports whether one of an item's columns lines up with another item, on the left or on the right.
func (i *Item) HasColumnAt(other *Item) bool {
	return i.Start == other.Start || len(i.segments) > 1 && slices.ContainsFunc(i.segments, other.linesUpWith)
}

func (g *Segment) linesUpWith(other *Segment) bool {
	return g.Start == other.Start || g.End == other.End
}

// IsCategory reports whether a label is a later column of an item, and that column has some text more than once.
// Rows that are not on the screen may then have the label too.
func (s *Scene) IsCategory(label Label, item *Item) bool {
	for _, cell := range item.segments[1:] {
		if cell.Row != item.Row || cell.Text != label.Text {
			continue
		}
		column := filter(s.Segments, cell.linesUpWith)
		if len(byText(column)) < len(column) {
			return true
		}
	}
	return false
}

// Items returns each phrase of the scene as an item, and also the pieces of a phrase such as "Yes / No".
func (s *Scene) Items() []*Item {
	if s.items != nil {
		return s.items
	}
	var items []*Item
	for _, segment := range s.Segments {
		phrase := s.phraseOf(segment)
		if phrase[0] == segment {
			items = append(items, s.itemOf([][]*Segment{phrase}, nil))
		}
		if len(phrase) > 1 {
			items = append(items, s.itemOf([][]*Segment{{segment}}, nil))
		}
	}
	s.items = items
	return items
}

// PhraseAt returns the whole phrase that a segment of this or an earlier scene is in, or nil if that has gone.
func (s *Scene) PhraseAt(segment *Segment) *Item {
	now := s.Find(segment)
	if now == nil {
		return nil
	}
	return s.itemOf([][]*Segment{s.phraseOf(now)}, nil)
}

// markedItem returns the item that some marked segments are in. A mark may cover only a part of a phrase, and the
// rest must count too, or "Save" would be found in "Don't save".
func (s *Scene) markedItem(marked []*Segment, isInRow bool) *Item {
	together := func(left, right *Segment) bool {
		if !isInRow || !right.joinsPrevious {
			return right.joinsPrevious
		}
		isConjunction := slices.Contains([]string{" & ", " + ", " - ", " / "}, s.text(left.Row, left.End, right.Start))
		areMarked := includes(marked, left) && includes(marked, right)
		return areMarked || isConjunction && slices.Equal(left.styles, right.styles)
	}
	var columns [][]*Segment
	var below []*Segment
	for _, segment := range marked {
		switch {
		case segment.Row != marked[0].Row:
			below = append(below, segment)
		case len(columns) == 0 || !includes(columns[len(columns)-1], segment):
			columns = append(columns, s.extend(segment, together))
		}
	}
	if !isInRow {
		columns = append(columns, s.describingColumns(columns)...)
	}
	item := s.itemOf(columns, below)
	item.IsPartlyHighlighted = s.isHighlighted(marked[0]) && slices.ContainsFunc(columns[0], func(other *Segment) bool {
		return !includes(marked, other)
	})
	return item
}

var (
	bracketedBox = regexp.MustCompile(`[\[(<{](.)[\])>}]`)
	numberAlone  = regexp.MustCompile(`^\pN+$`)
)

// describingColumns returns the unmarked column after a check box's tag or an item's number. Any other neighbour
// may be the next item of a grid.
func (s *Scene) describingColumns(columns [][]*Segment) [][]*Segment {
	phrase := columns[0]
	last := phrase[len(phrase)-1]
	isTag := bracketedBox.MatchString(s.lead(phrase[0])) || numberAlone.MatchString(last.Text)
	rest := filter(s.inRow(last.Row), func(segment *Segment) bool { return segment.Start > last.Start })
	if len(columns) > 1 || !isTag || len(rest) == 0 {
		return nil
	}
	next := rest[0]
	if s.lead(next) != "" || s.hasBorder(last.Row, last.End, next.Start) || isNoLetter([]rune(next.Text)[0]) {
		return nil
	}
	return [][]*Segment{s.phraseOf(next)}
}

func (s *Scene) itemOf(columns [][]*Segment, below []*Segment) *Item {
	item := &Item{Segment: columns[0][0], segments: append(slices.Concat(columns...), below...)}
	var names []string
	for _, phrase := range columns {
		first, last := phrase[0], phrase[len(phrase)-1]
		item.fields = append(item.fields, squeeze(s.text(first.Row, first.from, last.to)))
		item.parts = append(item.parts, s.partsOf(first, last)...)
		names = append(names, s.nameOf(first, last))
	}
	item.Name = strings.Join(names, " ")
	whole := strings.Join(item.fields, " ")
	if len(columns) > 1 {
		item.fields = append(item.fields, whole)
	}
	for _, segment := range below {
		whole += " " + squeeze(s.text(segment.Row, segment.Start, segment.to))
		item.fields = append(item.fields, whole)
	}
	return item
}

// nameOf returns a phrase with the punctuation that touches it, as in ".env" and "C++".
func (s *Scene) nameOf(first, last *Segment) string {
	start, end := first.Start, last.End
	for start > first.from && s.at(first.Row, start-1).isOneOf(`.-_/#@$~"'(`) {
		start--
	}
	closers := ">]"
	if strings.Contains(s.text(first.Row, start, end), "[") {
		closers = ">"
	}
	for end < last.to && s.at(first.Row, end).kind == symbol && !s.at(first.Row, end).isOneOf(closers) {
		end++
	}
	return s.text(first.Row, start, end)
}

// partsOf cuts a phrase before a dim description, and where the neighbouring rows begin their columns.
func (s *Scene) partsOf(first, last *Segment) []string {
	row := first.Row
	var words []int
	for col := first.Start + 1; col < last.End; col++ {
		if s.at(row, col-1).kind == blank && s.at(row, col).kind != blank {
			words = append(words, col)
		}
	}
	var parts []string
	faint := filter(words, func(col int) bool { return isFaint(s.at(row, col).style) })
	if len(faint) > 0 && !isFaint(s.at(row, first.Start).style) {
		parts = append(parts, squeeze(s.text(row, first.from, faint[0])))
	}
	cuts := s.columnStarts(row, words)
	if len(cuts) == 0 {
		return parts
	}
	start := first.from
	for _, cut := range append(cuts, last.to) {
		if !negation.MatchString(s.text(row, first.from, start)) {
			parts = append(parts, squeeze(s.text(row, start, cut)))
		}
		start = cut
	}
	return parts
}

// columnStarts returns those starts of a row's words that begin a column of a table.
func (s *Scene) columnStarts(row int, words []int) []int {
	padded := filter(words, func(col int) bool { return s.beginsColumn(row, col, s.isPadded) })
	styled := filter(words, func(col int) bool { return s.beginsColumn(row, col, s.isRestyled) })
	// One change of style may be no more than a search that highlights the same word in each row.
	if len(styled) < 2 {
		styled = nil
	}
	return slices.Compact(slices.Sorted(slices.Values(append(padded, styled...))))
}

func isFaint(style screen.Style) bool { return style.Has(screen.Dim) || style.FG == screen.Named(8) }

// beginsColumn reports whether a word that follows one space begins a column of a table: the rows around it begin a
// word there too, and one of them sets that word apart.
func (s *Scene) beginsColumn(row, col int, setsApart func(row, col int) bool) bool {
	above, below := s.alignedRows(row, col, -1), s.alignedRows(row, col, 1)
	isCrossed := func(other int) bool { return s.at(other, col).isInk() && s.at(other, col-1).kind != blank }
	// After enough rows on one side, the row on the other side may be a heading or a status line.
	isTable := max(len(above), len(below)) == tableRows || !isCrossed(row-1) && !isCrossed(row+1)
	isApart := slices.ContainsFunc(append(above, below...), func(other int) bool { return setsApart(other, col) })
	return isTable && isApart
}

// tableRows is how many rows above and below a row are asked where its columns are.
const tableRows = 3

// alignedRows returns the next rows in one direction, for as long as they begin a word at a column.
func (s *Scene) alignedRows(row, col, step int) []int {
	var rows []int
	for other := row + step; len(rows) < tableRows; other += step {
		if !s.at(other, col).isInk() || s.at(other, col-1).kind != blank {
			break
		}
		rows = append(rows, other)
	}
	return rows
}

func (s *Scene) isPadded(row, col int) bool {
	hasTag := slices.ContainsFunc(s.inRow(row), func(segment *Segment) bool { return segment.End < col })
	return hasTag && s.at(row, col-2).kind == blank
}

func (s *Scene) isRestyled(row, col int) bool {
	return s.at(row, col-2).isInk() && s.at(row, col-2).style != s.at(row, col).style
}

// ShowsWhole reports whether all segments of an item of an earlier scene are in this one.
func (s *Scene) ShowsWhole(item *Item) bool {
	return !slices.ContainsFunc(item.segments, func(segment *Segment) bool { return s.Find(segment) == nil })
}

// Refind returns this scene's version of an item of an earlier scene, or nil if it has gone.
func (s *Scene) Refind(item *Item) *Item {
	now := *item
	now.Segment = s.Find(item.Segment)
	if now.Segment == nil {
		return nil
	}
	now.segments = nil
	for _, segment := range item.segments {
		if found := s.Find(segment); found != nil {
			now.segments = append(now.segments, found)
		}
	}
	return &now
}
