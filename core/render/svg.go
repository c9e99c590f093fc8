package render

import (
	"fmt"
	"html"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const fontFamilies = `'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace`

// SVG draws a frame with the viewer's own fonts. It has no ids, scripts or links, and the same frame
// always gives the same bytes.
func SVG(frame *screen.Frame, theme *screen.Theme) string {
	width, height := sizeOf(frame)
	return svgStart(float64(width), float64(height), fontFamilies) + svgBody(frame, theme) + "</svg>\n"
}

func svgStart(width, height float64, families string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="%s" font-size="%v">`+"\n",
		width, height, families, fontSize)
}

func svgBody(frame *screen.Frame, theme *screen.Theme) string {
	var image svg
	paint(&image, frame, theme)
	image.flushRect()
	image.flushText()
	return fmt.Sprintf(`<g shape-rendering="crispEdges">`+"\n%s</g>\n%s", &image.shapes, &image.texts)
}

// svg joins neighbouring rectangles, and ASCII text, into single elements.
type svg struct {
	shapes, texts strings.Builder
	openRect      svgRect
	openText      svgText
}

type svgRect struct {
	x, y, width, height float64
	color               screen.Color
}

type svgText struct {
	x, y  float64
	text  string
	attrs screen.Attrs
	color screen.Color
}

func (s *svg) rect(x, y, width, height float64, color screen.Color) {
	if open := &s.openRect; *open == (svgRect{open.x, y, x - open.x, height, color}) {
		open.width += width
	} else if width > 0 && height > 0 {
		s.flushRect()
		s.openRect = svgRect{x, y, width, height, color}
	}
}

func (s *svg) flushRect() {
	if r := s.openRect; r.width > 0 {
		fmt.Fprintf(&s.shapes, `<rect x="%v" y="%v" width="%v" height="%v" fill="%s"/>`+"\n", r.x, r.y, r.width, r.height, r.color)
	}
	s.openRect = svgRect{}
}

func (s *svg) polygon(points []point, color screen.Color) {
	corners := make([]string, len(points))
	for index, p := range points {
		corners[index] = fmt.Sprintf("%.1f,%.1f", p.x, p.y)
	}
	fmt.Fprintf(&s.texts, `<polygon points="%s" fill="%s"/>`+"\n", strings.Join(corners, " "), color)
}

func (s *svg) glyph(x, y float64, cell screen.Cell, color screen.Color) {
	next := svgText{x, y, cell.Text, cell.Style.Attrs & (screen.Bold | screen.Italic), color}
	open := &s.openText
	follows := open.text != "" && open.y == y && open.x+float64(len(open.text)*cellWidth) == x
	if follows && len(cell.Text) == 1 && (cell.Text == " " || open.attrs == next.attrs && open.color == color) {
		open.text += cell.Text
		return
	}
	s.flushText()
	switch {
	case cell.Text == " ":
	case len(cell.Text) == 1:
		s.openText = next
	default: // it may come from a font with another advance, so it is centred in its columns
		next.x += float64(cell.Width*cellWidth) / 2
		s.writeText(next, `text-anchor="middle"`)
	}
}

func (s *svg) flushText() {
	if s.openText.text = strings.TrimRight(s.openText.text, " "); s.openText.text != "" {
		s.writeText(s.openText, fmt.Sprintf(`textLength="%d" xml:space="preserve"`, len(s.openText.text)*cellWidth))
	}
	s.openText = svgText{}
}

// notInXML are the code points that a screen can hold and an XML document cannot.
var notInXML = strings.NewReplacer("\ufffe", "\ufffd", "\uffff", "\ufffd")

func (s *svg) writeText(t svgText, attributes string) {
	if t.attrs&screen.Bold != 0 {
		attributes += ` font-weight="bold"`
	}
	if t.attrs&screen.Italic != 0 {
		attributes += ` font-style="italic"`
	}
	fmt.Fprintf(&s.texts, `<text x="%v" y="%v" fill="%s" %s>%s</text>`+"\n", t.x, t.y+baseline, t.color, attributes, html.EscapeString(notInXML.Replace(t.text)))
}
