// Package locate finds the places on a screen that a locator describes, and makes assertions about them.
//
// A [Locator] is only a description. [Locator.Find] looks it up in one frame, [Only] waits for its single match, and
// the functions in assert.go make claims that a session retries.
package locate

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Locator describes places on a screen. It has at most one source of matches, and any number of conditions that
// narrow them. Without a source, each stretch of a row that meets the style and the region is a match.
type Locator struct {
	// Pattern, Element and Of are the sources.
	Pattern *screen.Pattern
	Element *ElementFilter
	Of      *Locator
	// Or adds its own matches to those of the source.
	Or *Locator
	// Within has the source searched only inside its matches.
	Within *Locator

	Style  screen.StyleFilter
	Region *screen.Region
	// Exact keeps a text that is a whole phrase, and not a part of a longer one.
	Exact bool
	// HasText and HasNotText are about all the text that a match shows.
	HasText, HasNotText *screen.Pattern
	// Has and HasNot are looked up inside each match.
	Has, HasNot *Locator
	// And keeps the matches that lie inside one of its own, or around one.
	And *Locator
	// These keep the matches on one side of a match of theirs, and put the nearest first.
	RightOf, LeftOf, Above, Below *Locator

	// Nth picks one of the matches, counting back from the end if it is negative.
	Nth *int
}

// relation is another locator that a locator refers to, with the words that introduce it in a message.
type relation struct {
	words   string
	locator *Locator
}

func (l Locator) relations() []relation {
	all := []relation{
		{"or", l.Or}, {"in", l.Within}, {"with", l.Has}, {"without", l.HasNot}, {"that is also", l.And},
		{"right of", l.RightOf}, {"left of", l.LeftOf}, {"above", l.Above}, {"below", l.Below},
	}
	var given []relation
	for _, candidate := range all {
		if candidate.locator != nil {
			given = append(given, candidate)
		}
	}
	return given
}

// String describes the locator for a message, as in `the button "OK" in the dialog`.
func (l Locator) String() string {
	text := l.describeSource()
	if l.Exact {
		text = "exactly " + text
	}
	if style := l.Style.String(); style != "" {
		text += " (" + style + ")"
	}
	if l.Region != nil {
		text += " in " + l.Region.String()
	}
	if l.HasText != nil {
		text += " with the text " + l.HasText.String()
	}
	if l.HasNotText != nil {
		text += " without the text " + l.HasNotText.String()
	}
	for _, other := range l.relations() {
		text += " " + other.words + " " + other.locator.String()
	}
	if l.Nth != nil {
		text += fmt.Sprintf(" [nth %d]", *l.Nth)
	}
	return text
}

func (l Locator) describeSource() string {
	switch {
	case l.Pattern != nil:
		return l.Pattern.String()
	case l.Element != nil:
		return l.Element.String()
	case l.Of != nil:
		return l.Of.String()
	default:
		return "text"
	}
}

// IsViewportOnly reports whether some part of the locator has a role or a region, which the history has not.
func (l Locator) IsViewportOnly() bool {
	if l.Element != nil || l.Region != nil {
		return true
	}
	for _, other := range l.relations() {
		if other.locator.IsViewportOnly() {
			return true
		}
	}
	return l.Of != nil && l.Of.IsViewportOnly()
}
