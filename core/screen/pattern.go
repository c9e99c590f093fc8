package screen

import (
	"math"
	"slices"
	"strings"

	"github.com/dlclark/regexp2"

	"github.com/tuiharness/tuiharness/core/fault"
)

const maxPatternBytes = 64 << 10

// unicodeFlag, at the start of a pattern, asks for Unicode \w, \d, \s and \b, as Python has them.
const unicodeFlag = "(?u)"

// Pattern is text or a regular expression to look for.
type Pattern struct {
	source  string
	literal bool
	// linear serves the patterns that Go's regexp, which takes linear time, can run.
	linear *linearRegex
	// backtracking serves the patterns that regexp refuses: look-around and back-references. A pattern
	// with a Unicode word boundary has both, and needs this one only for a text with words that are not ASCII.
	backtracking *regexp2.Regexp
}

// Literal returns a pattern that matches exactly text.
func Literal(text string) (*Pattern, error) {
	if err := checkPatternSize(text); err != nil {
		return nil, err
	}
	return &Pattern{source: text, literal: true}, nil
}

// Regex compiles a regular expression in which ^ and $ match at the ends of each line.
func Regex(source string) (*Pattern, error) {
	if err := checkPatternSize(source); err != nil {
		return nil, err
	}
	source, wantsUnicode := strings.CutPrefix(source, unicodeFlag)
	translated, err := translate(source)
	if err != nil {
		return nil, err
	}
	forLinear := translated
	if wantsUnicode {
		forLinear = withUnicodeClasses(translated)
	}
	linear, err := compileLinear(forLinear)
	if err == nil && (!wantsUnicode || !linear.hasWordBoundary) {
		return &Pattern{source: source, linear: linear}, nil
	}
	backtracking, err := regexp2.Compile(translated, regexp2.Multiline)
	if err != nil {
		message := strings.TrimPrefix(err.Error(), "error parsing regexp: ")
		cause, _, _ := strings.Cut(message, " in `")
		return nil, badPattern(source, cause).
			Suggest("Escape special characters with a backslash, or search for plain text.")
	}
	backtracking.MatchTimeout = backtrackLimit
	return &Pattern{source: source, linear: linear, backtracking: backtracking}, nil
}

func badPattern(source, cause string) *fault.Error {
	return fault.New(fault.Validation, "bad pattern %s: %s", fault.Quote(source), cause)
}

func checkPatternSize(source string) error {
	if source == "" {
		return fault.New(fault.Validation, "the text or pattern is empty, so it would match any screen")
	}
	if len(source) > maxPatternBytes {
		return fault.New(fault.LimitExceeded,
			"the text or pattern has %d bytes; the limit is %d", len(source), maxPatternBytes)
	}
	return nil
}

func (p *Pattern) String() string {
	quoted := fault.Quote(p.source)
	if p.literal {
		return quoted
	}
	// Slashes avoid the doubled backslashes of a quoted string, but only quoting shortens a long pattern or makes
	// control characters visible.
	isShort := len(p.source) < len(quoted)
	hasControls := strings.ContainsFunc(p.source, func(char rune) bool { return char < ' ' })
	if isShort && !hasControls {
		return "/" + p.source + "/"
	}
	return "the pattern " + quoted
}

// hasSpaceAtLineEnd reports whether the pattern spells out a space right before a line break.
func (p *Pattern) hasSpaceAtLineEnd() bool {
	if strings.Contains(p.source, " \n") {
		return true
	}
	return !p.literal && strings.Contains(p.source, ` \n`)
}

// IsLiteral reports whether the pattern is a plain text.
func (p *Pattern) IsLiteral() bool { return p.literal }

// Matches reports whether the pattern occurs in text.
func (p *Pattern) Matches(text string) (bool, error) {
	found, err := p.find(text, 1)
	return len(found) > 0, err
}

