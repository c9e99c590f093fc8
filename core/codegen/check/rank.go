package check

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/codegen/action"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

// candidate is a phrase that a test could assert.
type candidate struct {
	phrase
	show  script.Show
	score int
	// hasReturned says that the phrase has only come back with the rest of an earlier screen.
	hasReturned bool
}

// mostAssertions has the limit for each kind of action.
var mostAssertions = map[action.Kind]int{action.Start: 2, action.Command: 3, action.Typing: 2, action.Movement: 1}

// shortOutput is the number of lines of a command's output that are all asserted.
const shortOutput = 6

// best returns the assertions of the candidates that say most about the action, in reading order.
func (c *Checker) best(candidates []candidate, change Change) []script.Show {
	varying := varyingRows(change.Afters)
	candidates = withoutNoise(candidates, change, varying)
	earlier := c.returnedTo(change)
	for index, next := range candidates {
		candidates[index].score = score(next.phrase, change, varying) + c.novelty(next.phrase, change, earlier)
		candidates[index].hasReturned = earlier != nil && c.hasGist(earlier, next.phrase)
	}
	limit := mostAssertions[change.Kind]
	if change.Kind == action.Command && !change.After.Alternate && len(candidates) <= shortOutput {
		limit = shortOutput
	}
	if len(candidates) > limit {
		// A heading comes first, and a result last.
		candidates[0].score += 2
		candidates[len(candidates)-1].score++
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.score - a.score })
	candidates = resultsFirst(candidates)
	if len(candidates) > limit {
		candidates = oneOfEachShape(candidates)
	}
	candidates = candidates[:min(limit, len(candidates))]
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })

	var shows []script.Show
	isTable := action.IsAtPrompt(change.After) && len(candidates) > 0 && hasRowFrom(varying, candidates[0].Row)
	for _, chosen := range candidates {
		// The columns of a table are as wide as its numbers.
		if isTable && chosen.isPadded() && chosen.show.Regex == "" {
			chosen.show = script.Show{Regex: chosen.regex()}
		}
		shows = append(shows, chosen.show)
	}
	return shows
}

// novelty returns the points for a phrase that is likely to be a result. earlier is the screen that has come back,
// or nil.
func (c *Checker) novelty(p phrase, change Change, earlier *screen.Frame) int {
	points := 0
	if !c.wasShown(p, change) {
		points += 4
	}
	if earlier == nil || c.hasGist(earlier, p) {
		return points
	}
	isNewCount := c.hasShape(earlier, p)
	mentions := func(input string) bool { return len(input) > 2 && strings.Contains(p.text, input) }
	if isNewCount || slices.ContainsFunc(strings.Split(c.typed, "\n"), mentions) {
		points += 4
	}
	return points
}

// resultsFirst puts the phrases that have only returned last. Beside a result, one of them is enough.
func resultsFirst(candidates []candidate) []candidate {
	var results, returned []candidate
	for _, next := range candidates {
		if next.hasReturned {
			returned = append(returned, next)
		} else {
			results = append(results, next)
		}
	}
	if len(results) == 0 || len(returned) == 0 {
		return candidates
	}
	return append(results, returned[0])
}

// oneOfEachShape keeps the first of the candidates that differ only in their numbers.
func oneOfEachShape(candidates []candidate) []candidate {
	var kept []candidate
	for _, next := range candidates {
		if !slices.ContainsFunc(kept, func(c candidate) bool { return c.shape == next.shape }) {
			kept = append(kept, next)
		}
	}
	return kept
}

// withoutRemnants leaves out what a menu or a dialog has left visible of a word, unless there is nothing else.
func withoutRemnants(candidates []candidate, change Change) []candidate {
	if len(change.Befores) == 0 {
		return candidates
	}
	rows := change.Befores[0].Rows
	isRemnant := func(c candidate) bool {
		if c.Row >= len(rows) || strings.ContainsFunc(c.text, unicode.IsDigit) {
			return false
		}
		lead, rest, wasThere := strings.Cut(rows[c.Row].Text(), c.text)
		last, _ := utf8.DecodeLastRuneInString(lead)
		next, _ := utf8.DecodeRuneInString(rest)
		return wasThere && (unicode.IsLetter(last) || unicode.IsLetter(next))
	}
	whole := slices.DeleteFunc(slices.Clone(candidates), isRemnant)
	if len(whole) == 0 {
		return candidates
	}
	return whole
}

// withoutNoise leaves out repeated phrases, and on a full screen those that may only seem to last: positions, counters
// and the rows of a display that changes by itself. A version in a banner would fail the test at the next release.
func withoutNoise(candidates []candidate, change Change, varying map[int]bool) []candidate {
	hasWords := slices.ContainsFunc(candidates, candidate.hasWord)
	var kept []candidate
	for _, next := range candidates {
		isRepeated := slices.ContainsFunc(kept, func(c candidate) bool { return c.show == next.show })
		isCounter := change.After.Alternate && hasWords && !next.hasWord()
		mayChange := varying[next.Row] || next.varies() || !next.hasWord() || hasFigure(change.After.Rows[next.Row])
		isLiveFigure := isMonitor(change.After, varying) && mayChange
		isBanner := change.Kind == action.Start && len(candidates) > 1 && decimal.MatchString(next.text)
		if !isRepeated && !isCounter && !isLiveFigure && !isBanner {
			kept = append(kept, next)
		}
	}
	return kept
}

var (
	figure  = regexp.MustCompile(`\b\d[\d.]*\b`)
	decimal = regexp.MustCompile(`\d\.\d`)
)

// isMonitor reports whether a screen is a live display. None of its figures will last, even if some runs agree on them.
func isMonitor(frame *screen.Frame, varying map[int]bool) bool {
	const fewestRows = 4
	return frame.Alternate && len(varying) >= fewestRows
}

func hasFigure(row *screen.Row) bool { return figure.MatchString(row.Text()) }

// varyingRows returns the rows that are not the same in all runs.
func varyingRows(frames []*screen.Frame) map[int]bool {
	rows := map[int]bool{}
	for _, frame := range frames[1:] {
		lines := frame.Lines()
		for index, line := range frames[0].Lines() {
			if !slices.Contains(lines, line) {
				rows[index] = true
			}
		}
	}
	return rows
}

var version = regexp.MustCompile(`(?i)\d+\.\d+\.\d+|version \d|\bv\d+\.\d`)

// score says how well a phrase shows that the action has worked.
func score(p phrase, change Change, varying map[int]bool) int {
	const enoughLetters, lettersPerPoint = 20, 5
	points := min(p.letters(), enoughLetters) / lettersPerPoint
	input := strings.ToLower(strings.TrimSpace(change.Text))
	style := change.After.Rows[p.Row].StyleAt(p.Col)
	for _, rule := range []struct {
		applies bool
		points  int
	}{
		{len(input) > 1 && strings.Contains(strings.ToLower(p.text), input), 5},
		{change.After.Cursor.Visible && p.Row == change.After.Cursor.Row, 3},
		{style.Has(screen.Bold | screen.Reverse), 2},
		{style.Has(screen.Dim), -2},
		{p.varies(), -1},
		{varying[p.Row], -2},
		{version.MatchString(p.text), -8},
	} {
		if rule.applies {
			points += rule.points
		}
	}
	return points
}

func hasRowFrom(rows map[int]bool, first int) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(rows)), func(row int) bool { return row >= first })
}
