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
			end := screen.Position{Row: row, Col: col + cell.Width}
			read = append(read, glyph{text: cell.Text, start: start, end: end})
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
