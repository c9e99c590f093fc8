package param

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/locate"
)

// LocatorFields describe places on the screen.
type LocatorFields struct {
	// Text is a text to find.
	Text *string `json:"text"`
	// Regex is a regular expression to find.
	Regex *string `json:"regex"`
	// Of is a locator whose matches this one narrows. It takes the place of Text and Regex.
	Of *Locator `json:"of"`
	// Element picks detected elements. It takes the place of Text, Regex and Of.
	Element *ElementFilter `json:"element"`
	// Or is a locator whose matches are added.
	Or *Locator `json:"or"`
	// Within is a locator inside whose matches this one is looked up.
	Within *Locator `json:"within"`
	Style
	// Region keeps the matches inside a rectangle.
	Region *Region `json:"region" otherwise:"the whole screen"`
	// Exact keeps a text only where it is a whole phrase: no word touches it or stands one space away.
	Exact bool `json:"exact"`
	// HasText keeps the matches that show this text.
	HasText *string `json:"has_text"`
	// HasRegex keeps the matches that show this regular expression.
	HasRegex *string `json:"has_regex"`
	// HasNotText keeps the matches that do not show this text.
	HasNotText *string `json:"has_not_text"`
	// HasNotRegex keeps the matches that do not show this regular expression.
	HasNotRegex *string `json:"has_not_regex"`
	// Has keeps the matches inside which this locator has a match.
	Has *Locator `json:"has"`
	// HasNot keeps the matches inside which this locator has none.
	HasNot *Locator `json:"has_not"`
	// And keeps the matches that lie inside a match of this locator, or around one.
	And *Locator `json:"and"`
	// RightOf keeps the matches that share a row with a match of this locator and are right of it, nearest first.
	RightOf *Locator `json:"right_of"`
	// LeftOf keeps the matches that share a row with a match of this locator and are left of it, nearest first.
	LeftOf *Locator `json:"left_of"`
	// Above keeps the matches on the rows above a match of this locator, nearest first.
	Above *Locator `json:"above"`
	// Below keeps the matches on the rows below a match of this locator, nearest first.
	Below *Locator `json:"below"`
	// Nth keeps one match, counted from 0, or back from -1.
	Nth *int `json:"nth" otherwise:"all matches"`
}

// Locator is LocatorFields, checked.
type Locator struct{ locate.Locator }

// Resolve returns nil for an absent locator.
func (l *Locator) Resolve() *locate.Locator {
	if l == nil {
		return nil
	}
	return &l.Locator
}

// DecodeJSON implements decode.Decoder.
func (l *Locator) DecodeJSON(value gjson.Result, path string) error {
	var fields LocatorFields
	if err := decode.Into(value, &fields, path); err != nil {
		return err
	}
	pattern, patternErr := Pattern(fields.Text, fields.Regex)
	hasText, hasTextErr := Pattern(fields.HasText, fields.HasRegex)
	hasNotText, hasNotTextErr := Pattern(fields.HasNotText, fields.HasNotRegex)
	elements, elementErr := fields.Element.resolve()
	region, regionErr := fields.Region.Resolve()
	if err := cmp.Or(patternErr, hasTextErr, hasNotTextErr, elementErr, regionErr); err != nil {
		return err
	}
	l.Locator = locate.Locator{
		Pattern: pattern, Element: elements, Of: fields.Of.Resolve(),
		Or: fields.Or.Resolve(), Within: fields.Within.Resolve(), And: fields.And.Resolve(),
		Style: fields.Filter(), Region: region, Exact: fields.Exact,
		HasText: hasText, HasNotText: hasNotText, Has: fields.Has.Resolve(), HasNot: fields.HasNot.Resolve(),
		RightOf: fields.RightOf.Resolve(), LeftOf: fields.LeftOf.Resolve(),
		Above: fields.Above.Resolve(), Below: fields.Below.Resolve(),
		Nth: fields.Nth,
	}
	return l.checkSource()
}

// checkSource refuses a locator with more than one of a text, "of" and an element. One that has none of them needs
// a filter that finds parts of rows by itself, such as a style.
func (l *Locator) checkSource() error {
	if l.Of != nil || l.Element != nil {
		_, err := decode.ExactlyOne("a locator",
			decode.Given("text", l.Pattern != nil),
			decode.Given("of", l.Of != nil),
			decode.Given("element", l.Element != nil),
		)
		return err
	}
	picksNothing := locate.Locator{Nth: l.Nth, Exact: l.Exact, Or: l.Or}
	if l.Locator == picksNothing {
		return fault.New(fault.Validation, "a locator needs a text, a pattern, a style or a region")
	}
	return nil
}

// ElementFilter picks detected elements.
type ElementFilter struct {
	// Role is the kind of element, such as "button" or "checkbox".
	Role string `json:"role" required:"true"`
	// Label is a text that the element's label must contain.
	Label *string `json:"label" otherwise:"any"`
	// LabelRegex is a regular expression that the element's label must contain.
	LabelRegex *string `json:"label_regex" otherwise:"any"`
	// Exact wants the whole label, and not a part of it.
	Exact bool `json:"exact"`
	// Focused says whether the element must have the focus or must not have it.
	Focused *bool `json:"focused" otherwise:"either"`
	// Checked says whether the element must be checked or must not be.
	Checked *bool `json:"checked" otherwise:"either"`
	// Selected says whether the element must be the current option or the open tab, or must not be.
	Selected *bool `json:"selected" otherwise:"either"`
	// Enabled says whether the element must be enabled or must be disabled.
	Enabled *bool `json:"enabled" otherwise:"either"`
}

// resolve returns nil for an absent filter.
func (f *ElementFilter) resolve() (*locate.ElementFilter, error) {
	if f == nil {
		return nil, nil
	}
	if !slices.Contains(element.Roles, f.Role) {
		return nil, fault.Unknown(fault.Validation, "role", f.Role, element.Roles)
	}
	label, err := Pattern(f.Label, f.LabelRegex)
	if err != nil {
		return nil, err
	}
	filter := &locate.ElementFilter{Role: f.Role, Label: label, Exact: f.Exact && label != nil}
	filter.States = givenStates(f.Focused, f.Checked, f.Selected, f.Enabled)
	return filter, nil
}

func givenStates(focused, checked, selected, enabled *bool) map[locate.State]bool {
	all := map[locate.State]*bool{
		locate.Focused:  focused,
		locate.Checked:  checked,
		locate.Selected: selected,
		locate.Enabled:  enabled,
	}
	given := map[locate.State]bool{}
	for state, wanted := range all {
		if wanted != nil {
			given[state] = *wanted
		}
	}
	return given
}