// Groups returns the first match in text and then its groups, or nil. A group that took no part is "". A search that
// takes too long finds nothing.
func (p *Pattern) Groups(text string) []string {
	matches, _ := p.find(text, 1)
	if len(matches) == 0 {
		return nil
	}
	var groups []string
	for span := range slices.Chunk(matches[0], 2) {
		start, end := max(0, span[0]), max(0, span[1])
		groups = append(groups, text[start:end])
	}
	return groups
}

// find returns up to limit matches, each as the start and end offsets of the whole match and then of its groups.
func (p *Pattern) find(text string, limit int) ([][]int, error) {
	switch {
	case p.literal:
		return p.findLiteral(text, limit), nil
	case p.linear == nil:
		return p.backtrack(text, limit)
	case p.backtracking == nil || !hasNonASCIIWord(text):
		return p.linear.find(text, limit), nil
	case p.linear.spansLines && strings.Contains(text, p.linear.required):
		return p.backtrack(text, limit)
	case p.linear.spansLines:
		return nil, nil
	default:
		return p.findLineByLine(text, limit)
	}
}

// SpansLines reports whether a match may have more than one line.
func (p *Pattern) SpansLines() bool {
	if p.literal {
		return strings.Contains(p.source, "\n")
	}
	return p.linear == nil || p.linear.spansLines
}

func (p *Pattern) findLiteral(text string, limit int) [][]int {
	var found [][]int
	end := 0
	for len(found) < limit {
		distance := strings.Index(text[end:], p.source)
		if distance < 0 {
			break
		}
		start := end + distance
		end = start + len(p.source)
		found = append(found, []int{start, end})
	}
	return found
}

// findEndingInSpace returns the matches whose last character is a space that the pattern asks for. A space that it
// takes as it would take any character does not count, so "Total: .+" is not found in the blanks after "Total:".
func (p *Pattern) findEndingInSpace(text string, limit int) ([][]int, error) {
	found, err := p.find(text, math.MaxInt)
	if err != nil {
		return nil, err
	}
	found = slices.DeleteFunc(found, func(span []int) bool { return !strings.HasSuffix(text[span[0]:span[1]], " ") })
	if len(found) > 0 && !p.literal {
		found, err = p.keepThoseThatNeedTheSpace(text, found)
	}
	return found[:min(limit, len(found))], err
}

// keepThoseThatNeedTheSpace replaces the last character of each match with a NUL, which no cell holds, and searches
// again. It drops the matches that are still found in the same place.
func (p *Pattern) keepThoseThatNeedTheSpace(text string, found [][]int) ([][]int, error) {
	altered := []byte(text)
	for _, span := range found {
		altered[span[1]-1] = 0
	}
	foundAgain, err := p.find(string(altered), math.MaxInt)
	if err != nil {
		return nil, err
	}
	endByStart := map[int]int{}
	for _, span := range foundAgain {
		endByStart[span[0]] = span[1]
	}
	return slices.DeleteFunc(found, func(span []int) bool { return endByStart[span[0]] == span[1] }), nil
}

// Occurrence is one place where a pattern was found in a text.
type Occurrence struct {
	// Start and End are offsets in bytes.
	Start, End int
	Groups     []*string
}

// Occurrences returns the matches of the pattern in a text that do not overlap.
func (p *Pattern) Occurrences(text string) ([]Occurrence, error) {
	found, err := p.find(text, math.MaxInt)
	occurrences := make([]Occurrence, len(found))
	for index, offsets := range found {
		occurrences[index] = Occurrence{Start: offsets[0], End: offsets[1], Groups: groupTexts(text, offsets[2:])}
	}
	return occurrences, err
}

// groupTexts returns the text between each pair of offsets, or nil for a group that took no part in the match.
func groupTexts(text string, offsets []int) []*string {
	groups := make([]*string, len(offsets)/2)
	for index := range groups {
		start, end := offsets[2*index], offsets[2*index+1]
		if start >= 0 {
			groups[index] = new(text[start:end])
		}
	}
	return groups
}
