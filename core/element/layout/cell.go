package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Style is a [screen.Style] without its link, which does not show.
type Style struct {
	FG, BG screen.Color
	Attrs  screen.Attrs
}

// Has reports whether the style has any of attrs.
func (s Style) Has(attrs screen.Attrs) bool { return s.Attrs&attrs != 0 }

// Fill is what shows behind a character. In reverse video, that is the foreground colour.
type Fill struct {
	Colour   screen.Color
	Reversed bool
}

// NoFill is the terminal's own background.
var NoFill Fill

// Fill returns what shows behind a character of this style.
func (s Style) Fill() Fill {
	if s.Has(screen.Reverse) {
		return Fill{Colour: s.FG, Reversed: true}
	}
	return Fill{Colour: s.BG}
}

// Cell is one column of one row.
type Cell struct {
	// Text is empty in the second column of a wide character.
	Text string
	// Char is the character without its combining marks. In a border of any kind, it is the line-drawing character
	// of the same shape.
	Char rune
	Style
	// Pane is the topmost pane that covers the cell, border included.
	Pane *Pane
	// isGuide marks one of the lines that join the items of a tree.
	isGuide bool
}

var blankCell = Cell{Text: " ", Char: ' '}

// newCell reads a character that cannot be seen as a space.
func newCell(source screen.Cell) Cell {
	char, _ := utf8.DecodeRuneInString(source.Text)
	c := Cell{
		Text:  source.Text,
		Char:  char,
		Style: Style{FG: source.Style.FG, BG: source.Style.BG, Attrs: source.Style.Attrs},
	}
	if unicode.IsSpace(char) || c.Has(screen.Hidden) || c.matchesBackground() {
		c.Erase()
	}
	return c
}

// matchesBackground reports whether the cell is ASCII text in the colour of its background. Bold text does not
// count, because terminals draw it in a brighter colour.
func (c *Cell) matchesBackground() bool {
	sameColour := c.FG == c.BG && c.FG != screen.DefaultColor
	return sameColour && !c.Has(screen.Bold) && c.Char < utf8.RuneSelf
}

// Erase makes the cell blank, and keeps its style.
func (c *Cell) Erase() {
	c.Text = " "
	c.Char = ' '
}

// Blank reports whether the cell shows no character.
func (c Cell) Blank() bool { return c.Char == ' ' }

// In reports whether the cell's character is one of chars.
func (c Cell) In(chars string) bool { return strings.ContainsRune(chars, c.Char) }
