// Package render draws a frame as text, ANSI, SVG or PNG, and a series of frames as a GIF or an animated SVG. The
// viewer's pages take their colours and shapes from it.
//
// The pictures share one layout: paint turns a frame into rectangles, polygons and glyphs, and each format has a
// canvas that takes those.
package render

import (
	"cmp"
	"iter"

	"github.com/tuiharness/tuiharness/core/screen"
)

// The layout, in pixels.
const (
	cellWidth  = screen.CellPixelWidth
	cellHeight = screen.CellPixelHeight
	margin     = 10
	// baseline is measured from the top of a cell.
	baseline    = 15
	cursorWidth = 2
	// fontSize gives the usual monospace advance of 0.602 em the width of a cell.
	fontSize = 16.6
)

// fontAttrs are the attributes that change a glyph's shape.
const fontAttrs = screen.Bold | screen.Italic

type point struct{ x, y float64 }

// pt is short for a point, as [image.Pt] is.
func pt(x, y float64) point { return point{x: x, y: y} }

// canvas is what SVG and the formats of pixels have in common. All colours are RGB.
type canvas interface {
	rect(x, y, width, height float64, color screen.Color)
	polygon(points []point, color screen.Color)
	// glyph draws a cell's text. x and y are the cell's top left corner.
	glyph(x, y float64, cell screen.Cell, color screen.Color)
}

// sizeOf returns the size of a frame's picture in pixels.
func sizeOf(frame *screen.Frame) (width, height int) {
	return frame.Cols*cellWidth + 2*margin, len(frame.Rows)*cellHeight + 2*margin
}

// rowTop returns the top edge of a row.
func rowTop(row int) float64 { return float64(margin + row*cellHeight) }

func paint(target canvas, frame *screen.Frame, theme *screen.Theme) {
	paintRows(target, frame, theme, 0, len(frame.Rows))
}

// paintRows draws a frame, but of its rows only those in [from, to).
func paintRows(target canvas, frame *screen.Frame, theme *screen.Theme, from, to int) {
	theme = theme.With(frame.Palette)
	paintBackground(target, frame, theme)
	paintCells(target, frame.Rows[from:to], from, theme)
	if cursor := frame.Cursor; cursor.Visible {
		paintCursor(target, cursor.Position, frame.Rows[cursor.Row].StyleAt(cursor.Col), theme)
	}
}

func paintBackground(target canvas, frame *screen.Frame, theme *screen.Theme) {
	width, height := sizeOf(frame)
	target.rect(0, 0, float64(width), float64(height), theme.Background)
}

// paintCells draws rows from the row first on. All backgrounds come first, so that none covers the edge of its
// neighbour's glyph.
func paintCells(target canvas, rows []*screen.Row, first int, theme *screen.Theme) {
	for p, cell := range cellsOf(target, rows, first, theme) {
		if p.bg != theme.Background {
			p.rect(0, 0, pixelWidth(cell), cellHeight, p.bg)
		}
	}
	for p, cell := range cellsOf(target, rows, first, theme) {
		p.foreground(cell)
	}
}

// paintCursor takes the style of the cell that the cursor is on.
func paintCursor(target canvas, at screen.Position, style screen.Style, theme *screen.Theme) {
	p := newPen(target, at.Row, at.Col, style, theme)
	p.rect(0, 0, cursorWidth, cellHeight, cmp.Or(theme.Cursor, p.fg))
}

// cellsOf yields each written cell of some rows with a pen that draws in it.
func cellsOf(target canvas, rows []*screen.Row, first int, theme *screen.Theme) iter.Seq2[pen, screen.Cell] {
	return func(yield func(pen, screen.Cell) bool) {
		for index, row := range rows {
			for col, cell := range row.Cells() {
				if !yield(newPen(target, first+index, col, cell.Style, theme), cell) {
					return
				}
			}
		}
	}
}

func pixelWidth(cell screen.Cell) float64 { return float64(cell.Width * cellWidth) }
