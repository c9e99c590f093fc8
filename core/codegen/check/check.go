// Package check decides what a test asserts after an action. It compares the screens around that action in one or more
// runs, and keeps the text that the action has brought in all of them. It does no I/O.
package check

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/codegen/action"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Checker makes the assertions of one test.
type Checker struct {
	volatiles []volatile
	// typed has all that the person has typed.
	typed      string
	hasSecrets bool
	phrases    map[*screen.Frame][]phrase
	// firstShown has the index of the first action after which the screen has had a phrase, by the phrase's gist.
	firstShown map[string]int
}

// New returns a checker for some actions. names are those of this machine, such as its home directory, which a test
// must not depend on.
func New(actions []action.Action, hasSecrets bool, names []string) *Checker {
	c := &Checker{hasSecrets: hasSecrets, phrases: map[*screen.Frame][]phrase{}, firstShown: map[string]int{}}
	c.volatiles = slices.Clone(commonVolatiles)
	for _, name := range names {
		c.volatiles = append(c.volatiles, nameVolatile(name))
	}
	for _, a := range actions {
		if !slices.ContainsFunc(a.Better, isChoice) {
			c.typed += a.Text + "\n"
		}
	}
	for index, a := range slices.Backward(actions) {
		for gist := range c.gistsOf(a.After) {
			c.firstShown[gist] = index
		}
	}
	return c
}

func isChoice(step script.Step) bool {
	switch step.(type) {
	case script.Choose, script.Click:
		return true
	default:
		return false
	}
}

// Change is an action, with the screens around it in each run. The recording's come first.
type Change struct {
	action.Action
	// Befores is empty for the program's start.
	Befores, Afters []*screen.Frame
	// Earlier has the recording's screen after each of the actions before this one.
	Earlier []*screen.Frame
}

// Assertions returns what to assert after an action: the text that it has brought, or else a highlight that it has
// moved, or else a text that it has removed. An item that has gone is asserted in any case, and last, since a screen
// that is not drawn yet lacks it too.
func (c *Checker) Assertions(change Change) []script.Show {
	if change.Secret != "" {
		return c.afterSecret(change)
	}
	if change.Kind == action.Movement {
		if moved := c.highlight(change); moved != nil {
			return moved
		}
	}
	if brought := c.newText(change); brought != nil {
		return append(brought, c.removedItem(change)...)
	}
	if moved := c.highlight(change); moved != nil {
		return append(moved, c.removedItem(change)...)
	}
	return c.removedText(change)
}

// newText returns assertions on the best of the phrases that are new.
func (c *Checker) newText(change Change) []script.Show {
	var candidates, echoes []candidate
	for _, found := range c.lasting(change.Afters) {
		show, ok := distinguishing(found, change.Befores, change.Afters)
		switch {
		case !ok:
		case c.isEcho(found, change):
			echoes = append(echoes, candidate{phrase: found, show: show})
		default:
			candidates = append(candidates, candidate{phrase: found, show: show})
		}
	}
	candidates = withoutRemnants(candidates, change)
	hasWords := slices.ContainsFunc(candidates, candidate.hasWord)
	saysLittle := len(candidates) == 0 || (change.After.Alternate && !hasWords)
	if saysLittle && change.Kind == action.Command {
		// If a row has been removed, that is the better assertion than the new order of the others.
		reordered := c.newNeighbours(change)
		if reordered != nil && (change.Typed != nil || c.removedText(change) == nil) {
			return reordered
		}
	}
	// An editor or a field has little to show but what was typed.
	isLineInEditor := change.After.Alternate && !slices.ContainsFunc(change.Better, isChoice)
	showsInput := change.Kind == action.Typing || isLineInEditor
	if showsInput && !hasWords {
		candidates = append(candidates, echoes...)
	}
	return c.best(candidates, change)
}

// newNeighbours returns the claim that two short rows follow each other, as they may after a sort or a repeated line.
func (c *Checker) newNeighbours(change Change) []script.Show {
	if len(change.Befores) == 0 {
		return nil
	}
	isWholeRow := func(p phrase) bool { return !p.varies() && p.text == change.After.Rows[p.Row].Text() }
	rows := slices.DeleteFunc(c.lasting(change.Afters), func(p phrase) bool { return !isWholeRow(p) })
	for index := 1; index < len(rows); index++ {
		upper, lower := rows[index-1], rows[index]
		show := script.Show{Text: upper.text + "\n" + lower.text}
		fits := lower.Row == upper.Row+1 && len(show.Text) <= longestPhrase
		// The input always stands below the previous line, so that pair proves nothing.
		isInput := change.Typed != nil && holds(show, change.Typed)
		if fits && !isInput && !holdsOnAny(show, change.Befores) && holdsOnAll(show, change.Afters) {
			return []script.Show{show}
		}
	}
	return nil
}

