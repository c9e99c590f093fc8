package screen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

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
