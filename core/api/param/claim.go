package param

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
)

// Claim is what an assertion says. It takes exactly one claim, about a locator or about the terminal.
type Claim struct {
	// Locator is what the claims from Shown to Enabled are about.
	Locator *Locator `json:"locator"`
	// Shown claims that the locator has at least one match.
	Shown bool `json:"shown"`
	// Count claims that the locator has this many matches.
	Count *int `json:"count"`
	// Texts claims that the locator's matches have these whole texts, in this order.
	Texts []string `json:"texts"`
	// Style claims that the locator's only match has this style.
	Style *Style `json:"style"`
	// Text claims that the locator's only match contains this text. An element's text is all that it shows.
	Text *string `json:"text"`
	// Regex claims that the locator's only match contains this regular expression.
	Regex *string `json:"regex"`
	// WholeText claims that the locator's only match has this text and no more. Spacing does not count.
	WholeText *string `json:"whole_text"`
	// Value claims that the element at the locator's only match has this value.
	Value *string `json:"value"`
	// ValueRegex claims that the value of that element contains this regular expression.
	ValueRegex *string `json:"value_regex"`
	// Focused claims that the element at the locator's only match has the focus, or with false that it has not.
	Focused *bool `json:"focused"`
	// Checked claims that this element is checked, or with false that it is not.
	Checked *bool `json:"checked"`
	// Selected claims that this element is the current option or the open tab, or with false that it is not.
	Selected *bool `json:"selected"`
	// Enabled claims that this element is enabled, or with false that it is disabled.
	Enabled *bool `json:"enabled"`
	// Cursor claims that the cursor is as given.
	Cursor *session.CursorFilter `json:"cursor"`
	// Title claims that the window's title is this text.
	Title *string `json:"title"`
	// TitleRegex claims that the window's title contains this regular expression.
	TitleRegex *string `json:"title_regex"`
	// ExitCode claims that the program ends with this code.
	ExitCode *int `json:"exit_code"`
	// Running claims that the program has not ended.
	Running bool `json:"running"`
	// Restored claims that the program ends or is stopped, and leaves the terminal as it found it.
	Restored bool `json:"restored"`
	// Scrollback is the number of scrolled-away rows in which the locator is looked up too, or true for all.
	Scrollback Rows `json:"scrollback"`
}

var claimsAboutTerminal = []string{"cursor", "title", "title_regex", "exit_code", "running", "restored"}

// Assertion checks the claim, for a terminal that keeps some rows of history.
func (c *Claim) Assertion(keptRows int) (session.Assertion, error) {
	kind, err := c.kind()
	if err != nil {
		return session.Assertion{}, err
	}
	if slices.Contains(claimsAboutTerminal, kind) {
		return c.aboutTerminal(kind)
	}
	if c.Locator == nil {
		return refuse("%s is a claim about a locator, not a terminal", kind)
	}
	history := locate.History{Wanted: int(c.Scrollback), Kept: keptRows}
	if err := history.Check(c.Locator.Locator); err != nil {
		return session.Assertion{}, err
	}
	assertion, err := c.aboutLocator(kind, c.Locator.Locator)
	return history.Covering(assertion, c.Shown), err
}

// ClaimsAbsence reports whether the claim, or its negation, is about what a locator does not match. Almost any screen
// makes such a claim hold, that of a crash too.
func (c *Claim) ClaimsAbsence(negated bool) bool {
	wantsNone := c.Count != nil && *c.Count == 0 || c.Texts != nil && len(c.Texts) == 0
	return c.Locator != nil && negated != wantsNone
}

// kind returns the name of the field that has the claim.
func (c *Claim) kind() (string, error) {
	return decode.ExactlyOne("expect",
		decode.Given("shown", c.Shown),
		decode.Given("count", c.Count != nil),
		decode.Given("texts", c.Texts != nil),
		decode.Given("style", c.Style != nil),
		decode.Given("text", c.Text != nil),
		decode.Given("regex", c.Regex != nil),
		decode.Given("whole_text", c.WholeText != nil),
		decode.Given("value", c.Value != nil),
		decode.Given("value_regex", c.ValueRegex != nil),
		decode.Given("focused", c.Focused != nil),
		decode.Given("checked", c.Checked != nil),
		decode.Given("selected", c.Selected != nil),
		decode.Given("enabled", c.Enabled != nil),
		decode.Given("cursor", c.Cursor != nil),
		decode.Given("title", c.Title != nil),
		decode.Given("title_regex", c.TitleRegex != nil),
		decode.Given("exit_code", c.ExitCode != nil),
		decode.Given("running", c.Running),
		decode.Given("restored", c.Restored),
	)
}

func (c *Claim) aboutTerminal(kind string) (session.Assertion, error) {
	switch {
	case c.Locator != nil:
		return refuse("%s is a claim about a terminal, not a locator", kind)
	case c.Scrollback > 0:
		return refuse("scrollback does not go with %s", kind)
	case c.Cursor != nil:
		return aboutCursor(*c.Cursor)
	case c.Title != nil:
		return session.HasTitle(*c.Title), nil
	case c.ExitCode != nil:
		return session.HasExitCode(*c.ExitCode), nil
	case c.Running:
		return session.IsRunning(), nil
	case c.Restored:
		return session.IsRestored(), nil
	default:
		return withPattern(nil, c.TitleRegex, session.TitleMatches)
	}
}

func aboutCursor(wanted session.CursorFilter) (session.Assertion, error) {
	if wanted == (session.CursorFilter{}) {
		return refuse(emptyClaim, "cursor")
	}
	if wanted.Shape != nil && !slices.Contains(screen.CursorShapes, *wanted.Shape) {
		return session.Assertion{}, fault.Unknown(fault.Validation, "shape", *wanted.Shape, screen.CursorShapes)
	}
	return session.HasCursor(wanted), nil
}

func (c *Claim) aboutLocator(kind string, locator locate.Locator) (session.Assertion, error) {
	switch kind {
	case "shown":
		return locate.IsShown(locator), nil
	case "count":
		return locate.HasCount(locator, *c.Count), decode.InRange("count", *c.Count, 0, term.MaxSize*term.MaxSize)
	case "texts":
		return locate.HasTexts(locator, c.Texts), nil
	case "style":
		if *c.Style == (Style{}) {
			return refuse(emptyClaim, kind)
		}
		return locate.HasStyle(locator, c.Style.Filter()), nil
	case "text", "regex":
		return withPattern(c.Text, c.Regex, func(pattern *screen.Pattern) session.Assertion {
			return locate.Contains(locator, pattern)
		})
	case "whole_text":
		return locate.HasText(locator, *c.WholeText), nil
	case "value":
		return locate.HasValue(locator, *c.Value), nil
	case "value_regex":
		return withPattern(nil, c.ValueRegex, func(pattern *screen.Pattern) session.Assertion {
			return locate.ValueMatches(locator, pattern)
		})
	default:
		state := locate.State(kind)
		wanted := givenStates(c.Focused, c.Checked, c.Selected, c.Enabled)[state]
		return locate.HasState(locator, state, wanted), nil
	}
}

const emptyClaim = "%s is empty, so it would always hold"

func refuse(format, kind string) (session.Assertion, error) {
	return session.Assertion{}, fault.New(fault.Validation, format, kind)
}
