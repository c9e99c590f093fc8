package check

import (
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

// highlight returns the claim that a text has taken on a style. When a selection moves, two texts change their styles,
// and the selected one gets the rarer.
func (c *Checker) highlight(change Change) []script.Show {
	if len(change.Befores) == 0 {
		return nil
	}
	var best []script.Show
	fewest := mostHighlights + 1
	for _, found := range c.lasting(change.Afters) {
		for _, show := range restyled(found, change) {
			count := len(change.After.Stretches(filterOf(show.Style), func(screen.Position) bool { return true }))
			if count < fewest {
				best, fewest = []script.Show{show}, count
			}
		}
	}
	return best
}

// restyled returns a claim for each part of a phrase's style that is new.
func restyled(p phrase, change Change) []script.Show {
	p, _ = p.shortened()
	if p.varies() || p.letters() <= 1 {
		return nil
	}
	var shows []script.Show
	for _, style := range featuresOf(change.After.Rows[p.Row].StyleAt(p.Col)) {
		show := script.Show{Text: p.text, Style: style}
		if !holdsOnAny(show, change.Befores) && holdsOnAll(show, change.Afters) {
			shows = append(shows, show)
		}
	}
	return shows
}

// mostHighlights is how many stretches of a screen may have a style that still marks something.
const mostHighlights = 5

// featuresOf returns each part of a style by itself, the most striking first.
func featuresOf(style screen.Style) []script.Style {
	var features []script.Style
	add := func(feature script.Style, present bool) {
		if present {
			features = append(features, feature)
		}
	}
	add(script.Style{Reverse: true}, style.Has(screen.Reverse))
	add(script.Style{BG: style.BG.String()}, style.BG != screen.DefaultColor)
	add(script.Style{Bold: true}, style.Has(screen.Bold))
	add(script.Style{Underline: true}, style.Has(screen.Underline))
	add(script.Style{FG: style.FG.String()}, style.FG != screen.DefaultColor)
	return features
}

func filterOf(style script.Style) screen.StyleFilter {
	filter := screen.StyleFilter{FG: colorOf(style.FG), BG: colorOf(style.BG)}
	if style.Reverse {
		filter.With |= screen.Reverse
	}
	if style.Bold {
		filter.With |= screen.Bold
	}
	if style.Underline {
		filter.With |= screen.Underline
	}
	return filter
}

func colorOf(name string) *screen.Color {
	color, err := screen.ParseColor(name)
	if name == "" || err != nil {
		return nil
	}
	return &color
}
