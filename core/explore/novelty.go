package explore

import (
	"fmt"
	"hash/maphash"
	"math"
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// measurements are clocks and the figures of meters, which change by themselves.
var measurements = regexp.MustCompile(`\d+([:.]\d+)+|\d+ ?(%|ms\b)`)

// appearance is a screen reduced to a hash for each row, of its text and its styles.
type appearance struct {
	rows []uint64
	// id is the same for two screens that look the same.
	id uint64
}

// novelty knows what has been seen, and says how much news a screen brings.
type novelty struct {
	seed     maphash.Seed
	seenRows map[uint64]bool
	// discoveries counts the screens with new rows that each source has brought.
	discoveries map[source]int
}

// source is where news comes from. Only one of its fields is set.
type source struct {
	move move
	// echoRow is the row of a text that was only echoed, counted from 1.
	echoRow int
	// surroundings stands for all other rows of a screen that has only one new row.
	surroundings uint64
}

// recombinedWorth is the worth of a screen whose rows have all been seen on others.
const recombinedWorth = 0.03

func newNovelty() *novelty {
	return &novelty{seed: maphash.MakeSeed(), seenRows: map[uint64]bool{}, discoveries: map[source]int{}}
}

func (n *novelty) appearanceOf(frame *screen.Frame) appearance {
	var whole maphash.Hash
	whole.SetSeed(n.seed)
	shown := appearance{rows: make([]uint64, len(frame.Rows))}
	for index, row := range frame.Rows {
		text := measurements.ReplaceAllString(row.Text(), "0")
		shown.rows[index] = maphash.String(n.seed, fmt.Sprint(text, row.Spans, frame.Cols))
		maphash.WriteComparable(&whole, shown.rows[index])
	}
	if frame.Cursor.Visible {
		maphash.WriteComparable(&whole, frame.Cursor.Position) // It may be all that marks the current item.
	}
	shown.id = whole.Sum64()
	return shown
}

// learn returns the worth, up to 1, of a screen that is seen for the first time. effort is the number of moves that it
// took to find.
//
// A field has a new screen for every text, and a long list for every scroll. So the more news a source has brought, the
// less the next is worth, and a rare change stands out.
func (n *novelty) learn(shown appearance, cause move, echoRow int, effort float64) float64 {
	var newRows []uint64
	var surroundings uint64
	for _, row := range shown.rows {
		if n.seenRows[row] {
			surroundings += row
		} else {
			newRows = append(newRows, row)
		}
	}
	for _, row := range newRows {
		n.seenRows[row] = true
	}
	switch {
	case len(newRows) == 0:
		return recombinedWorth
	case len(newRows) == 1:
		return min(1, effort/n.count(source{surroundings: surroundings}))
	case echoRow != noEcho:
		return min(1, effort/n.count(source{echoRow: echoRow + 1}))
	default:
		return min(1, effort/math.Sqrt(n.count(source{move: cause})))
	}
}

func (n *novelty) count(from source) float64 {
	n.discoveries[from]++
	return float64(n.discoveries[from])
}

const noEcho = -1

// findEcho returns the row that has gained the text of a move, or noEcho.
func findEcho(cause move, before, after *screen.Frame) int {
	if !cause.isText() || len(before.Rows) != len(after.Rows) {
		return noEcho
	}
	const longestEcho = 3 // The rest of a text may have scrolled out of its field.
	characters := []rune(cause.text)
	end := string(characters[max(0, len(characters)-longestEcho):])
	for index, row := range after.Rows {
		old := before.Rows[index].Text()
		if strings.Count(row.Text(), end) > strings.Count(old, end) && isExtension(old, row.Text(), len(characters)) {
			return index
		}
	}
	return noEcho
}

// isExtension reports whether a row has grown by no more than a text of some length.
func isExtension(before, after string, length int) bool {
	const slack = 2 // A drawn cursor may come or go.
	visible := func(row string) int { return len([]rune(strings.ReplaceAll(row, " ", ""))) }
	return visible(after) <= visible(before)+length+slack
}
