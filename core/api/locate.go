package api

import (
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/screen"
)

func init() { register("locate", "Find the matches of a locator.", locate) }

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
	// Matches are in reading order.
	Matches []screen.Match `json:"matches"`
	// Screen is the screen on which they were found.
	Screen *screen.Screen `json:"screen"`
}

func locate(c *call, p *LocateParams) (*LocateResult, error) {
	if p.Only {
		outcome, err := c.Session.Only(c.ctx, p.Locator.Locator, c.timeout(p.TimeoutMs))
		if err != nil {
			return nil, err
		}
		return &LocateResult{Matches: []screen.Match{*outcome.Match}, Screen: outcome.Screen()}, nil
	}
	view, err := c.Session.View(0)
	if err != nil {
		return nil, err
	}
	matches, err := view.Locate(p.Locator.Locator)
	if err != nil {
		return nil, err
	}
	if matches == nil {
		matches = []screen.Match{}
	}
	return &LocateResult{Matches: matches, Screen: view.Screen()}, nil
}
