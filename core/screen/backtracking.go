package screen

import (
	"strings"
	"time"

	"github.com/dlclark/regexp2"

	"github.com/tuiharness/tuiharness/core/fault"
)

// backtrackLimit bounds one search by the backtracking engine.
const backtrackLimit = time.Second

// backtrack is Pattern.find with regexp2, whose searches can take exponential time.
func (p *Pattern) backtrack(text string, limit int) ([][]int, error) {
	// regexp2 counts in runes, so this table gives the byte offset of each rune and of the end.
	byteOffsets := make([]int, 0, len(text)+1)
	for offset := range text {
		byteOffsets = append(byteOffsets, offset)
	}
	byteOffsets = append(byteOffsets, len(text))

	var found [][]int
	match, err := p.backtracking.FindStringMatch(text)
	for match != nil {
		found = append(found, groupOffsets(match, byteOffsets))
		if len(found) == limit {
			break
		}
		match, err = p.backtracking.FindNextMatch(match)
	}
	if err != nil {
		return nil, fault.New(fault.LimitExceeded, "%s took more than %v to search the screen", p, backtrackLimit).
			Suggest("Look-around and back-references need a slower engine. Do without them, search fewer rows, " +
				"or remove nested repetition such as (a+)+.")
	}
	return found, nil
}

// groupOffsets returns the start and end of each group as regexp does, with -1 for a group that took no part.
func groupOffsets(match *regexp2.Match, byteOffsets []int) []int {
	var offsets []int
	for _, group := range match.Groups() {
		if len(group.Captures) == 0 {
			offsets = append(offsets, -1, -1)
		} else {
			offsets = append(offsets, byteOffsets[group.Index], byteOffsets[group.Index+group.Length])
		}
	}
	return offsets
}

// findLineByLine leaves only the lines with words that are not ASCII to the backtracking engine.
func (p *Pattern) findLineByLine(text string, limit int) ([][]int, error) {
	var found [][]int
	start := 0
	for line := range strings.SplitSeq(text, "\n") {
		matches := p.linear.find(line, limit-len(found))
		if strings.Contains(line, p.linear.required) && hasNonASCIIWord(line) {
			var err error
			matches, err = p.backtrack(line, limit-len(found))
			if err != nil {
				return nil, err
			}
		}
		for _, offsets := range matches {
			found = append(found, shifted(offsets, start))
		}
		if len(found) == limit {
			break
		}
		start += len(line) + 1
	}
	return found, nil
}
