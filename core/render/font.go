package render

import (
	"slices"
	"sync"

	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-fonts/dejavu/dejavusansmono"
	"github.com/go-fonts/dejavu/dejavusansmonobold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/tuiharness/tuiharness/core/fault"
)

// em is the size at which outlines are loaded, before they are scaled.
const em = 1024

// missingGlyph is the index that a font gives to a character that it lacks.
const missingGlyph = 0

// lookalikes stand in for symbols that terminal programs use and DejaVu lacks.
var lookalikes = map[rune]rune{
	'⏺': '●', '⏵': '▸', '⏴': '◂', '⏶': '▴', '⏷': '▾', '⏸': '‖', '⏹': '■', '⭘': '○',
	'✅': '✔', '❌': '✖', '⭐': '★',
}

type bundledFonts struct{ regular, bold, symbols *sfnt.Font }

// bundled parses the fonts that are compiled in, when the first PNG needs them.
var bundled = sync.OnceValue(func() bundledFonts {
	return bundledFonts{
		regular: mustParse(dejavusansmono.TTF),
		bold:    mustParse(dejavusansmonobold.TTF),
		symbols: mustParse(dejavusans.TTF),
	}
})

func mustParse(file []byte) *sfnt.Font {
	parsed, err := sfnt.Parse(file)
	if err != nil {
		panic(err)
	}
	return parsed
}

// fontSet has the fonts of one picture.
type fontSet struct {
	// regular and bold are in the order in which their fonts are tried.
	regular, bold []*sfnt.Font
	buffer        sfnt.Buffer
}

// fontGlyph is a glyph of one font.
type fontGlyph struct {
	font  *sfnt.Font
	index sfnt.GlyphIndex
}

// loadFonts takes the file of the user's font, or nil. A monospace font comes before the bundled ones. Any other
// only fills the gaps of the bundled monospace font.
func loadFonts(file []byte) (*fontSet, error) {
	f := &fontSet{}
	var preferred, fallback []*sfnt.Font
	if file != nil {
		own, err := parseFirstFont(file)
		if err != nil {
			return nil, fault.New(fault.Validation, "the font cannot be read as TrueType or OpenType: %v", err)
		}
		if f.isMonospace(own) {
			preferred = append(preferred, own)
		} else {
			fallback = append(fallback, own)
		}
	}
	fallback = append(fallback, bundled().symbols)
	f.regular = slices.Concat(preferred, []*sfnt.Font{bundled().regular}, fallback)
	f.bold = slices.Concat(preferred, []*sfnt.Font{bundled().bold, bundled().regular}, fallback)
	return f, nil
}

// parseFirstFont reads a font file, or the first font of a collection.
func parseFirstFont(file []byte) (*sfnt.Font, error) {
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return nil, err
	}
	return collection.Font(0)
}

func (f *fontSet) isMonospace(candidate *sfnt.Font) bool {
	narrow := f.glyphIn(candidate, 'i')
	wide := f.glyphIn(candidate, 'M')
	return narrow.index != missingGlyph && f.advance(narrow) == f.advance(wide)
}

func (f *fontSet) glyphIn(source *sfnt.Font, char rune) fontGlyph {
	index, _ := source.GlyphIndex(&f.buffer, char) // A damaged table gives missingGlyph.
	return fontGlyph{font: source, index: index}
}

// advance returns a glyph's width at the size em.
func (f *fontSet) advance(g fontGlyph) float64 {
	advance, _ := g.font.GlyphAdvance(&f.buffer, g.index, fixed.I(em), font.HintingNone) // A damaged table gives 0.
	return toFloat(advance)
}

func toFloat(value fixed.Int26_6) float64 { return float64(value) / 64 }

// find returns the first glyph that any font has for a character, or else for its lookalike.
func (f *fontSet) find(char rune, bold bool) (fontGlyph, bool) {
	fonts := f.regular
	if bold {
		fonts = f.bold
	}
	for _, candidate := range fonts {
		if g := f.glyphIn(candidate, char); g.index != missingGlyph {
			return g, true
		}
	}
	if lookalike, ok := lookalikes[char]; ok {
		return f.find(lookalike, bold)
	}
	return fontGlyph{}, false
}
