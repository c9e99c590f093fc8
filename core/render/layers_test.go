package render

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

func TestTheLayersOfAColourGlyph(t *testing.T) {
	colored := *bundledRegular()
	colored.CPAL = font.CPAL{{{Red: 200, Alpha: 0xff}, {Blue: 100, Alpha: 0xff}}}
	id, _ := colored.NominalGlyph('█')
	block := tables.GlyphID(id)
	stops := []tables.ColorStop{{PaletteIndex: 0, Alpha: fixedOne}, {PaletteIndex: 1, Alpha: fixedOne}}
	red := tables.PaintGlyph{GlyphID: block, Paint: tables.PaintSolid{Alpha: fixedOne}}
	gradient := tables.PaintLinearGradient{ColorLine: tables.ColorLine{ColorStops: stops}}

	tests := []struct {
		name  string
		paint tables.PaintTable
		want  color.RGBA
	}{
		{"version 0", tables.PaintColrLayersResolved{{GlyphID: block}, {GlyphID: block, PaletteIndex: 1}},
			color.RGBA{B: 100, A: 0xff}},
		{"solid", red, color.RGBA{R: 200, A: 0xff}},
		{"gradient", tables.PaintGlyph{GlyphID: block, Paint: gradient}, color.RGBA{R: 100, B: 50, A: 0xff}},
		{"moved away", tables.PaintTranslate{Paint: red, Dx: 1000}, color.RGBA{}},
		{"turned back",
			tables.PaintRotate{Paint: tables.PaintScaleUniform{Paint: red, Scale: -fixedOne}, Angle: fixedOne},
			color.RGBA{R: 200, A: 0xff}},
	}
	for _, test := range tests {
		layers := layerPainter{face: font.NewFace(&colored), target: image.NewRGBA(image.Rect(0, 0, 10, 10))}
		layers.paint(test.paint, scaling(0.01, 0.01))
		if got := layers.target.RGBAAt(5, 5); got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}
