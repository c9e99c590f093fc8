package screen

import (
	"cmp"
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

// Attrs is a set of text attributes, with the underline style in its top bits.
type Attrs uint16

// The attributes that SGR can set.
const (
	Bold Attrs = 1 << iota
	Dim
	Italic
	Blink
	Reverse
	Hidden
	Strike

	underlineShift       = iota
	Underline      Attrs = 7 << underlineShift // These three bits hold the underline style.
)

// underlineNames is indexed by the sub-parameter of SGR 4.
var underlineNames = []string{"", "single", "double", "curly", "dotted", "dashed"}

// WithUnderline sets the underline style numbered as in SGR 4:n. An unknown style is a single line.
func (a Attrs) WithUnderline(style int) Attrs {
	if style >= len(underlineNames) {
		style = 1
	}
	return (a &^ Underline) | Attrs(style)<<underlineShift
}

// UnderlineStyle returns n of SGR 4:n.
func (a Attrs) UnderlineStyle() int { return int((a & Underline) >> underlineShift) }

// Style is how a cell is drawn. The zero Style is plain text.
type Style struct {
	FG, BG Color
	Attrs  Attrs
	Link   string
}

// Has reports whether the style has any of attrs.
func (s Style) Has(attrs Attrs) bool { return s.Attrs&attrs != 0 }

// The name and the SGR parameter of each attribute, in the order of the bits of Attrs.
var (
	attrNames  = []string{"bold", "dim", "italic", "blink", "reverse", "hidden", "strike"}
	attrParams = []string{"1", "2", "3", "5", "7", "8", "9"}
)

// String describes the style in words. Snapshots store this form.
func (s Style) String() string {
	var words []string
	for bit, name := range attrNames {
		if s.Has(1 << bit) {
			words = append(words, name)
		}
	}
	if s.Has(Underline) {
		words = append(words, "underline="+underlineNames[s.Attrs.UnderlineStyle()])
	}
	if s.FG != DefaultColor {
		words = append(words, "fg="+s.FG.String())
	}
	if s.BG != DefaultColor {
		words = append(words, "bg="+s.BG.String())
	}
	if s.Link != "" {
		words = append(words, "link="+strconv.Quote(s.Link))
	}
	return cmp.Or(strings.Join(words, " "), "plain")
}

// ParseStyle reads what String writes. It leaves out the words that it does not know.
func ParseStyle(text string) Style {
	var style Style
	words, link, hasLink := strings.Cut(text, "link=")
	if hasLink {
		style.Link, _ = strconv.Unquote(link)
	}
	for word := range strings.FieldsSeq(words) {
		name, value, _ := strings.Cut(word, "=")
		switch {
		case name == "fg":
			style.FG, _ = ParseColor(value)
		case name == "bg":
			style.BG, _ = ParseColor(value)
		case name == "underline":
			style.Attrs = style.Attrs.WithUnderline(max(0, slices.Index(underlineNames, value)))
		case slices.Contains(attrNames, name):
			style.Attrs |= 1 << slices.Index(attrNames, name)
		}
	}
	return style
}

// SGR returns the parameters of the control sequence that selects the style, starting from a reset.
func (s Style) SGR() string {
	params := "0"
	for bit, param := range attrParams {
		if s.Has(1 << bit) {
			params += ";" + param
		}
	}
	underline := s.Attrs.UnderlineStyle()
	switch {
	case underline == 1:
		params += ";4"
	case underline > 1:
		params += ";4:" + strconv.Itoa(underline)
	}
	const blackForeground, blackBackground = 30, 40
	return params + s.FG.sgr(blackForeground) + s.BG.sgr(blackBackground)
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
