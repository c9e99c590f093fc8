package render

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
)

// shapedText is the glyphs of one cell. Its lengths are in the font's units.
type shapedText struct {
	face    *font.Face
	glyphs  []shapedGlyph
	advance float64
}

type shapedGlyph struct {
	id     font.GID
	origin point
}

// shape places marks on their character, and joins a sequence of emoji into one. A mark that the font lacks is left
// out.
func (f *fontSet) shape(source *font.Font, text []rune) shapedText {
	const missingGlyph = 0
	if f.shapers[source] == nil {
		f.shapers[source] = harfbuzz.NewFont(font.NewFace(source))
	}
	shaper := f.shapers[source]
	buffer := harfbuzz.NewBuffer()
	buffer.Flags = harfbuzz.RemoveDefaultIgnorables
	buffer.AddRunes(text, 0, len(text))
	buffer.GuessSegmentProperties()
	buffer.Shape(shaper, nil)

	shaped := shapedText{face: shaper.Face()}
	for index, info := range buffer.Info {
		if info.Glyph == missingGlyph {
			continue
		}
		position := buffer.Pos[index]
		origin := pt(shaped.advance+float64(position.XOffset), float64(position.YOffset))
		if position.XAdvance == 0 && position.XOffset == 0 {
			// A monospace font draws a mark in a cell of its own, which belongs on top of the one before.
			origin.x -= float64(shaped.face.HorizontalAdvance(info.Glyph))
		}
		shaped.glyphs = append(shaped.glyphs, shapedGlyph{id: info.Glyph, origin: origin})
		shaped.advance += float64(position.XAdvance)
	}
	return shaped
}
