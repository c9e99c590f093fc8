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
	TitleBar bool
	// Title, if set, is shown in place of the program's own.
	Title string
	// Padding is the room around the screen.
	Padding float64
	// Radius rounds the window's corners.
	Radius float64
	// FontSize scales the screen.
	FontSize float64
	// FontFamily, if set, is tried before the usual fonts.
	FontFamily string
}

// DefaultFontSize is the size at which a picture is not scaled.
const DefaultFontSize = fontSize

// The layout of the title bar, in pixels.
const (
	titleBarHeight = 32
	titleBaseline  = 21
	titleFontSize  = 13
	buttonSpacing  = 20
	buttonRadius   = 6
)

// buttonColors are the palette's bright red, yellow and green.
var buttonColors = []int{9, 11, 10}

// WindowSVG is SVG inside a window.
func WindowSVG(frame *screen.Frame, theme *screen.Theme, window Window) string {
	return window.around(svgBody(frame, theme), frame, theme)
}

// around returns the document for a body of a frame's size.
func (w Window) around(body string, frame *screen.Frame, theme *screen.Theme) string {
	screenWidth, screenHeight := sizeOf(frame)
	scale := w.FontSize / fontSize
	screenTop := w.Padding
	if w.TitleBar {
		screenTop += titleBarHeight
	}
	width := float64(screenWidth)*scale + 2*w.Padding
	height := screenTop + float64(screenHeight)*scale + w.Padding
	families := fontFamilies
	if w.FontFamily != "" {
		families = escapeXML(w.FontFamily) + ", " + families
	}

	colors := theme.With(frame.Palette)
	var svg strings.Builder
	svg.WriteString(svgStart(width, height, families))
	fmt.Fprintf(&svg, `<rect width="100%%" height="100%%" rx="%v" fill="%s"/>`+"\n", w.Radius, colors.Background)
	if w.TitleBar {
		writeTitleBar(&svg, cmp.Or(w.Title, frame.Title), width, colors)
	}
	fmt.Fprintf(&svg, `<g transform="translate(%v %v) scale(%.4f)">`+"\n", w.Padding, screenTop, scale)
	svg.WriteString(body)
	svg.WriteString("</g>\n" + svgEnd)
	return svg.String()
}

func writeTitleBar(svg *strings.Builder, title string, width float64, theme *screen.Theme) {
	const button = `<circle cx="%d" cy="%d" r="%d" fill="%s"/>` + "\n"
	for index, color := range buttonColors {
		fmt.Fprintf(svg, button, buttonSpacing*(index+1), titleBarHeight/2, buttonRadius, theme.Palette(color))
	}
	const text = `<text x="%.1f" y="%d" text-anchor="middle" font-size="%d" fill="%s">%s</text>` + "\n"
	fmt.Fprintf(svg, text, width/2, titleBaseline, titleFontSize, theme.Foreground, escapeXML(title))
}

// escapeXML also drops the characters that do not show, some of which XML cannot hold even when escaped.
func escapeXML(text string) string {
	const drop = -1
	visible := strings.Map(func(char rune) rune {
		if !unicode.IsGraphic(char) {
			return drop
		}
		return char
	}, text)
	return html.EscapeString(visible)
}