// lasting returns the phrases that all of the screens have, with patterns for the numbers in which they differ.
func (c *Checker) lasting(frames []*screen.Frame) []phrase {
	var phrases []phrase
	for _, found := range c.phrasesOf(frames[0]) {
		general, isEverywhere := c.across(found, frames[1:])
		saysSomething := !general.varies() || general.letters() > 1
		if isEverywhere && saysSomething && !c.mayShowSecret(found.text) {
			phrases = append(phrases, general)
		}
	}
	return phrases
}

// mayShowSecret reports whether a text has the stars of a secret, which would give its length away.
func (c *Checker) mayShowSecret(text string) bool { return c.hasSecrets && stars.MatchString(text) }

// isEcho reports whether a phrase only repeats the input, or was already there before its Enter.
func (c *Checker) isEcho(p phrase, change Change) bool {
	typed := strings.TrimSpace(change.Text)
	if change.Kind == action.Typing {
		atCursor := p.Row == change.After.Cursor.Row || !change.After.Cursor.Visible
		endsInInput := typed != "" && atCursor && strings.HasSuffix(p.text, typed)
		return endsInInput || strings.Contains(typed, p.text)
	}
	if change.Typed == nil {
		return false
	}
	wasThere := slices.ContainsFunc(c.phrasesOf(change.Typed), func(other phrase) bool { return other.text == p.text })
	echo := strings.TrimSpace(change.Befores[0].BeforeCursor() + typed)
	isCommandLine := p.text == echo && !change.After.Alternate
	return wasThere || isCommandLine
}

// distinguishing returns an assertion on a phrase that holds on all of the screens in with, and on none in without.
func distinguishing(p phrase, without, with []*screen.Frame) (script.Show, bool) {
	p, isWhole := p.shortened()
	show := script.Show{Text: p.text}
	if p.varies() {
		show = script.Show{Regex: p.regex()}
	}
	// Without this, 42 would also be found in 142.
	endsInNumber := p.tokens[0].isFixedNumber() || p.tokens[len(p.tokens)-1].isFixedNumber()
	show.Exact = isWhole && (endsInNumber || holdsOnAny(show, without))
	if isWhole && p.Col == 0 && holdsOnAny(show, without) {
		show = script.Show{Regex: "^" + p.regex() + "$"}
	}
	return show, !holdsOnAny(show, without) && holdsOnAll(show, with)
}

// removedText returns the claim that a phrase has gone: the one at the cursor, or else the longest.
func (c *Checker) removedText(change Change) []script.Show {
	if len(change.Befores) == 0 || change.Kind == action.Movement {
		return nil
	}
	// A line that has only scrolled away, or has gone with the alternate screen, proves nothing.
	mayHaveScrolled := !change.After.Alternate && change.Typed != nil
	if mayHaveScrolled || change.Befores[0].Alternate != change.After.Alternate {
		return nil
	}
	var shows []script.Show
	mostLetters := 2
	for _, found := range c.lasting(change.Befores) {
		show, ok := distinguishing(found, change.Afters, change.Befores)
		if !ok || show.Regex != "" {
			continue
		}
		show.Not = true
		if found.Row == change.Befores[0].Cursor.Row && found.hasWord() {
			return []script.Show{show}
		}
		if found.letters() > mostLetters {
			shows, mostLetters = []script.Show{show}, found.letters()
		}
	}
	return shows
}

// Locator returns what an assertion looks for.
func Locator(show script.Show) (locate.Locator, error) {
	pattern, err := screen.Literal(show.Text)
	if show.Regex != "" {
		pattern, err = screen.Regex(show.Regex)
	}
	return locate.Locator{Pattern: pattern, Exact: show.Exact, Style: filterOf(show.Style)}, err
}

// holds reports whether a screen shows what an assertion looks for. It ignores Not.
func holds(show script.Show, frame *screen.Frame) bool {
	locator, err := Locator(show)
	if err != nil {
		return false
	}
	// Where the rows as drawn lack the text, a locator would go on to detect boxes, which takes far longer.
	match, err := frame.Find(locator.Pattern)
	if err != nil || match == nil {
		return false
	}
	matches, err := locator.Find(frame)
	return err == nil && len(matches) > 0
}

func holdsOnAny(show script.Show, frames []*screen.Frame) bool {
	return slices.ContainsFunc(frames, func(frame *screen.Frame) bool { return holds(show, frame) })
}

func holdsOnAll(show script.Show, frames []*screen.Frame) bool {
	return !slices.ContainsFunc(frames, func(frame *screen.Frame) bool { return !holds(show, frame) })
}
