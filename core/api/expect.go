package api

import (
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
)

func init() { register("expect", "Retry an assertion until it holds.", expect) }

// ExpectParams are the parameters of expect. It takes exactly one claim, about a locator or about the terminal.
type ExpectParams struct {
	Target
	// Locator is what Shown, Count, Style, Text and Regex are about.
	Locator *param.Locator `json:"locator"`
	// Shown claims that the locator has at least one match.
	Shown bool `json:"shown"`
	// Count claims that the locator has this many matches.
	Count *int `json:"count"`
	// Style claims that the locator's only match has this style.
	Style *param.Style `json:"style"`
	// Text claims that the locator's only match contains this text.
	Text *string `json:"text"`
	// Regex claims that the locator's only match contains this regular expression.
	Regex *string `json:"regex"`
	// Cursor claims that the cursor is as given.
	Cursor *session.CursorFilter `json:"cursor"`
	// Title claims that the window's title is this text.
	Title *string `json:"title"`
	// TitleRegex claims that the window's title contains this regular expression.
	TitleRegex *string `json:"title_regex"`
	// ExitCode claims that the program ends with this code.
	ExitCode *int `json:"exit_code"`
	// Not turns the claim into its opposite.
	Not bool `json:"not"`
	Timeout
}

func expect(c *call, p *ExpectParams) (*WaitResult, error) {
	assertion, err := p.assertion()
	if err != nil {
		return nil, err
	}
	c.label = "expect " + assertion.Expected(p.Not)
	return waitResult(c.Session.Expect(c.ctx, assertion, p.Not, c.timeout(p.TimeoutMs)))
}

func (p *ExpectParams) assertion() (session.Assertion, error) {
	claim, err := decode.ExactlyOne("expect",
		decode.Given("shown", p.Shown),
		decode.Given("count", p.Count != nil),
		decode.Given("style", p.Style != nil),
		decode.Given("text", p.Text != nil),
		decode.Given("regex", p.Regex != nil),
		decode.Given("cursor", p.Cursor != nil),
		decode.Given("title", p.Title != nil),
		decode.Given("title_regex", p.TitleRegex != nil),
		decode.Given("exit_code", p.ExitCode != nil),
	)
	if err != nil {
		return session.Assertion{}, err
	}
	switch claim {
	case "cursor", "title", "title_regex", "exit_code":
		return p.aboutTerminal(claim)
	default:
		return p.aboutLocator(claim)
	}
}

func (p *ExpectParams) aboutTerminal(claim string) (session.Assertion, error) {
	if p.Locator != nil {
		return session.Assertion{}, fault.New(fault.Validation, "%s is a claim about a terminal, not a locator", claim)
	}
	switch claim {
	case "cursor":
		if *p.Cursor == (session.CursorFilter{}) {
			return session.Assertion{}, emptyClaim(claim)
		}
		return session.HasCursor(*p.Cursor), nil
	case "title":
		return session.HasTitle(*p.Title), nil
	case "title_regex":
		return withPattern(nil, p.TitleRegex, session.TitleMatches)
	default:
		return session.HasExitCode(*p.ExitCode), nil
	}
}

func (p *ExpectParams) aboutLocator(claim string) (session.Assertion, error) {
	if p.Locator == nil {
		return session.Assertion{}, fault.New(fault.Validation, "%s is a claim about a locator, not a terminal", claim)
	}
	locator := p.Locator.Locator
	switch claim {
	case "shown":
		return session.IsShown(locator), nil
	case "count":
		return session.HasCount(locator, *p.Count), decode.InRange("count", *p.Count, 0, term.MaxSize*term.MaxSize)
	case "style":
		if *p.Style == (param.Style{}) {
			return session.Assertion{}, emptyClaim(claim)
		}
		return session.HasStyle(locator, p.Style.Filter()), nil
	default:
		contains := func(pattern *screen.Pattern) session.Assertion { return session.Contains(locator, pattern) }
		return withPattern(p.Text, p.Regex, contains)
	}
}

func emptyClaim(claim string) error {
	return fault.New(fault.Validation, "%s is empty, so it would always hold", claim)
}
