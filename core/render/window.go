package render

import (
	"cmp"
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Window is a frame around an SVG picture. Its lengths are in pixels.
type Window struct {
	TitleBar        bool
	Title           string
	Padding, Radius float64
	// FontSize scales the screen. FontFamily, if set, comes before our own list.
	FontSize   float64
	FontFamily string
}

// DefaultFontSize is the size at which a picture is not scaled.
const DefaultFontSize = fontSize

// WindowSVG is SVG inside a window.
func WindowSVG(frame *screen.Frame, theme *screen.Theme, window Window) string {
	const barHeight, buttonGap = 32.0, 20.0
	cellsWide, cellsHigh := sizeOf(frame)
	scale, top, bar := window.FontSize/fontSize, window.Padding, ""
	width := float64(cellsWide)*scale + 2*window.Padding
	if window.TitleBar {
		top += barHeight
		for index, color := range []int{9, 11, 10} {
			bar += fmt.Sprintf(`<circle cx="%v" cy="%v" r="6" fill="%s"/>`+"\n", buttonGap*float64(index+1), barHeight/2, theme.Palette(color))
		}
		bar += fmt.Sprintf(`<text x="%.1f" y="21" text-anchor="middle" font-size="13" fill="%s">%s</text>`+"\n",
			width/2, theme.Foreground, asXML(cmp.Or(window.Title, frame.Title)))
	}
	families := fontFamilies
	if window.FontFamily != "" {
		families = asXML(window.FontFamily) + ", " + families
	}
	return svgStart(width, top+float64(cellsHigh)*scale+window.Padding, families) +
		fmt.Sprintf(`<rect width="100%%" height="100%%" rx="%v" fill="%s"/>`+"\n%s", window.Radius, theme.Background, bar) +
		fmt.Sprintf(`<g transform="translate(%v %v) scale(%.4f)">`+"\n%s</g>\n</svg>\n", window.Padding, top, scale, svgBody(frame, theme))
}

// asXML also drops what XML cannot hold even when escaped.
func asXML(text string) string {
	return html.EscapeString(strings.Map(func(char rune) rune {
		if !unicode.IsGraphic(char) {
			return -1
		}
		return char
	}, text))
}
