package render

import (
	"bytes"
	"image"
	"image/png"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// italicSlant is how far italic text leans to the right for each pixel of its height.
	italicSlant = 0.2
	// italicPivot is the height above the baseline that leaning leaves in place, so that a glyph stays in its cell.
	italicPivot = baseline / 3
)

// sprite is a cell's text, drawn on a tile. Either field may be nil.
type sprite struct {
	// mask has what takes the colour of the text.
	mask *image.Alpha
	// colored has what brings its own colours, as an emoji does.
	colored *image.RGBA
}

// draw returns a cell's sprite from the first font that can draw it, or nil if none can.
func (f *fontSet) draw(cell screen.Cell, scale int) *sprite {
	for candidate, text := range f.candidates(cell) {
		if drawn := drawShaped(f.shape(candidate, text), cell, scale); drawn != nil {
			return drawn
		}
	}
	return nil
}

// drawShaped returns nil if a glyph is of a kind that cannot be drawn.
func drawShaped(text shapedText, cell screen.Cell, scale int) *sprite {
	outlines := newTile(scale)
	colored := image.NewRGBA(outlines.Bounds())
	drawn := &sprite{}
	toTile := placement(text, cell, scale)
	for _, glyph := range text.glyphs {
		place := toTile.after(translation(glyph.origin.x, glyph.origin.y))
		switch data := text.face.GlyphData(glyph.id).(type) {
		case font.GlyphColor:
			layers := layerPainter{face: text.face, target: colored}
			layers.paint(data.Paint, place)
			drawn.colored = colored
		case font.GlyphBitmap:
			if data.Format != font.PNG && data.Outline != nil {
				addOutline(outlines, *data.Outline, place)
				continue
			}
			// A sequence that the font does not join is shown by its first emoji.
			return drawBitmap(colored, data, cell, scale)
		case font.GlyphSVG:
			addOutline(outlines, data.Outline, place)
		case font.GlyphOutline:
			addOutline(outlines, data, place)
		default:
			return nil
		}
	}
	drawn.mask = maskOf(outlines)
	return drawn
}

// drawBitmap centres a glyph's picture in its cell, as large as fits. It returns nil for a picture that is no PNG.
func drawBitmap(tile *image.RGBA, bitmap font.GlyphBitmap, cell screen.Cell, scale int) *sprite {
	picture, err := png.Decode(bytes.NewReader(bitmap.Data))
	if err != nil {
		return nil
	}
	size := picture.Bounds().Size()
	room := image.Pt(cell.Width*cellWidth, cellHeight).Mul(scale)
	factor := min(float64(room.X)/float64(size.X), float64(room.Y)/float64(size.Y))
	fitted := image.Pt(int(float64(size.X)*factor), int(float64(size.Y)*factor))
	cellCorner := image.Pt(tileMarginX, tileMarginY).Mul(scale)
	indent := room.Sub(fitted).Div(2)
	area := image.Rectangle{Max: fitted}.Add(cellCorner).Add(indent)
	draw.CatmullRom.Scale(tile, area, picture, picture.Bounds(), draw.Over, nil)
	return &sprite{colored: tile}
}

// placement maps a font's units to a tile's pixels. It centres the text in its cell, and shrinks it if it is more
// than a pixel too wide.
func placement(text shapedText, cell screen.Cell, scale int) transform {
	room := pixelWidth(cell)
	size := min(fontSize/float64(text.face.Upem()), (room+1)/max(text.advance, 1))
	indent := (room - text.advance*size) / 2
	slant := 0.0
	if cell.Style.Has(screen.Italic) {
		slant = italicSlant
	}
	// A font's y grows upwards from the baseline.
	toLayout := transform{
		xx: size, xy: slant * size, dx: tileMarginX + indent - slant*italicPivot,
		yy: -size, dy: tileMarginY + baseline,
	}
	return scaling(float64(scale), float64(scale)).after(toLayout)
}

func addOutline(tile *vector.Rasterizer, outline font.GlyphOutline, place transform) {
	for _, segment := range outline.Segments {
		x0, y0 := place.apply(segment.Args[0])
		x1, y1 := place.apply(segment.Args[1])
		x2, y2 := place.apply(segment.Args[2])
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			tile.ClosePath()
			tile.MoveTo(x0, y0)
		case opentype.SegmentOpLineTo:
			tile.LineTo(x0, y0)
		case opentype.SegmentOpQuadTo:
			tile.QuadTo(x0, y0, x1, y1)
		case opentype.SegmentOpCubeTo:
			tile.CubeTo(x0, y0, x1, y1, x2, y2)
		}
	}
	tile.ClosePath()
}
