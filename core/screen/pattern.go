package screen

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2"

	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	maxPatternBytes = 64 << 10
	// backtrackLimit bounds one search by the backtracking engine.
	backtrackLimit = time.Second
)

var (
	// unicodeFlag is the (?u) with which a pattern asks for Unicode \w, \d, \s and \b, as Python has them.
	unicodeFlag  = regexp.MustCompile(`^\(\?u\)`)
	classEscapes = regexp.MustCompile(`\\[wWdDsSbB]`)
)

// Pattern is text or a regular expression to look for.
type Pattern struct {
	source  string
	literal bool
	linear  *regexp.Regexp
	// backtracking serves the patterns that regexp refuses: look-around and back-references.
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
	bare := unicodeFlag.ReplaceAllString(source, "")
	pattern := &Pattern{source: bare}
	respelt, unsupported := respell(bare)
	if unsupported != "" {
		return nil, fault.New(fault.Validation, "bad pattern %s: %s has half a surrogate pair or a set operation", fault.Quote(bare), unsupported).
			Suggest(`Write whole characters, as in [\u{10000}-\u{10FFFF}], and leave some out with a look-ahead.`)
	}
	if bare == source || !classEscapes.MatchString(bare) {
		if linear, err := regexp.Compile("(?m)" + respelt); err == nil {
			pattern.linear = linear
			return pattern, nil
		}
	}
	backtracking, err := regexp2.Compile(respelt, regexp2.Multiline)
	if err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
		return nil, fault.New(fault.Validation, "bad pattern %s: %s", fault.Quote(bare), cause).
			Suggest("Escape special characters with a backslash, or search for plain text.")
	}
	backtracking.MatchTimeout = backtrackLimit
	pattern.backtracking = backtracking
	return pattern, nil
}

func checkPatternSize(source string) error {
	if source == "" {
		return fault.New(fault.Validation, "the text or pattern is empty, so it would match any screen")
	}
	if len(source) > maxPatternBytes {
		return fault.New(fault.LimitExceeded, "the text or pattern has %d bytes; the limit is %d", len(source), maxPatternBytes)
	}
	return nil
}

func (p *Pattern) String() string {
	quoted := fault.Quote(p.source)
	if p.literal {
		return quoted
	}
	if len(p.source) < len(quoted) && !strings.ContainsFunc(p.source, func(char rune) bool { return char < ' ' }) {
		return "/" + p.source + "/"
	}
	return "the pattern " + quoted
}

// Matches reports whether the pattern occurs in text.
func (p *Pattern) Matches(text string) (bool, error) {
	found, err := p.find(text, 1)
	return len(found) > 0, err
}

// Groups returns the first match in text and then its groups, or nil. A search that takes too long finds none.
func (p *Pattern) Groups(text string) (groups []string) {
	matches, _ := p.find(text, 1)
	for _, offsets := range matches {
		for span := range slices.Chunk(offsets, 2) {
			groups = append(groups, text[max(0, span[0]):max(0, span[1])])
		}
	}
	return groups
}

// find returns up to limit matches, each as the byte offsets of its groups in regexp's layout.
func (p *Pattern) find(text string, limit int) ([][]int, error) {
	switch {
	case p.linear != nil:
		return p.linear.FindAllStringSubmatchIndex(text, limit), nil
	case p.backtracking != nil:
		return p.backtrack(text, limit)
	}
	var found [][]int
	for end := 0; len(found) < limit; {
		next := strings.Index(text[end:], p.source)
		if next < 0 {
			break
		}
		end += next + len(p.source)
		found = append(found, []int{end - len(p.source), end})
	}
	return found, nil
}

// findEndingInSpace returns the matches that end in a space which no other character could stand in for.
// "Total: .+" has none in the blanks after "Total:".
func (p *Pattern) findEndingInSpace(text string, limit int) ([][]int, error) {
	found, err := p.find(text, math.MaxInt)
	found = slices.DeleteFunc(found, func(span []int) bool { return span[0] == span[1] || text[span[1]-1] != ' ' })
	if len(found) == 0 || p.literal {
		return found[:min(limit, len(found))], err
	}
	altered := []byte(text)
	for _, span := range found {
		altered[span[1]-1] = 0 // no cell holds a NUL
	}
	others, err := p.find(string(altered), math.MaxInt)
	endOf := map[int]int{}
	for _, span := range others {
		endOf[span[0]] = span[1]
	}
	found = slices.DeleteFunc(found, func(span []int) bool { return endOf[span[0]] == span[1] })
	return found[:min(limit, len(found))], err
}

func (p *Pattern) backtrack(text string, limit int) ([][]int, error) {
	// regexp2 counts in runes.
	offsets := make([]int, 0, len(text)+1)
	for offset := range text {
		offsets = append(offsets, offset)
	}
	offsets = append(offsets, len(text))

	var found [][]int
	match, err := p.backtracking.FindStringMatch(text)
	for ; match != nil; match, err = p.backtracking.FindNextMatch(match) {
		var groups []int
		for _, group := range match.Groups() {
			if len(group.Captures) == 0 {
				groups = append(groups, -1, -1)
			} else {
				groups = append(groups, offsets[group.Index], offsets[group.Index+group.Length])
			}
		}
		if found = append(found, groups); len(found) == limit {
			break
		}
	}
	if err != nil {
		return nil, fault.New(fault.LimitExceeded, "%s took more than %v to search the screen", p, backtrackLimit).
			Suggest("Remove nested repetition such as (a+)+ from the pattern.")
	}
	return found, nil
}
