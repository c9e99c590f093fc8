package api

import (
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() { register("locate", "Find the matches of a locator.", locateMatches) }

// LocateParams are the parameters of locate.
type LocateParams struct {
	Target
	// Locator describes the places to find.
	Locator *param.Locator `json:"locator" required:"true"`
	// Only waits for a match, and fails if there are several.
	Only bool `json:"only"`
	Timeout
}

// LocateResult is the result of locate.
type LocateResult struct {
	// Matches are in reading order, or nearest first for a locator that names a side.
	Matches []screen.Match `json:"matches"`
	// Element is the element that the only match is, or lies in. It is present if there is one, and only with only.
	Element *element.Element `json:"element,omitzero"`
	// Screen is the screen on which they were found.
	Screen *screen.Screen `json:"screen"`
}

func locateMatches(c *call, p *LocateParams) (*LocateResult, error) {
	if p.Only {
		return locateOnlyMatch(c, p)
	}
	view, err := locate.ViewFor(c.ctx, c.Session, p.Locator.Locator)
	if err != nil {
		return nil, err
	}
	matches, err := p.Locator.Find(view.Frame)
	if err != nil {
		return nil, err
	}
	result := &LocateResult{Matches: []screen.Match{}, Screen: view.Screen()}
	for _, match := range matches {
		result.Matches = append(result.Matches, match.Match)
	}
	return result, nil
}

func locateOnlyMatch(c *call, p *LocateParams) (*LocateResult, error) {
	c.label = "find " + p.Locator.String()
	match, view, err := locate.Only(c.ctx, c.Session, p.Locator.Locator, c.timeout(p.TimeoutMs))
	c.evidence = testrun.Evidence{Frame: view.Frame, Locator: p.Locator.Resolve()}
	if err != nil {
		return nil, err
	}
	found := locate.ElementAt(view.Frame, match)
	return &LocateResult{Matches: []screen.Match{match.Match}, Element: found, Screen: view.Screen()}, nil
}
