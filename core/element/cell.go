package element

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
)

// style is a [screen.Style] without its link, which does not show.
type style struct {
	fg, bg screen.Color
	attrs  screen.Attrs
}

// has reports whether the style has any of attrs.
func (s style) has(attrs screen.Attrs) bool { return s.attrs&attrs != 0 }

// fill is what shows behind a character. In reverse video, that is the foreground colour.
type fill struct {
	colour   screen.Color
	reversed bool
}

// noFill is the terminal's own background.
var noFill fill

func (s style) fill() fill {
	if s.has(screen.Reverse) {
		return fill{colour: s.fg, reversed: true}
	}
	return fill{colour: s.bg}
}

// cell is one column of one row.
type cell struct {
	// text is empty in the second column of a wide character.
	text string
	// char is the character without its combining marks.
	char rune
	style
	// box is the innermost box that covers the cell, border included.
	box *node
}

var blankCell = cell{text: " ", char: ' '}

// newCell reads a character that cannot be seen as a space.
func newCell(source screen.Cell) cell {
	char, _ := utf8.DecodeRuneInString(source.Text)
	c := cell{
		text:  source.Text,
		char:  char,
		style: style{fg: source.Style.FG, bg: source.Style.BG, attrs: source.Style.Attrs},
	}
	if unicode.IsSpace(char) || c.has(screen.Hidden) || c.matchesBackground() {
		c.erase()
	}
	return c
}

// matchesBackground reports whether the cell is ASCII text in the colour of its background. Bold text does not
// count, because terminals draw it in a brighter colour.
func (c *cell) matchesBackground() bool {
	sameColour := c.fg == c.bg && c.fg != screen.DefaultColor
	return sameColour && !c.has(screen.Bold) && c.char < utf8.RuneSelf
}

// erase makes the cell blank, and keeps its style.
func (c *cell) erase() {
	c.text = " "
	c.char = ' '
}

func (c cell) blank() bool { return c.char == ' ' }

// in reports whether the cell's character is one of chars.
func (c cell) in(chars string) bool { return strings.ContainsRune(chars, c.char) }

// channels gives a colour's red, green and blue. Themes differ too little to change what is bright or grey.
func channels(colour screen.Color) (r, g, b uint8) {
	return screen.Themes["dark"].Resolve(colour, screen.DefaultColor).Channels()
}

// brightness runs from 0 for black to 765 for white.
func brightness(colour screen.Color) int {
	r, g, b := channels(colour)
	return int(r) + int(g) + int(b)
}

func isGrey(colour screen.Color) bool {
	r, g, b := channels(colour)
	return r == g && g == b
}
