package locate

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
)

// glyph is a character with its place on the screen.
type glyph struct {
	text       string
	start, end screen.Position
}

// isBorder reports whether the glyph is from Unicode's Box Drawing or Block Elements.
func (g glyph) isBorder() bool {
	char, _ := utf8.DecodeRuneInString(g.text)
	return char >= '─' && char <= '▟'
}

func (g glyph) isBlank() bool { return g.text == " " || g.isBorder() }

// passage is a text that knows where each of its characters is.
type passage []glyph

func (p passage) String() string {
	var text strings.Builder
	for _, each := range p {
		text.WriteString(each.text)
	}
	return text.String()
}

// followedBy adds a separator that takes no cell, and then another passage. An empty passage needs no separator.
func (p passage) followedBy(separator string, next passage) passage {
	if len(p) > 0 {
		end := p[len(p)-1].end
		p = append(p, glyph{text: separator, start: end, end: end})
	}
	return append(p, next...)
}

// trimmed returns the passage without the spaces and borders at its ends.
func (p passage) trimmed() passage {
	for len(p) > 0 && p[0].isBlank() {
		p = p[1:]
	}
	for len(p) > 0 && p[len(p)-1].isBlank() {
		p = p[:len(p)-1]
	}
	return p
}

// words splits the passage at its spaces and borders.
func (p passage) words() []passage {
	var words []passage
	for rest := p.trimmed(); len(rest) > 0; rest = rest.trimmed() {
		length := slices.IndexFunc(rest, glyph.isBlank)
		if length < 0 {
			length = len(rest)
		}
		words = append(words, rest[:length])
		rest = rest[length:]
	}
	return words
}

// find returns the places of a pattern. Those of several rows keep to clip, which may be nil.
func (p passage) find(pattern *screen.Pattern, clip *screen.Region) ([]screen.Match, error) {
	text := p.String()
	occurrences, err := pattern.Occurrences(text)
	if len(occurrences) == 0 {
		return nil, err
	}
	// glyphAt has the index of the glyph that each byte of the text belongs to.
	glyphAt := make([]int, 0, len(text))
	for index, each := range p {
		glyphAt = append(glyphAt, slices.Repeat([]int{index}, len(each.text))...)
	}
	var matches []screen.Match
	for _, found := range occurrences {
		if found.Start == found.End {
			continue
		}
		matches = append(matches, screen.Match{
			Text:     text[found.Start:found.End],
			Position: p[glyphAt[found.Start]].start,
			End:      p[glyphAt[found.End-1]].end,
			Groups:   found.Groups,
			Clip:     clip,
		})
	}
	return matches, nil
}

// readRow returns the written characters of a row whose first cells are wanted.
func readRow(frame *screen.Frame, row int, isWanted func(screen.Position) bool) passage {
	var read passage
	for col, cell := range frame.Row(row).Cells() {
		start := screen.Position{Row: row, Col: col}
		if isWanted(start) {
			read = append(read, glyph{cell.Text, start, screen.Position{Row: row, Col: col + cell.Width}})
		}
	}
	return read
}

// readMatch returns the characters that a match covers, with soft-wrapped rows joined.
func readMatch(frame *screen.Frame, match screen.Match) passage {
	read := readRow(frame, match.Row, match.Covers)
	for row := match.Row + 1; row <= match.End.Row; row++ {
		separator := "\n"
		if frame.Row(row-1).Wrapped && match.Clip == nil {
			separator = ""
		}
		read = read.followedBy(separator, readRow(frame, row, match.Covers))
	}
	return read
}

// block is the characters in a rectangle.
type block struct {
	bounds screen.Region
	rows   []passage
}

func readBlock(frame *screen.Frame, bounds screen.Region) block {
	read := block{bounds: bounds}
	for row := bounds.Row; row < min(bounds.Row+bounds.Height, len(frame.Rows)); row++ {
		read.rows = append(read.rows, readRow(frame, row, bounds.Contains))
	}
	return read
}

// readings returns the ways to read the block. A program breaks a message to fit its box, and the screen does not
// say whether a row has ended at a line break, at a space or inside a word.
func (b block) readings() []passage {
	var lines, asDrawn passage
	for _, row := range b.rows {
		asDrawn = asDrawn.followedBy("\n", row)
		if content := b.content(row); len(content) > 0 {
			lines = lines.followedBy("\n", content)
		}
	}
	return []passage{lines, b.flowing(spaceAtEachBreak), b.flowing(noSpaceAfterFullRow), asDrawn}
}

// content returns a row without its borders, which may be drawn in ASCII.
func (b block) content(row passage) passage {
	hasBars := len(row) >= 2 && row[0].text == "|" && row[len(row)-1].text == "|"
	if hasBars && b.bounds.Height > 1 {
		row = row[1 : len(row)-1]
	}
	return row.trimmed()
}

// joining returns what stands between two rows of a block, given the columns that the first has left free and the
// width of the next one's first word.
type joining func(freeCols, nextWordCols int) string

// maxMargin is the most columns between a full row's text and the edge of its block: a border and some padding.
const maxMargin = 3

func spaceAtEachBreak(int, int) string { return " " }

// spaceWhereWrapped keeps the line break where the next word would have fitted, as between the items of a list.
func spaceWhereWrapped(freeCols, nextWordCols int) string {
	if nextWordCols < freeCols-maxMargin {
		return "\n"
	}
	return " "
}

// noSpaceAfterFullRow is for a word that was broken at the edge.
func noSpaceAfterFullRow(freeCols, nextWordCols int) string {
	if freeCols <= maxMargin {
		return ""
	}
	return spaceWhereWrapped(freeCols, nextWordCols)
}

// flowing returns the block's words, with single spaces between those of a row.
func (b block) flowing(join joining) passage {
	var flow passage
	for _, row := range b.rows {
		for index, word := range b.content(row).words() {
			separator := " "
			if index == 0 && len(flow) > 0 {
				freeCols := b.bounds.Col + b.bounds.Width - flow[len(flow)-1].end.Col
				separator = join(freeCols, word[len(word)-1].end.Col-word[0].start.Col)
			}
			flow = flow.followedBy(separator, word)
		}
	}
	return flow
}
