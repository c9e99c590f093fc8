package layout

import (
	"cmp"

	"github.com/tuiharness/tuiharness/core/screen"
)

// channels gives a colour's red, green and blue. Themes differ too little to change what is bright or grey.
func channels(colour screen.Color) (r, g, b uint8) {
	return screen.Themes["dark"].Resolve(colour, screen.DefaultColor).Channels()
}

// Brightness runs from 0 for black to 765 for white.
func Brightness(colour screen.Color) int {
	r, g, b := channels(colour)
	return int(r) + int(g) + int(b)
}

// IsGrey reports whether a colour has no hue.
func IsGrey(colour screen.Color) bool {
	r, g, b := channels(colour)
	return r == g && g == b
}

// Chroma runs from 0 for a grey to 255 for a pure colour.
func Chroma(colour screen.Color) int {
	r, g, b := channels(colour)
	return int(max(r, g, b) - min(r, g, b))
}

// white is the greatest brightness.
const white = 765

func backgroundBrightness(background screen.Color) int {
	return Brightness(cmp.Or(background, screen.Themes["dark"].Background))
}

// IsLight reports whether a background is nearer to white than to black.
func IsLight(background screen.Color) bool { return 2*backgroundBrightness(background) > white }

// Contrast is how much brighter text is than a dark background, or how much darker than a light one.
func Contrast(text, background screen.Color) int {
	difference := Brightness(cmp.Or(text, screen.Themes["dark"].Foreground)) - backgroundBrightness(background)
	if IsLight(background) {
		return -difference
	}
	return difference
}

// MaxContrast is the contrast of white on a dark background, or of black on a light one.
func MaxContrast(background screen.Color) int {
	brightness := backgroundBrightness(background)
	return max(brightness, white-brightness)
}
