package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Color is a colour as the program chose it: the default, one of the 16 named colours, an index
// into the 256-colour palette, or RGB. The kinds stay distinct even where they look the same.
type Color uint32

// DefaultColor is the terminal's own foreground or background.
const DefaultColor Color = 0

// The top byte of a Color is its kind, and the lower three hold its index or its channels.
const (
	namedColor Color = (iota + 1) << 24
	indexedColor
	rgbColor
	colorKind Color = 0xff << 24
)

var colorNames = []string{
	"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
	"bright_black", "bright_red", "bright_green", "bright_yellow",
	"bright_blue", "bright_magenta", "bright_cyan", "bright_white",
}

// Named returns one of the 16 colours of SGR 30-37 and 90-97.
func Named(index int) Color { return namedColor | Color(index&0xf) }

// Indexed returns a colour of the 256-colour palette.
func Indexed(index int) Color { return indexedColor | Color(index&0xff) }

// RGB returns a direct colour.
func RGB(r, g, b int) Color { return rgbColor | Color((r&0xff)<<16|(g&0xff)<<8|b&0xff) }

// Index returns the palette index of a named or indexed colour.
func (c Color) Index() (index int, ok bool) {
	kind := c & colorKind
	return int(c & 0xff), kind == namedColor || kind == indexedColor
}

// IsRGB reports whether the colour is given by its channels.
func (c Color) IsRGB() bool { return c&colorKind == rgbColor }

// Channels returns the parts of an RGB colour.
func (c Color) Channels() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

func (c Color) String() string {
	switch c & colorKind {
	case namedColor:
		return colorNames[c&0xf]
	case indexedColor:
		return strconv.Itoa(int(c & 0xff))
	case rgbColor:
		return fmt.Sprintf("#%06x", uint32(c&^colorKind))
	}
	return "default"
}

// ParseColor reads what String writes.
func ParseColor(text string) (Color, error) {
	if index := slices.Index(colorNames, text); index >= 0 {
		return Named(index), nil
	}
	if index, err := strconv.ParseUint(text, 10, 8); err == nil {
		return Indexed(int(index)), nil
	}
	if len(text) == len("#rgb") && text[0] == '#' {
		text = string([]byte{'#', text[1], text[1], text[2], text[2], text[3], text[3]})
	}
	if digits, ok := strings.CutPrefix(text, "#"); ok && len(digits) == len("rrggbb") {
		if value, err := strconv.ParseUint(digits, 16, 24); err == nil {
			return rgbColor | Color(value), nil
		}
	}
	if text == DefaultColor.String() {
		return DefaultColor, nil
	}
	return DefaultColor, fault.Unknown(fault.Validation, "colour", text, colorNames).
		Suggest(`A colour is "default", a name such as "red" or "bright_red", a number up to 255, or "#rrggbb".`)
}

// MarshalJSON writes a name, a palette number or "#rrggbb".
func (c Color) MarshalJSON() ([]byte, error) {
	if c&colorKind == indexedColor {
		return []byte(c.String()), nil
	}
	return strconv.AppendQuote(nil, c.String()), nil
}

// sgr returns the parameters that select the colour. The caller gives the parameter for black, which decides
// between the foreground and the background.
func (c Color) sgr(black int) string {
	const brightOffset, extendedOffset = 60, 8
	index, _ := c.Index()
	switch c & colorKind {
	case namedColor:
		if index >= 8 {
			return ";" + strconv.Itoa(black+brightOffset+index-8)
		}
		return ";" + strconv.Itoa(black+index)
	case indexedColor:
		return fmt.Sprintf(";%d;5;%d", black+extendedOffset, index)
	case rgbColor:
		r, g, b := c.Channels()
		return fmt.Sprintf(";%d;2;%d;%d;%d", black+extendedOffset, r, g, b)
	}
	return ""
}
