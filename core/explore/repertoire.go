package explore

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

// choice is a move with its odds.
type choice struct {
	move   move
	weight float64
}

// The odds of each family of moves, before experience changes them.
const (
	footerWeight     = 200
	hintWeight       = 80
	navigationWeight = 60
	editingWeight    = 10
	letterWeight     = 2
	usualWeight      = 1
	rareWeight       = 0.4
)

var (
	navigationKeys = []string{"Down", "Up", "Left", "Right", "Enter", "Tab", " "}
	editingKeys    = []string{"Escape", "Backspace", "Delete", "Shift+Tab", "Home", "End", "PageDown", "PageUp"}
	// oddTexts are those that programs forget: numbers at their limits, wide and joined characters, and markup.
	oddTexts = []string{
		"-1", "1.5", "99999999999999999999", "日本語", "e\u0301", "👩‍💻", "%s%n", "[/]", "../",
		"!\"#$&'()*+,:;<=>?@\\^_`{|}~",
	}
	oddPastes = []string{"one\ntwo\n", "a\tb", strings.Repeat("long ", 60)}
	oddSizes  = []move{
		{kind: resizing, row: 24, col: 80}, {kind: resizing, row: 10, col: 30}, {kind: resizing, row: 3, col: 8},
		{kind: resizing, row: 60, col: 200},
	}
)

// signalKeys are left out of the search, since the system acts on them. Package audit checks them.
var signalKeys = []string{"Ctrl+C", "Ctrl+Z"}

// mostOfAKind bounds the words and the clicks that one screen offers.
const mostOfAKind = 25

// repertoire knows the moves, and what each has done so far.
type repertoire struct {
	random *rand.Rand
	// avoided has the bytes of the keys that are never pressed.
	avoided map[string]bool
	records map[move]*record
}

type record struct{ tries, changes, endings int }

func newRepertoire(seed int64, avoided map[string]bool) *repertoire {
	return &repertoire{random: rand.New(rand.NewPCG(uint64(seed), 0)), avoided: avoided, records: map[move]*record{}}
}

func parseAvoided(names []string) (map[string]bool, error) {
	avoided := map[string]bool{}
	for _, name := range slices.Concat(signalKeys, names) {
		parsed, err := input.ParseKey(name)
		if err != nil {
			return nil, err
		}
		avoided[parsed.Encode(screen.Modes{})] = true
	}
	return avoided, nil
}

// situation is what decides which moves make sense.
type situation struct {
	frame      *screen.Frame
	hasMouse   bool
	isLineMode bool
}

// choicesIn returns each move that makes sense once, with the odds that the screen gives it.
func (r *repertoire) choicesIn(now situation) []choice {
	var choices []choice
	isOffered := map[move]bool{}
	offer := func(weight float64, moves ...move) {
		for _, next := range moves {
			if !isOffered[next] && r.allows(next, now) {
				isOffered[next] = true
				choices = append(choices, choice{move: next, weight: weight})
			}
		}
	}
	elementKeys, elementClicks := movesOfElements(element.Detect(now.frame))
	words, wordClicks := wordsOf(now.frame)
	offer(footerWeight, hintedKeys(footer(now.frame))...)
	offer(hintWeight, elementKeys...)
	offer(hintWeight, hintedKeys(now.frame.Rows)...)
	offer(navigationWeight, keys(navigationKeys)...)
	offer(editingWeight, keys(editingKeys)...)
	offer(editingWeight, plainText)
	offer(letterWeight, keys(strings.Split("abcdefghijklmnopqrstuvwxyz0123456789", ""))...)
	offer(rareWeight, otherKeys()...)
	offer(usualWeight, textsAndSizes()...)
	offer(rareWeight, spread(words)...)
	if now.hasMouse {
		offer(editingWeight, spread(elementClicks)...)
		offer(rareWeight, spread(wordClicks)...)
		offer(usualWeight, edgeMoves(now.frame)...)
	}
	return choices
}

