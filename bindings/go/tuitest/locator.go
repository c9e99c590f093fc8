package tuitest

import (
	"encoding/json"
	"maps"

	"github.com/tuiharness/tuiharness/core/api"
)

// Locator describes places on the screen, and is looked up anew at each use. It never changes: a method that narrows it
// returns another.
type Locator struct {
	term   *Terminal
	fields params
}

// MarshalJSON lets a locator be a parameter of [Call].
func (l Locator) MarshalJSON() ([]byte, error) { return json.Marshal(l.fields) }

// Filter is a condition on a match, such as [Bold], [FG], [InRegion] or [HasText].
type Filter func(fields map[string]any)

// ElementFilter is a condition on a detected element, such as [Label] or [Focused].
type ElementFilter func(fields map[string]any)

// InRegion keeps the matches inside a rectangle.
func InRegion(region Region) Filter { return set("region", region) }

// HasText keeps the matches that show a text.
func HasText(text Text) Filter { return setText(text, "has_text", "has_regex") }

// HasNotText keeps the matches that do not show a text.
func HasNotText(text Text) Filter { return setText(text, "has_not_text", "has_not_regex") }

// Label keeps the elements whose label contains a text.
func Label(text Text) ElementFilter { return setText(text, "label", "label_regex") }

// ExactLabel keeps the elements that have this label and no more.
func ExactLabel(label string) ElementFilter {
	return ElementFilter(join(set("label", label), set("exact", true)))
}

// GetByText finds each place that shows a text.
func (term *Terminal) GetByText(text Text, filters ...Filter) Locator {
	fields := collect(filters...)
	setText(text, "text", "regex")(fields)
	return Locator{term: term, fields: fields}
}

// GetByStyle finds each stretch of a row that has a style, such as Reverse(true), or lies in a region.
func (term *Terminal) GetByStyle(filters ...Filter) Locator {
	return Locator{term: term, fields: collect(filters...)}
}

// GetByRole finds the detected elements of a kind, such as "button", "option" or "textbox".
func (term *Terminal) GetByRole(role string, filters ...ElementFilter) Locator {
	element := collect(filters...)
	element["role"] = role
	return Locator{term: term, fields: params{"element": element}}
}

// GetByText is [Terminal.GetByText] inside this locator's matches.
func (l Locator) GetByText(text Text, filters ...Filter) Locator {
	return l.term.GetByText(text, filters...).within(l)
}

// GetByStyle is [Terminal.GetByStyle] inside this locator's matches.
func (l Locator) GetByStyle(filters ...Filter) Locator {
	return l.term.GetByStyle(filters...).within(l)
}

// GetByRole is [Terminal.GetByRole] inside this locator's matches.
func (l Locator) GetByRole(role string, filters ...ElementFilter) Locator {
	return l.term.GetByRole(role, filters...).within(l)
}

func (l Locator) within(outer Locator) Locator {
	fields := params{"within": outer}
	maps.Copy(fields, l.fields)
	return Locator{term: l.term, fields: fields}
}

// Filter keeps the matches that meet all of the conditions.
func (l Locator) Filter(filters ...Filter) Locator {
	for _, filter := range filters {
		fields := params{"of": l}
		filter(fields)
		l.fields = fields
	}
	return l
}

// Or adds the matches of another locator.
func (l Locator) Or(other Locator) Locator { return l.Filter(set("or", other)) }

// And keeps the matches that lie inside a match of another locator, or around one.
func (l Locator) And(other Locator) Locator { return l.Filter(set("and", other)) }

// Nth keeps one match, counted from 0, or back from -1.
func (l Locator) Nth(index int) Locator { return l.Filter(set("nth", index)) }

// First keeps the first match.
func (l Locator) First() Locator { return l.Nth(0) }

// Last keeps the last match.
func (l Locator) Last() Locator { return l.Nth(-1) }

// All returns the matches as they are now.
func (l Locator) All() []Match {
	l.term.tb.Helper()
	return must[*api.LocateResult](l.term, "locate", params{"locator": l}).Matches
}

// Count returns the number of matches now.
func (l Locator) Count() int {
	l.term.tb.Helper()
	return len(l.All())
}

// IsShown reports whether there is a match now.
func (l Locator) IsShown() bool {
	l.term.tb.Helper()
	return l.Count() > 0
}

// Match waits for a match, and fails if there are several.
func (l Locator) Match(options ...Option) Match {
	l.term.tb.Helper()
	return l.only(options).Matches[0]
}

// Element waits as Match does, and returns the element that the match is or lies in, or nil.
func (l Locator) Element(options ...Option) *Element {
	l.term.tb.Helper()
	return l.only(options).Element
}

func (l Locator) only(options []Option) *api.LocateResult {
	l.term.tb.Helper()
	return must[*api.LocateResult](l.term, "locate", params{"locator": l, "only": true}, options...)
}

// Click waits for a match and clicks it with the mouse. It fails if there are several.
func (l Locator) Click(options ...Option) Settled {
	l.term.tb.Helper()
	return l.term.sendMouse(params{"action": "click"}, join(options...), set("locator", l))
}

// Hover waits for a match and moves the mouse over it. It fails if there are several.
func (l Locator) Hover(options ...Option) Settled {
	l.term.tb.Helper()
	return l.term.sendMouse(params{"action": "move"}, join(options...), set("locator", l))
}

// Fill moves to the field that the locator finds or labels, replaces its text, and checks what it shows.
func (l Locator) Fill(text string, options ...Option) Filled {
	l.term.tb.Helper()
	return must[Filled](l.term, "fill", params{"text": text}, join(options...), set("locator", l))
}

// Check moves to the check box that the locator finds, and turns it on unless it is on.
func (l Locator) Check(options ...Option) Settled {
	l.term.tb.Helper()
	return must[Settled](l.term, "check", params{}, join(options...), set("locator", l))
}

// Uncheck moves to the check box that the locator finds, and turns it off unless it is off.
func (l Locator) Uncheck(options ...Option) Settled {
	l.term.tb.Helper()
	return must[Settled](l.term, "uncheck", params{}, join(options...), set("locator", l))
}
