package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/codegen/action"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

// gist returns what is left of a phrase without its marks, such as a menu's pointer, and without what is known to vary.
func (p phrase) gist() string {
	var parts []string
	for _, t := range p.tokens {
		if !t.isKnown && strings.ContainsFunc(t.text, isOfWord) {
			parts = append(parts, t.text)
		}
	}
	return strings.Join(parts, " ")
}

func (c *Checker) hasGist(frame *screen.Frame, p phrase) bool {
	return c.gistsOf(frame)[p.gist()]
}

func (c *Checker) gistsOf(frame *screen.Frame) map[string]bool {
	gists := map[string]bool{}
	for _, found := range c.phrasesOf(frame) {
		gists[found.gist()] = true
	}
	return gists
}

func (c *Checker) hasShape(frame *screen.Frame, p phrase) bool {
	return slices.ContainsFunc(c.phrasesOf(frame), func(other phrase) bool { return other.shape == p.shape })
}

// showsHalfOf reports whether a screen has at least half of some phrases.
func (c *Checker) showsHalfOf(frame *screen.Frame, phrases []phrase) bool {
	gists := c.gistsOf(frame)
	count := 0
	for _, p := range phrases {
		if gists[p.gist()] {
			count++
		}
	}
	return 2*count >= len(phrases)
}

// wasShown reports whether the recording has had a phrase on any screen before an action.
func (c *Checker) wasShown(p phrase, change Change) bool {
	first, isKnown := c.firstShown[p.gist()]
	return isKnown && first < len(change.Earlier)
}

// returnedTo returns the earlier screen that an action has brought back, as closing a form brings back a list, or nil.
// The action's result is what differs from that screen.
func (c *Checker) returnedTo(change Change) *screen.Frame {
	var returned []phrase
	for _, found := range c.phrasesOf(change.After) {
		if c.wasShown(found, change) && !c.hasShape(change.Befores[0], found) {
			returned = append(returned, found)
		}
	}
	// A shell's prompt comes back after each command.
	if len(returned) == 0 || action.IsAtPrompt(change.After) {
		return nil
	}
	for _, frame := range slices.Backward(change.Earlier[:len(change.Earlier)-1]) {
		if c.showsHalfOf(frame, returned) && c.showsHalfOf(frame, c.phrasesOf(change.After)) {
			return frame
		}
	}
	return nil
}

// removedItem returns the claim that a text has left a screen which is otherwise much as it was, as an item leaves a
// list. A text that another has replaced or covered does not count.
func (c *Checker) removedItem(change Change) []script.Show {
	isInput := change.Kind == action.Command || change.Kind == action.Typing
	if !isInput || len(change.Befores) == 0 || isMonitor(change.After, varyingRows(change.Afters)) {
		return nil
	}
	earlier := change.Befores
	if frame := c.returnedTo(change); frame != nil {
		earlier = []*screen.Frame{frame}
	}
	if !c.isSameKind(earlier[0], change.After) {
		return nil
	}
	for _, found := range c.lasting(earlier) {
		if !found.hasWord() || c.hasGist(change.After, found) || c.isReplaced(found, earlier[0], change.After) {
			continue
		}
		show, ok := distinguishing(found, change.Afters, earlier)
		if ok && show.Regex == "" {
			show.Not = true
			return []script.Show{show}
		}
	}
	return nil
}

// isSameKind reports whether a screen is mostly made of an earlier one, has not scrolled, and has no new box.
func (c *Checker) isSameKind(earlier, later *screen.Frame) bool {
	const smallestBox = 12
	mayHaveScrolled := !later.Alternate && (later.Cursor.Row == len(later.Rows)-1 || action.IsAtPrompt(later))
	hasNewBox := countDrawing(later) >= countDrawing(earlier)+smallestBox
	hasSameLayout := earlier.Alternate == later.Alternate && earlier.Cols == later.Cols &&
		len(earlier.Rows) == len(later.Rows)
	phrases := c.phrasesOf(later)
	return hasSameLayout && !mayHaveScrolled && !hasNewBox && len(phrases) > 0 && c.showsHalfOf(earlier, phrases)
}

var drawingCharacter = regexp.MustCompile(`[` + drawing + `]`)

func countDrawing(frame *screen.Frame) int {
	return len(drawingCharacter.FindAllString(strings.Join(frame.Lines(), ""), -1))
}

// isReplaced reports whether the row of an earlier screen's phrase has new text on a later one.
func (c *Checker) isReplaced(p phrase, earlier, later *screen.Frame) bool {
	return slices.ContainsFunc(c.phrasesOf(later), func(other phrase) bool {
		return other.Row == p.Row && !c.hasGist(earlier, other)
	})
}