func (r *repertoire) allows(next move, now situation) bool {
	switch next.kind {
	case typing:
		return !slices.ContainsFunc(input.SplitKeys(next.text), func(sent string) bool { return r.avoided[sent] })
	case pressing:
		// In line mode the system acts on the control keys, and the program would get the others as garbage.
		if now.isLineMode && next.text != "Enter" {
			return false
		}
		parsed, err := input.ParseKey(next.text)
		return err == nil && !r.avoided[parsed.Encode(screen.Modes{})]
	default:
		return true
	}
}

func keys(names []string) []move {
	var moves []move
	for _, name := range names {
		moves = append(moves, key(name))
	}
	return moves
}

// otherKeys are the rest of the keyboard. Ctrl+S may stop the output, so it is pressed only on a hint.
func otherKeys() []move {
	var moves []move
	for character := '!'; character <= '~'; character++ {
		moves = append(moves, key(string(character)))
	}
	for _, letter := range "ABDEFGKLNOPRTUVWXY" {
		moves = append(moves, key("Ctrl+"+string(letter)))
	}
	for number := 1; number <= 12; number++ {
		moves = append(moves, key(fmt.Sprint("F", number)))
	}
	return moves
}

func textsAndSizes() []move {
	moves := slices.Clone(oddSizes)
	for _, text := range oddTexts {
		moves = append(moves, typed(text))
	}
	for _, text := range oddPastes {
		moves = append(moves, move{kind: pasting, text: text})
	}
	return moves
}

// edgeMoves use the mouse where a program may not expect it.
func edgeMoves(frame *screen.Frame) []move {
	rows, cols := len(frame.Rows), frame.Cols
	return []move{
		{kind: clicking}, {kind: clicking, row: rows - 1, col: cols - 1},
		{kind: clicking, row: rows / 2, col: cols / 2},
		{kind: scrolling, text: "up", row: rows / 2, col: cols / 2},
		{kind: scrolling, text: "down", row: rows / 2, col: cols / 2},
	}
}

// spread returns at most mostOfAKind moves, from all over a list.
func spread(moves []move) []move {
	if len(moves) <= mostOfAKind {
		return moves
	}
	chosen := make([]move, mostOfAKind)
	for index := range chosen {
		chosen[index] = moves[index*len(moves)/mostOfAKind]
	}
	return chosen
}

// note records what a move has done.
func (r *repertoire) note(made move, hasChanged, hasEnded bool) {
	past := cmp.Or(r.records[made], &record{})
	r.records[made] = past
	past.tries++
	if hasEnded {
		past.endings++
	} else if hasChanged {
		past.changes++
	}
}

// odds favour a move that changes screens, over one that does nothing or only ends the program.
func (r *repertoire) odds(c choice) float64 {
	past := cmp.Or(r.records[c.move], &record{})
	if c.move.kind == resizing {
		return c.weight / float64(1+past.tries/4) // It changes every screen, and leads to nothing new.
	}
	if past.tries == 0 && c.weight >= hintWeight {
		return 4 * c.weight // Each hint is followed once before any is followed twice.
	}
	const leastSuccess = 0.2 // Enter does nothing on most screens, and still matters most.
	success := max(leastSuccess, float64(past.changes+1)/float64(past.tries+2))
	return c.weight * success / float64(1+past.endings*past.endings)
}

// draw picks one of some choices, by their odds.
func (r *repertoire) draw(choices []choice) move {
	total := 0.0
	for _, c := range choices {
		total += r.odds(c)
	}
	point := r.random.Float64() * total
	for _, c := range choices {
		point -= r.odds(c)
		if point < 0 {
			return c.move
		}
	}
	return choices[len(choices)-1].move
}

// mostEffective returns the single keys that have most often changed the screen.
func (r *repertoire) mostEffective(count int) []move {
	moves := slices.DeleteFunc(slices.Collect(maps.Keys(r.records)), func(m move) bool {
		isKey := m.kind == pressing || m.isCharacter()
		return !isKey || r.records[m].changes == 0
	})
	slices.SortFunc(moves, func(a, b move) int {
		return cmp.Or(r.records[b].changes-r.records[a].changes, cmp.Compare(a.text, b.text))
	})
	return moves[:min(count, len(moves))]
}
