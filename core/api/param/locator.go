package param

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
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
	Style
	// Region keeps the matches inside a rectangle.
	Region *Region `json:"region" otherwise:"the whole screen"`
	// Nth keeps one match, counted from 0, or back from -1.
	Nth *int `json:"nth" otherwise:"all matches"`
}

// Locator is LocatorFields, checked.
type Locator struct{ screen.Locator }

// DecodeJSON implements decode.Decoder.
func (l *Locator) DecodeJSON(value gjson.Result, path string) error {
	var fields LocatorFields
	if err := decode.Into(value, &fields, path); err != nil {
		return err
	}
	pattern, err := Pattern(fields.Text, fields.Regex)
	if err != nil {
		return err
	}
	region, err := fields.Region.Resolve()
	if err != nil {
		return err
	}
	l.Locator = screen.Locator{Pattern: pattern, Style: fields.Filter(), Region: region}
	if fields.Of != nil || fields.Element != nil {
		if err := l.setSource(fields); err != nil {
			return err
		}
	}
	if l.Locator == (screen.Locator{}) {
		return fault.New(fault.Validation, "a locator needs a text, a pattern, a style or a region")
	}
	l.Nth = fields.Nth
	return nil
}

// setSource makes the locator start from another locator's matches or from the detected elements.
func (l *Locator) setSource(fields LocatorFields) error {
	source, err := decode.ExactlyOne("a locator",
		decode.Given("text", l.Pattern != nil),
		decode.Given("of", fields.Of != nil),
		decode.Given("element", fields.Element != nil),
	)
	if err != nil {
		return err
	}
	if source == "of" {
		l.Of = &fields.Of.Locator
		return nil
	}
	l.Finder, err = fields.Element.finder()
	return err
}

// ElementFilter picks detected elements.
type ElementFilter struct {
	// Role is the kind of element, such as "button" or "checkbox".
	Role string `json:"role" required:"true"`
	// Label is a text that the element's label must contain.
	Label *string `json:"label" otherwise:"any"`
	// LabelRegex is a regular expression that the element's label must contain.
	LabelRegex *string `json:"label_regex" otherwise:"any"`
	// Focused says whether the element must have the focus or must not have it.
	Focused *bool `json:"focused" otherwise:"either"`
	// Checked says whether the element must be checked or must not be.
	Checked *bool `json:"checked" otherwise:"either"`
}

func (f ElementFilter) finder() (screen.Finder, error) {
	if !slices.Contains(element.Roles, f.Role) {
		return nil, fault.Unknown(fault.Validation, "role", f.Role, element.Roles)
	}
	label, err := Pattern(f.Label, f.LabelRegex)
	if err != nil {
		return nil, err
	}
	return &element.Finder{Role: f.Role, Label: label, Focused: f.Focused, Checked: f.Checked}, nil
}
