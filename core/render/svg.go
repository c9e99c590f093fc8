package render

import (
	"fmt"
	"html"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const fontFamilies = `'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace`

const svgEnd = "</svg>\n"

// SVG draws a frame with the viewer's own fonts. It has no ids, scripts or links, and the same frame
// always gives the same bytes.
func SVG(frame *screen.Frame, theme *screen.Theme) string {
	return svgAround(svgBody(frame, theme), frame)
}

// svgAround returns the document for a body of a frame's size.
func svgAround(body string, frame *screen.Frame) string {
	width, height := sizeOf(frame)
	return svgStart(float64(width), float64(height), fontFamilies) + body + svgEnd
}

// svgStart returns the opening tag. families must be escaped already.
func svgStart(width, height float64, families string) string {
	size := fmt.Sprintf(`width="%.0f" height="%.0f" viewBox="0 0 %.0f %.0f"`, width, height, width, height)
	font := fmt.Sprintf(`font-family="%s" font-size="%v"`, families, fontSize)
	return `<svg xmlns="http://www.w3.org/2000/svg" ` + size + " " + font + ">\n"
}

func svgBody(frame *screen.Frame, theme *screen.Theme) string {
	return svgOf(func(target canvas) { paint(target, frame, theme) })
}

// svgOf returns the elements that a function draws. The rectangles are in a group without anti-aliasing, which would
// leave seams between them.
func svgOf(draw func(canvas)) string {
	var target svgCanvas
	draw(&target)
	target.flushRect()
	target.flushText()
	if target.rects.Len() == 0 {
		return target.overlay.String()
	}
	return `<g shape-rendering="crispEdges">` + "\n" + target.rects.String() + "</g>\n" + target.overlay.String()
}

// svgCanvas is a canvas that writes SVG elements. To keep the file small, it holds back the last rectangle and the
// last run of ASCII text, and extends them if what comes next continues them.
type svgCanvas struct {
	rects strings.Builder
	// overlay has the text and the polygons, which are drawn over the rectangles.
	overlay     strings.Builder
	pendingRect svgRect
	pendingText svgText
}

type svgRect struct {
	x, y, width, height float64
	color               screen.Color
}

func (r svgRect) isContinuedBy(next svgRect) bool {
	sameRows := next.y == r.y && next.height == r.height
	return sameRows && next.x-r.x == r.width && next.color == r.color
}

type svgText struct {
	x, y  float64
	text  string
	attrs screen.Attrs
	color screen.Color
}

// width is that of a run of ASCII text, in which each byte is a cell.
func (t svgText) width() int { return len(t.text) * cellWidth }

// isContinuedBy takes the text of one cell. A space continues a run of any style, since it draws nothing.
func (t svgText) isContinuedBy(next svgText) bool {
	adjacent := t.text != "" && next.y == t.y && next.x == t.x+float64(t.width())
	if !adjacent || !isASCII(next.text) {
		return false
	}
	sameStyle := next.attrs == t.attrs && next.color == t.color
	return sameStyle || next.text == " "
}

// isASCII takes the text of one cell.
func isASCII(cellText string) bool { return len(cellText) == 1 }

func (c *svgCanvas) rect(x, y, width, height float64, color screen.Color) {
	next := svgRect{x: x, y: y, width: width, height: height, color: color}
	switch {
	case c.pendingRect.isContinuedBy(next):
		c.pendingRect.width += width
	case width > 0 && height > 0:
		c.flushRect()
		c.pendingRect = next
	}
}

func (c *svgCanvas) flushRect() {
	if r := c.pendingRect; r.width > 0 {
		const element = `<rect x="%v" y="%v" width="%v" height="%v" fill="%s"/>` + "\n"
		fmt.Fprintf(&c.rects, element, r.x, r.y, r.width, r.height, r.color)
	}
	c.pendingRect = svgRect{}
}

func (c *svgCanvas) polygon(points []point, color screen.Color) {
	corners := make([]string, len(points))
	for index, p := range points {
		corners[index] = fmt.Sprintf("%.1f,%.1f", p.x, p.y)
	}
	fmt.Fprintf(&c.overlay, `<polygon points="%s" fill="%s"/>`+"\n", strings.Join(corners, " "), color)
}

func (c *svgCanvas) glyph(x, y float64, cell screen.Cell, color screen.Color) {
	next := svgText{x: x, y: y, text: cell.Text, attrs: cell.Style.Attrs & fontAttrs, color: color}
	if c.pendingText.isContinuedBy(next) {
		c.pendingText.text += next.text
		return
	}
	c.flushText()
	switch {
	case !isASCII(next.text):
		// The character may come from a font with another advance, so it is centred in its columns.
		next.x += pixelWidth(cell) / 2
		c.writeText(next, `text-anchor="middle"`)
	case next.text != " ":
		c.pendingText = next
	}
}

// flushText gives a run its length, so that it keeps to the columns in any font.
func (c *svgCanvas) flushText() {
	run := c.pendingText
	c.pendingText = svgText{}
	run.text = strings.TrimRight(run.text, " ")
	if run.text != "" {
		c.writeText(run, fmt.Sprintf(`textLength="%d" xml:space="preserve"`, run.width()))
	}
}

// notInXML replaces the code points that a screen can hold and an XML document cannot.
var notInXML = strings.NewReplacer("\ufffe", "\ufffd", "\uffff", "\ufffd")

func (c *svgCanvas) writeText(t svgText, attributes string) {
	if t.attrs&screen.Bold != 0 {
		attributes += ` font-weight="bold"`
	}
	if t.attrs&screen.Italic != 0 {
		attributes += ` font-style="italic"`
	}
	const element = `<text x="%v" y="%v" fill="%s" %s>%s</text>` + "\n"
	content := html.EscapeString(notInXML.Replace(t.text))
	fmt.Fprintf(&c.overlay, element, t.x, t.y+baseline, t.color, attributes, content)
}
