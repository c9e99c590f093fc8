package render

import (
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
)

// The underline styles, numbered as in SGR 4:n.
const (
	singleUnderline = iota + 1
	doubleUnderline
	curlyUnderline
	dottedUnderline
	dashedUnderline
)

// The layout of underlines, in pixels.
const (
	underlineY = baseline + 2
	// underlinePeriod is the distance at which the dots, dashes or waves of an underline repeat.
	underlinePeriod = cellWidth / 2
	dotLength       = 1
	dashLength      = 3
)

// pen draws inside one cell. Its methods take positions from the cell's top left corner.
type pen struct {
	canvas canvas
	// x and y are that corner's place on the canvas.
	x, y   float64
	fg, bg screen.Color
}

func newPen(target canvas, row, col int, style screen.Style, theme *screen.Theme) pen {
	fg, bg := ColorsOf(style, theme)
	return pen{
		canvas: target,
		x:      float64(margin + col*cellWidth),
		y:      rowTop(row),
		fg:     fg,
		bg:     bg,
	}
}

func (p pen) rect(x, y, width, height float64, color screen.Color) {
	p.canvas.rect(p.x+x, p.y+y, width, height, color)
}

// polygon fills a polygon in the foreground colour. It changes points.
func (p pen) polygon(points ...point) {
	for index := range points {
		points[index].x += p.x
		points[index].y += p.y
	}
	p.canvas.polygon(points, p.fg)
}

// foreground draws a cell's character and the lines through it and under it.
func (p pen) foreground(cell screen.Cell) {
	if cell.Style.Has(screen.Hidden) {
		return
	}
	p.character(cell)
	if cell.Style.Has(screen.Strike) {
		p.rect(0, cellHeight/2, pixelWidth(cell), 1, p.fg)
	}
	p.underline(cell.Style.Attrs.UnderlineStyle(), pixelWidth(cell))
}

// character draws a shape if there is one for the cell, and otherwise a font's glyph.
func (p pen) character(cell screen.Cell) {
	char, size := utf8.DecodeRuneInString(cell.Text)
	hasMarks := size < len(cell.Text)
	if draw := shapeOf(char); draw != nil && !hasMarks {
		draw(p, char)
		return
	}
	p.canvas.glyph(p.x, p.y, cell, p.fg)
}

func (p pen) underline(style int, width float64) {
	switch style {
	case singleUnderline:
		p.rect(0, underlineY, width, 1, p.fg)
	case doubleUnderline:
		p.rect(0, underlineY, width, 1, p.fg)
		p.rect(0, underlineY+2, width, 1, p.fg)
	case curlyUnderline:
		for x := 0.0; x < width; x += underlinePeriod {
			p.rect(x, underlineY, dashLength, 1, p.fg)
			p.rect(x+dashLength, underlineY+1, underlinePeriod-dashLength, 1, p.fg)
		}
	case dottedUnderline:
		p.brokenUnderline(dotLength, width)
	case dashedUnderline:
		p.brokenUnderline(dashLength, width)
	}
}

func (p pen) brokenUnderline(pieceLength, width float64) {
	for x := 0.0; x < width; x += underlinePeriod {
		p.rect(x, underlineY, pieceLength, 1, p.fg)
	}
}
