package check

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/tuiharness/tuiharness/core/codegen/action"
	"github.com/tuiharness/tuiharness/core/screen"
)

// phrase is a stretch of one row that reads as a unit.
type phrase struct {
	screen.Position
	text   string
	tokens []token
	// shape is the same for two phrases that differ only in their numbers and in what is known to vary.
	shape string
}

// drawing is the inside of a character class for borders, bars, spinners and icons, which are no part of a text.
const drawing = `\x{2500}-\x{259f}\x{2800}-\x{28ff}\p{Co}`

var (
	// outputPhrase matches a whole row, such as one of a table that a command has printed.
	outputPhrase = regexp.MustCompile(`[^ ]+(?: +[^ ]+)*`)
	// linePhrase matches all that stands between two borders, whatever its spacing.
	linePhrase = regexp.MustCompile(`[^ ` + drawing + `]+(?: +[^ ` + drawing + `]+)*`)
	// panePhrase also ends at a gap, since a full-screen program puts unrelated things side by side.
	panePhrase = regexp.MustCompile(`[^ ` + drawing + `]+(?: [^ ` + drawing + `]+)*`)
)

// phrasesOf returns the phrases of a screen that have a letter or a digit, in reading order.
func (c *Checker) phrasesOf(frame *screen.Frame) []phrase {
	if known, isKnown := c.phrases[frame]; isKnown {
		return known
	}
	unit := linePhrase
	switch {
	case frame.Alternate:
		unit = panePhrase
	case action.IsAtPrompt(frame):
		unit = outputPhrase
	}
	var phrases []phrase
	for index, row := range frame.Rows {
		for _, part := range partsOf(row, frame.Alternate) {
			part.Row = index
			phrases = append(phrases, c.phrasesIn(part, unit)...)
		}
	}
	c.remember(frame, phrases)
	return phrases
}

// partsOf returns a row as phrases that have only their text and column. It may cut the row wherever its background
// changes, which is all that separates the labels of many bars.
func partsOf(row *screen.Row, atBackgrounds bool) []phrase {
	parts := []phrase{{}}
	var previous screen.Style
	for col, cell := range row.Cells() {
		background := screen.Style{BG: cell.Style.BG, Attrs: cell.Style.Attrs & screen.Reverse}
		if atBackgrounds && background != previous {
			parts = append(parts, phrase{Position: screen.Position{Col: col}})
		}
		previous = background
		parts[len(parts)-1].text += cell.Text
	}
	// A single cell is a cursor that the program draws, or a hot key, in the middle of a text.
	for index := len(parts) - 2; index > 0; index-- {
		if utf8.RuneCountInString(parts[index].text) == 1 {
			parts[index-1].text += parts[index].text + parts[index+1].text
			parts = slices.Delete(parts, index, index+2)
			index--
		}
	}
	return parts
}

func (c *Checker) phrasesIn(part phrase, unit *regexp.Regexp) []phrase {
	var phrases []phrase
	for _, span := range unit.FindAllStringIndex(part.text, -1) {
		text := part.text[span[0]:span[1]]
		if strings.ContainsFunc(text, isOfWord) {
			at := screen.Position{Row: part.Row, Col: part.Col + runewidth.StringWidth(part.text[:span[0]])}
			tokens := c.tokensOf(text)
			phrases = append(phrases, phrase{Position: at, text: text, tokens: tokens, shape: shapeOf(tokens)})
		}
	}
	return phrases
}

// remember keeps a frame's phrases. A wait may look at any number of frames, so the cache is emptied now and then.
func (c *Checker) remember(frame *screen.Frame, phrases []phrase) {
	const mostFrames = 256
	if len(c.phrases) >= mostFrames {
		clear(c.phrases)
	}
	c.phrases[frame] = phrases
}

func isOfWord(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

// counterpart returns the phrase of another run's screen that stands for p: the same text, or else the nearest of the
// same shape. It returns nil if there is none.
func (p phrase) counterpart(others []phrase) *phrase {
	var best *phrase
	for index, other := range others {
		if other.text == p.text {
			return &others[index]
		}
		if other.shape == p.shape && (best == nil || p.distance(other) < p.distance(*best)) {
			best = &others[index]
		}
	}
	return best
}

func (p phrase) distance(other phrase) int {
	const rowWeight = 1000
	return rowWeight*abs(p.Row-other.Row) + abs(p.Col-other.Col)
}

func abs(number int) int { return max(number, -number) }

// across returns the phrase with a pattern for each number that differs on the screens of other runs. It reports
// whether all of those have the phrase.
func (c *Checker) across(p phrase, frames []*screen.Frame) (general phrase, isEverywhere bool) {
	p.tokens = slices.Clone(p.tokens)
	for _, frame := range frames {
		other := p.counterpart(c.phrasesOf(frame))
		if other == nil {
			return p, false
		}
		for index := range p.tokens {
			p.tokens[index].widen(other.tokens[index])
		}
	}
	return p, true
}

// varies reports whether some part of the phrase differs between runs, or is likely to.
func (p phrase) varies() bool {
	return slices.ContainsFunc(p.tokens, func(t token) bool { return t.pattern != "" })
}

// letters counts the letters of the parts that do not vary.
func (p phrase) letters() int {
	count := 0
	for _, t := range p.tokens {
		for _, char := range t.text {
			if t.pattern == "" && unicode.IsLetter(char) {
				count++
			}
		}
	}
	return count
}

// hasWord tells a text from a counter, a position or a unit.
func (p phrase) hasWord() bool {
	const fewestLetters = 4
	return p.letters() >= fewestLetters
}

// longestPhrase is the width of text that still fits into one line of a test.
const longestPhrase = 72

// shortened returns the phrase without the words that do not fit, and reports whether it is whole.
func (p phrase) shortened() (start phrase, isWhole bool) {
	width := 0
	for index, t := range p.tokens {
		width += runewidth.StringWidth(t.text)
		if width <= longestPhrase || index == 0 {
			continue
		}
		for index > 1 && p.tokens[index-1].isGap() {
			index--
		}
		p.tokens = p.tokens[:index]
		p.text = ""
		for _, kept := range p.tokens {
			p.text += kept.text
		}
		return p, false
	}
	return p, true
}

// isPadded reports whether the phrase has spaces that line something up.
func (p phrase) isPadded() bool { return strings.Contains(p.text, "  ") }

// regex returns the expression for all that the phrase may be.
func (p phrase) regex() string {
	var regex strings.Builder
	for _, t := range p.tokens {
		// The padding around a number changes with its length.
		isPadding := t.isGap() && len(t.text) > 1
		switch {
		case t.pattern != "":
			regex.WriteString(t.pattern)
		case isPadding:
			regex.WriteString(" +")
		default:
			regex.WriteString(regexp.QuoteMeta(t.text))
		}
	}
	return regex.String()
}
