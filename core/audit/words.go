package audit

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// The share of a screen's words that must come back for the screen to count as drawn again. A list of processes, say,
// changes by itself.
const (
	minStillScreenShare    = 0.8
	minChangingScreenShare = 0.4
)

// words stand for what a screen shows, wherever it is laid out. Numbers are left out, since clocks and counters change.
type words map[string]bool

var wordPattern = regexp.MustCompile(`\pL{2,}`)

func wordsOf(frame *screen.Frame) words {
	found := words{}
	for _, word := range wordPattern.FindAllString(strings.Join(frame.Lines(), "\n"), -1) {
		found[word] = true
	}
	return found
}

// missingFrom returns the words that another screen lacks, in order.
func (w words) missingFrom(other words) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w)), func(word string) bool { return other[word] })
}

// shareIn returns the share of the words that another screen has, from 0 to 1.
func (w words) shareIn(other words) float64 {
	if len(w) == 0 {
		return 1
	}
	return 1 - float64(len(w.missingFrom(other)))/float64(len(w))
}
