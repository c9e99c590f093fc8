package render

import "github.com/tuiharness/tuiharness/core/screen"

const (
	// firstBrightColor is where the bright variants of the eight named colours start in the palette.
	firstBrightColor = 8
	// dimStrength is how far dim text is from its background, as a part of the way to its usual colour.
	dimStrength = 0.6
)

// ColorsOf returns the RGB colours in which a style is drawn.
func ColorsOf(style screen.Style, theme *screen.Theme) (fg, bg screen.Color) {
	// As in xterm, bold text takes the bright variant of its colour.
	index, inPalette := style.FG.Index()
	if style.Has(screen.Bold) && inPalette && index < firstBrightColor {
		style.FG = screen.Named(index + firstBrightColor)
	}
	fg = theme.Resolve(style.FG, theme.Foreground)
	bg = theme.Resolve(style.BG, theme.Background)
	if style.Has(screen.Reverse) {
		fg, bg = bg, fg
	}
	if style.Has(screen.Dim) {
		fg = blend(bg, fg, dimStrength)
	}
	return fg, bg
}

// blend returns the colour that is part of the way from one to another.
func blend(from, to screen.Color, part float64) screen.Color {
	mix := func(start, end uint8) int {
		value := float64(start) + (float64(end)-float64(start))*part
		return int(value + 0.5)
	}
	fromR, fromG, fromB := from.Channels()
	toR, toG, toB := to.Channels()
	return screen.RGB(mix(fromR, toR), mix(fromG, toG), mix(fromB, toB))
}
