package render

import (
	"image"
	"image/color"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/vector"
)

// maxPaints bounds the work for one glyph, since a damaged font can have a cycle of paints.
const maxPaints = 10_000

// layerPainter draws a glyph of OpenType's COLR table, which is a tree of paints. An emoji is only twenty pixels high,
// so a gradient is drawn in its mean colour, and of two blended layers only the lower one is drawn.
type layerPainter struct {
	face   *font.Face
	target *image.RGBA
	paints int
}

func (l *layerPainter) paint(paint tables.PaintTable, place transform) {
	l.paints++
	if l.paints > maxPaints {
		return
	}
	switch paint := paint.(type) {
	case tables.PaintColrLayersResolved: // This is version 0 of the table.
		for _, layer := range paint {
			stop := tables.ColorStop{PaletteIndex: layer.PaletteIndex, Alpha: fixedOne}
			l.fill(layer.GlyphID, []tables.ColorStop{stop}, place)
		}
	case tables.PaintColrLayers:
		layers, _ := l.face.COLR.LayerList.Resolve(paint) // A damaged list has none.
		for _, layer := range layers {
			l.paint(layer, place)
		}
	case tables.PaintColrGlyph:
		other, _ := l.face.COLR.Search(paint.GlyphID)
		l.paint(other, place)
	case tables.PaintGlyph:
		l.fill(paint.GlyphID, stopsOf(paint.Paint), place)
	case tables.PaintComposite:
		l.paint(paint.BackdropPaint, place)
		if paint.CompositeMode == tables.CompositeSrcOver {
			l.paint(paint.SourcePaint, place)
		}
	default:
		if inner, change := transformed(paint); inner != nil {
			l.paint(inner, place.after(change))
		}
	}
}

// fill draws an outline in the mean of some colours.
func (l *layerPainter) fill(glyph tables.GlyphID, stops []tables.ColorStop, place transform) {
	outline, ok := l.face.GlyphDataOutline(font.GID(glyph))
	if !ok || len(stops) == 0 {
		return
	}
	var red, green, blue, alpha float64
	for _, stop := range stops {
		entry := l.paletteEntry(stop.PaletteIndex)
		stopOpacity := min(max(toFloat(stop.Alpha), 0), 1)
		opacity := float64(entry.Alpha) / 0xff * stopOpacity
		weight := opacity / float64(len(stops))
		red += weight * float64(entry.Red)
		green += weight * float64(entry.Green)
		blue += weight * float64(entry.Blue)
		alpha += weight * 0xff
	}
	mean := color.RGBA{R: uint8(red), G: uint8(green), B: uint8(blue), A: uint8(alpha)}
	bounds := l.target.Bounds()
	shape := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	addOutline(shape, outline, place)
	shape.Draw(l.target, bounds, image.NewUniform(mean), image.Point{})
}

// paletteEntry gives grey for the index that stands for the colour of the text, since that shows on any background.
func (l *layerPainter) paletteEntry(index uint16) tables.ColorRecord {
	if len(l.face.CPAL) == 0 || int(index) >= len(l.face.CPAL[0]) {
		return tables.ColorRecord{Red: 0x80, Green: 0x80, Blue: 0x80, Alpha: 0xff}
	}
	return l.face.CPAL[0][index]
}

// stopsOf returns the colours with which a paint fills its outline.
func stopsOf(paint tables.PaintTable) []tables.ColorStop {
	for range maxPaints {
		switch fill := paint.(type) {
		case tables.PaintSolid:
			return []tables.ColorStop{{PaletteIndex: fill.PaletteIndex, Alpha: fill.Alpha}}
		case tables.PaintLinearGradient:
			return fill.ColorLine.ColorStops
		case tables.PaintRadialGradient:
			return fill.ColorLine.ColorStops
		case tables.PaintSweepGradient:
			return fill.ColorLine.ColorStops
		case nil:
			return nil
		}
		paint, _ = transformed(paint)
	}
	return nil
}

// transformed returns the paint that another one moves, and how. For any other kind of paint it returns nil.
func transformed(paint tables.PaintTable) (tables.PaintTable, transform) {
	switch p := paint.(type) {
	case tables.PaintTransform:
		m := p.Transform
		return p.Paint, transform{
			xx: float64(m.Xx), xy: float64(m.Xy), dx: float64(m.Dx),
			yx: float64(m.Yx), yy: float64(m.Yy), dy: float64(m.Dy),
		}
	case tables.PaintTranslate:
		return p.Paint, translation(float64(p.Dx), float64(p.Dy))
	case tables.PaintScale:
		return p.Paint, scaling(toFloat(p.ScaleX), toFloat(p.ScaleY))
	case tables.PaintScaleAroundCenter:
		return p.Paint, scaling(toFloat(p.ScaleX), toFloat(p.ScaleY)).around(float64(p.CenterX), float64(p.CenterY))
	case tables.PaintScaleUniform:
		return p.Paint, scaling(toFloat(p.Scale), toFloat(p.Scale))
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, scaling(toFloat(p.Scale), toFloat(p.Scale)).around(float64(p.CenterX), float64(p.CenterY))
	case tables.PaintRotate:
		return p.Paint, rotation(math.Pi * toFloat(p.Angle))
	case tables.PaintRotateAroundCenter:
		return p.Paint, rotation(math.Pi*toFloat(p.Angle)).around(float64(p.CenterX), float64(p.CenterY))
	default:
		return nil, transform{}
	}
}

// fixedOne is 1 in OpenType's type F2DOT14.
const fixedOne = 1 << 14

func toFloat(value tables.Fixed214) float64 { return float64(value) / fixedOne }
