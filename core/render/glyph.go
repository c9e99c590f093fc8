package render

import (
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// italicSlant is how far italic text leans to the right for each pixel of its height.
	italicSlant = 0.2
	// italicPivot is the height above the baseline that leaning leaves in place, so that a glyph stays in its cell.
	italicPivot = baseline / 3
)

// choosesGlyph reports whether a character is the zero-width joiner or a variation selector. These ask for another
// form of the character before them, and have no outline of their own.
func choosesGlyph(char rune) bool {
	return char == '\u200d' || char >= '\ufe00' && char <= '\ufe0f'
}

// addOutlines adds a cell's character and its marks to a tile, and reports false if no font can draw the character.
// A mark that no font can draw is left out.
func (f *fontSet) addOutlines(tile *vector.Rasterizer, cell screen.Cell, scale float64) bool {
	for offset, char := range cell.Text {
		if choosesGlyph(char) {
			break
		}
		isMark := offset > 0
		g, found := f.find(char, cell.Style.Has(screen.Bold))
		if !found {
			if isMark {
				continue
			}
			return false
		}
		// The advance comes first, because the segments are valid only until the next use of the buffer.
		place := newPlacement(cell, f.advance(g), scale)
		segments, err := g.font.LoadGlyph(&f.buffer, g.index, fixed.I(em), nil)
		if err != nil {
			// The glyph has no outline. It may be a coloured bitmap, for example.
			return isMark
		}
		addSegments(tile, segments, place)
	}
	return true
}

// placement maps the points of a glyph's outline to the pixels of a tile.
type placement struct {
	// size takes the outline from em to the layout's pixels, and scale takes those to the picture's.
	size, scale float64
	// indent is the distance from the cell's left edge to the glyph's origin.
	indent float64
	slant  float64
}

// newPlacement centres a glyph in its cell, and shrinks it if it is more than a pixel too wide.
func newPlacement(cell screen.Cell, advance, scale float64) placement {
	room := pixelWidth(cell)
	size := min(fontSize/em, (room+1)/max(advance, 1))
	p := placement{size: size, scale: scale, indent: (room - advance*size) / 2}
	if advance == 0 {
		// A glyph with no advance is drawn to the left of its origin, over the character before it.
		p.indent = room
	}
	if cell.Style.Has(screen.Italic) {
		p.slant = italicSlant
	}
	return p
}

// toTile takes a point whose y grows downwards from the baseline.
func (p placement) toTile(outlinePoint fixed.Point26_6) (float32, float32) {
	x := toFloat(outlinePoint.X) * p.size
	y := toFloat(outlinePoint.Y) * p.size
	tileX := tileMarginX + p.indent + x - p.slant*(y+italicPivot)
	tileY := tileMarginY + baseline + y
	return float32(tileX * p.scale), float32(tileY * p.scale)
}

func addSegments(tile *vector.Rasterizer, segments sfnt.Segments, place placement) {
	for _, segment := range segments {
		x0, y0 := place.toTile(segment.Args[0])
		x1, y1 := place.toTile(segment.Args[1])
		x2, y2 := place.toTile(segment.Args[2])
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			tile.ClosePath()
			tile.MoveTo(x0, y0)
		case sfnt.SegmentOpLineTo:
			tile.LineTo(x0, y0)
		case sfnt.SegmentOpQuadTo:
			tile.QuadTo(x0, y0, x1, y1)
		case sfnt.SegmentOpCubeTo:
			tile.CubeTo(x0, y0, x1, y1, x2, y2)
		}
	}
	tile.ClosePath()
}
