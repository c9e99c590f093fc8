package render

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-fonts/dejavu/dejavusansmono"
	"github.com/go-fonts/dejavu/dejavusansmonobold"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Fonts are those that a picture may use besides the bundled ones.
type Fonts struct {
	// Own is the content of a TrueType or OpenType file, or nil. A monospace font comes before the bundled ones. Any
	// other only fills the gaps of the bundled monospace font.
	Own []byte
	// Installed yields the fonts that have a character, the best first. It may be nil.
	Installed func(wanted FontQuery) iter.Seq[*font.Font]
}

// FontQuery describes the font that a character needs.
type FontQuery struct {
	Char rune
	Bold bool
	// Emoji asks for fonts of emoji, and otherwise for all the others.
	Emoji bool
}

// emojiPresentation is the variation selector that asks for the character before it as an emoji.
const emojiPresentation = '\ufe0f'

// lookalikes stand in for symbols that terminal programs use and DejaVu lacks.
var lookalikes = map[rune]rune{
	'⏺': '●', '⏵': '▸', '⏴': '◂', '⏶': '▴', '⏷': '▾', '⏸': '‖', '⏹': '■', '⭘': '○',
	'✅': '✔', '❌': '✖', '⭐': '★',
}

// The fonts that are compiled in. Each is parsed when a picture first needs it.
var (
	bundledRegular = bundle(dejavusansmono.TTF)
	bundledBold    = bundle(dejavusansmonobold.TTF)
	bundledSymbols = bundle(dejavusans.TTF)
)

func bundle(file []byte) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		parsed, err := ParseFont(bytes.NewReader(file), 0)
		if err != nil {
			panic(err)
		}
		return parsed
	})
}

// ParseFont reads the font at an index of a collection. A plain font file has only the index 0.
func ParseFont(file font.Resource, index int) (*font.Font, error) {
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return nil, err
	}
	if index >= len(loaders) {
		return nil, fault.New(fault.Validation, "it has only %d fonts", len(loaders))
	}
	return font.NewFont(loaders[index])
}

// fontSet has the fonts of one picture.
type fontSet struct {
	// preferred and fallback each have the user's font, or nothing.
	preferred, fallback []*font.Font
	installed           func(FontQuery) iter.Seq[*font.Font]
	shapers             map[*font.Font]*harfbuzz.Font
}

func loadFonts(fonts Fonts) (*fontSet, error) {
	f := &fontSet{installed: fonts.Installed, shapers: map[*font.Font]*harfbuzz.Font{}}
	if fonts.Own == nil {
		return f, nil
	}
	own, err := ParseFont(bytes.NewReader(fonts.Own), 0)
	if err != nil {
		return nil, fault.New(fault.Validation, "the font cannot be read as TrueType or OpenType: %v", err)
	}
	if isMonospace(own) {
		f.preferred = append(f.preferred, own)
	} else {
		f.fallback = append(f.fallback, own)
	}
	return f, nil
}

func isMonospace(candidate *font.Font) bool {
	narrow, hasNarrow := candidate.NominalGlyph('i')
	wide, _ := candidate.NominalGlyph('M')
	face := font.NewFace(candidate)
	return hasNarrow && face.HorizontalAdvance(narrow) == face.HorizontalAdvance(wide)
}

// candidates yields the ways to draw a cell, the best first: a font that has its character, and the text to draw.
// Installed fonts come after the bundled ones, so that most pictures are the same everywhere. Only emoji differ,
// which DejaVu has without colours.
func (f *fontSet) candidates(cell screen.Cell) iter.Seq2[*font.Font, []rune] {
	text := []rune(cell.Text)
	bold := cell.Style.Has(screen.Bold)
	asText := f.installedFor(FontQuery{Char: text[0], Bold: bold})
	asEmoji := f.installedFor(FontQuery{Char: text[0], Emoji: true})

	type source struct {
		fonts iter.Seq[*font.Font]
		text  []rune
	}
	var sources []source
	if cell.Width == 2 || strings.ContainsRune(cell.Text, emojiPresentation) {
		own := slices.Values(slices.Concat(f.preferred, f.fallback))
		sources = append(sources, source{own, text}, source{asEmoji, text})
	}
	sources = append(sources, source{f.usual(bold), text})
	if lookalike, ok := lookalikes[text[0]]; ok {
		sources = append(sources, source{f.usual(bold), []rune{lookalike}})
	}
	sources = append(sources, source{asText, text}, source{asEmoji, text})

	return func(yield func(*font.Font, []rune) bool) {
		for _, next := range sources {
			for candidate := range next.fonts {
				_, hasChar := candidate.NominalGlyph(next.text[0])
				if hasChar && !yield(candidate, next.text) {
					return
				}
			}
		}
	}
}

// usual yields the user's font and the bundled ones.
func (f *fontSet) usual(bold bool) iter.Seq[*font.Font] {
	return func(yield func(*font.Font) bool) {
		fonts := slices.Clone(f.preferred)
		if bold {
			fonts = append(fonts, bundledBold())
		}
		fonts = append(fonts, bundledRegular())
		for _, next := range append(fonts, f.fallback...) {
			if !yield(next) {
				return
			}
		}
		yield(bundledSymbols())
	}
}

func (f *fontSet) installedFor(wanted FontQuery) iter.Seq[*font.Font] {
	if f.installed == nil {
		return func(func(*font.Font) bool) {}
	}
	return f.installed(wanted)
}
