package picture

import (
	"cmp"
	"io"
	"iter"
	"log"
	"math"
	"os"
	"regexp"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"github.com/tuiharness/tuiharness/core/render"
)

// The names of families are in lower case and without spaces.
var (
	emojiFamily = regexp.MustCompile(`emoji`)
	// placeholderFamily matches the fonts that claim every character, and draw a box or nothing for it.
	placeholderFamily = regexp.MustCompile(`lastresort|adobeblank|adobenotdef`)
	// preferredFamilies suit a terminal, the best first. Nerd Fonts lead because other fonts have different icons at
	// the same code points.
	preferredFamilies = []*regexp.Regexp{
		regexp.MustCompile(`nerdfont|nf$|nfm$|color|segoeuiemoji|twemoji`),
		regexp.MustCompile(`mono|awesome`),
		regexp.MustCompile(`sans|gothic|hei|pingfang`),
	}
)

// installedFont is a font of this machine, which is read when a picture first needs it.
type installedFont struct {
	fontscan.Footprint
	familyRank int
	isEmoji    bool
	// load returns nil for a file that cannot be read.
	load func() *font.Font
}

// installedFonts searches the machine once. A machine whose fonts cannot be listed has none.
var installedFonts = sync.OnceValue(func() []installedFont {
	// The library insists on saving its index, and we leave no file behind.
	indexDir, err := os.MkdirTemp("", "tuiharness-fonts-")
	if err != nil {
		return nil
	}
	defer os.RemoveAll(indexDir)
	footprints, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), indexDir)

	var fonts []installedFont
	for _, footprint := range footprints {
		if placeholderFamily.MatchString(footprint.Family) {
			continue
		}
		fonts = append(fonts, installedFont{
			Footprint:  footprint,
			familyRank: rankOf(footprint.Family),
			isEmoji:    emojiFamily.MatchString(footprint.Family),
			load:       sync.OnceValue(func() *font.Font { return readFont(footprint.Location) }),
		})
	}
	return fonts
})

func rankOf(family string) int {
	for rank, preferred := range preferredFamilies {
		if preferred.MatchString(family) {
			return rank
		}
	}
	return len(preferredFamilies)
}

func readFont(location fontscan.Location) *font.Font {
	file, err := os.Open(location.File)
	if err != nil {
		return nil
	}
	defer file.Close()
	parsed, _ := render.ParseFont(file, int(location.Index)) // A damaged font gives way to the next.
	return parsed
}

// findInstalled yields the installed fonts that fit a query, the best first.
func findInstalled(wanted render.FontQuery) iter.Seq[*font.Font] {
	return func(yield func(*font.Font) bool) {
		var fitting []installedFont
		for _, candidate := range installedFonts() {
			if candidate.isEmoji == wanted.Emoji && candidate.Runes.Contains(wanted.Char) {
				fitting = append(fitting, candidate)
			}
		}
		slices.SortStableFunc(fitting, func(a, b installedFont) int { return compareFonts(a, b, wanted.Bold) })
		for _, candidate := range fitting {
			loaded := candidate.load()
			if loaded != nil && !yield(loaded) {
				return
			}
		}
	}
}

// compareFonts prefers the better family, and then an upright font of about the wanted weight.
func compareFonts(a, b installedFont, bold bool) int {
	weight := font.WeightNormal
	if bold {
		weight = font.WeightBold
	}
	distance := func(f installedFont) float64 { return math.Abs(float64(f.Aspect.Weight - weight)) }
	return cmp.Or(
		cmp.Compare(a.familyRank, b.familyRank),
		cmp.Compare(a.Aspect.Style, b.Aspect.Style),
		cmp.Compare(distance(a), distance(b)),
	)
}
