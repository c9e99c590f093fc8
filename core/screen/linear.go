package screen

import (
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// linearRegex is a regular expression that Go's regexp runs in linear time, with what its syntax tree says about it.
type linearRegex struct {
	*regexp.Regexp
	// required is a text that every match contains, or "".
	required string
	// spansLines says that a match may contain a line break, or depends on where the whole text starts or ends.
	spansLines bool
	// hasWordBoundary says that it has \b or \B, for which regexp knows only the ASCII letters.
	hasWordBoundary bool
}

func compileLinear(source string) (*linearRegex, error) {
	source = "(?m)" + source
	compiled, err := regexp.Compile(source)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return &linearRegex{
		Regexp:          compiled,
		required:        requiredText(tree),
		spansLines:      hasNode(tree, crossesLines),
		hasWordBoundary: hasNode(tree, isWordBoundary),
	}, nil
}

func hasNode(tree *syntax.Regexp, matches func(*syntax.Regexp) bool) bool {
	hasIt := func(sub *syntax.Regexp) bool { return hasNode(sub, matches) }
	return matches(tree) || slices.ContainsFunc(tree.Sub, hasIt)
}

func isWordBoundary(node *syntax.Regexp) bool {
	return node.Op == syntax.OpWordBoundary || node.Op == syntax.OpNoWordBoundary
}

func crossesLines(node *syntax.Regexp) bool {
	switch node.Op {
	case syntax.OpAnyChar, syntax.OpBeginText, syntax.OpEndText:
		return true
	case syntax.OpLiteral:
		return slices.Contains(node.Rune, '\n')
	case syntax.OpCharClass:
		for span := range slices.Chunk(node.Rune, 2) {
			if span[0] <= '\n' && '\n' <= span[1] {
				return true
			}
		}
	}
	return false
}

// requiredText returns the longest literal that a match cannot do without.
func requiredText(node *syntax.Regexp) string {
	longest := ""
	switch node.Op {
	case syntax.OpLiteral:
		if node.Flags&syntax.FoldCase == 0 {
			longest = string(node.Rune)
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range node.Sub {
			if text := requiredText(sub); len(text) > len(longest) {
				longest = text
			}
		}
	}
	return longest
}

// find is Pattern.find. Looking for the required text is a hundred times as fast as running the expression, so that
// runs only where the text is.
func (r *linearRegex) find(text string, limit int) [][]int {
	if !strings.Contains(text, r.required) {
		return nil
	}
	if r.spansLines || r.required == "" {
		return r.FindAllStringSubmatchIndex(text, limit)
	}
	var found [][]int
	for start, line := range linesWith(text, r.required) {
		for _, offsets := range r.FindAllStringSubmatchIndex(line, limit-len(found)) {
			found = append(found, shifted(offsets, start))
		}
		if len(found) == limit {
			break
		}
	}
	return found
}

// linesWith yields the offset and the content of each line of a text that contains a part.
func linesWith(text, part string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for from := 0; ; {
			distance := strings.Index(text[from:], part)
			if distance < 0 {
				return
			}
			start := strings.LastIndexByte(text[:from+distance], '\n') + 1
			line, _, _ := strings.Cut(text[start:], "\n")
			if !yield(start, line) {
				return
			}
			from = start + len(line)
		}
	}
}

// shifted moves the offsets of a match, but not the -1 of a group that took no part.
func shifted(offsets []int, distance int) []int {
	for index, offset := range offsets {
		if offset >= 0 {
			offsets[index] += distance
		}
	}
	return offsets
}
