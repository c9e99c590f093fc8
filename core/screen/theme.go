package screen

import "cmp"

// Theme gives the default and the named colours their RGB values.
type Theme struct {
	Dark       bool
	Foreground Color
	Background Color
	// Cursor is the default colour if the cursor is drawn like the text under it.
	Cursor Color
	named  [16]Color
	// changed is nil unless the theme comes from With.
	changed *Palette
}

// The entries of a Palette that follow the 256 indexed colours, in the order of OSC 10 to 12.
const (
	ForegroundEntry = 256 + iota
	BackgroundEntry
	CursorEntry
)

// Palette has the RGB values that a program has given to its terminal's colours. The others are DefaultColor.
type Palette [CursorEntry + 1]Color

// With returns the theme as a program has changed it. changed may be nil.
func (t *Theme) With(changed *Palette) *Theme {
	if changed == nil {
		return t
	}
	theme := *t
	theme.changed = changed
	theme.Foreground = cmp.Or(changed[ForegroundEntry], t.Foreground)
	theme.Background = cmp.Or(changed[BackgroundEntry], t.Background)
	theme.Cursor = cmp.Or(changed[CursorEntry], t.Cursor)
	return &theme
}

// Entry returns the RGB value that the theme has for an entry of a Palette.
func (t *Theme) Entry(entry int) Color {
	switch entry {
	case ForegroundEntry:
		return t.Foreground
	case BackgroundEntry:
		return t.Background
	case CursorEntry:
		return cmp.Or(t.Cursor, t.Foreground)
	}
	return t.Palette(entry)
}

// Themes holds the themes by name.
var Themes = map[string]*Theme{
	"dark": {
		Dark: true, Foreground: rgbColor | 0xd4d4d4, Background: rgbColor | 0x1e1e1e,
		named: [16]Color{
			0x000000, 0xe0524d, 0x3fb96b, 0xd9b83c, 0x3d7fe0, 0xc065d0, 0x2fb2c9, 0xd4d4d4,
			0x767676, 0xff7b72, 0x62dd8c, 0xf5dc64, 0x6ca6ff, 0xe18cf0, 0x5fd6ea, 0xffffff,
		},
	},
	"light": {
		Foreground: rgbColor | 0x24292e, Background: rgbColor | 0xffffff,
		named: [16]Color{
			0x000000, 0xc22f2f, 0x1d8440, 0x946f00, 0x1c5cc4, 0x9636ad, 0x14869b, 0xc4c4c4,
			0x666666, 0xe04646, 0x27a352, 0xb88a00, 0x3b7de8, 0xb654cf, 0x1ba4bd, 0xffffff,
		},
	},
}

// Resolve returns the RGB value of a colour, or fallback for the default one.
func (t *Theme) Resolve(color, fallback Color) Color {
	if index, ok := color.Index(); ok {
		return t.Palette(index)
	}
	return cmp.Or(color, fallback)
}

// Palette returns the RGB value of one of the 256 colours: 16 from the theme, then xterm's 6x6x6
// cube and its 24 greys.
func (t *Theme) Palette(index int) Color {
	const cubeStart, greyStart = 16, 232
	switch {
	case t.changed != nil && t.changed[index] != DefaultColor:
		return t.changed[index]
	case index < cubeStart:
		return rgbColor | t.named[index]
	case index < greyStart:
		levels := [6]int{0, 95, 135, 175, 215, 255}
		index -= cubeStart
		return RGB(levels[index/36], levels[index/6%6], levels[index%6])
	}
	grey := 8 + 10*(index-greyStart)
	return RGB(grey, grey, grey)
}
