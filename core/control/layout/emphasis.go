package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// clearEmphasis is about what a colour adds to plain text.
	clearEmphasis = 0.4
	// strongEmphasis is less than a pointer, the cursor or a highlighted background adds, and more than bold does.
	strongEmphasis = 1.5
	// minHighlightDistance is the least distance between two colours that a reader takes for a highlight.
	minHighlightDistance = 0.03
)

// Emphasis scores how much a segment stands out. It only decides what keys cannot show.
func (s *Scene) Emphasis(segment *Segment) float64 {
	ground := s.groundAround(segment)
	score := math.Inf(-1)
	for _, style := range segment.styles {
		score = max(score, s.styleEmphasis(style, ground))
	}
	lead := s.lead(segment)
	switch {
	case s.hasPointer(segment):
		score += 4
	case strings.ContainsAny(lead, filledGlyphs):
		score += 2
	case lead != "":
		score += 0.5
	}
	if segment.has(feature{kind: cursorOn}) {
		score += 2
	}
	return score
}

func (s *Scene) hasPointer(segment *Segment) bool {
	return strings.ContainsAny(s.lead(segment), pointers)
}

func (s *Scene) styleEmphasis(style screen.Style, ground screen.Color) float64 {
	ink, paper := s.colors(style)
	score := 1.5 * distance(ink, paper)
	if distance(paper, ground) > minHighlightDistance {
		score = 2.5 + 4*distance(paper, ground) + 3*chroma(paper)
	} else {
		score += 2 * chroma(ink)
	}
	if style.Has(screen.Reverse) && distance(paper, ground) > minHighlightDistance {
		score += 2
	}
	if style.Has(screen.Bold) {
		score++
	}
	if style.Has(screen.Underline) {
		score += 1.5
	}
	if style.Has(screen.Dim) {
		score -= 2
	}
	return score
}

// isHighlighted reports whether a segment has another background than its surroundings.
func (s *Scene) isHighlighted(segment *Segment) bool {
	_, paper := s.colors(s.at(segment.Row, segment.End-1).style)
	return distance(paper, s.groundAround(segment)) > minHighlightDistance
}

// groundAround returns the most common background near a segment.
func (s *Scene) groundAround(segment *Segment) screen.Color {
	const reach = 3
	counts := map[screen.Color]int{}
	var commonest screen.Color
	for row := max(0, segment.Row-reach); row <= min(len(s.cells)-1, segment.Row+reach); row++ {
		for col := max(0, segment.Start-reach); col < min(s.Cols, segment.End+reach); col++ {
			_, paper := s.colors(s.at(row, col).style)
			counts[paper]++
			if counts[paper] > counts[commonest] {
				commonest = paper
			}
		}
	}
	return commonest
}

// colors returns the RGB values in which a style draws its text and its background.
func (s *Scene) colors(style screen.Style) (ink, paper screen.Color) {
	theme := screen.Themes["dark"]
	ink, paper = theme.Resolve(style.FG, theme.Foreground), theme.Resolve(style.BG, theme.Background)
	if style.Has(screen.Reverse) {
		return paper, ink
	}
	return ink, paper
}

// distance is 0 for equal colours, and 1 for black and white.
func distance(a, b screen.Color) float64 {
	first, second := channels(a), channels(b)
	var sum float64
	for index := range first {
		difference := first[index] - second[index]
		sum += difference * difference
	}
	return math.Sqrt(sum / 3)
}

// chroma is 0 for a grey, and 1 for a pure colour.
func chroma(color screen.Color) float64 {
	values := channels(color)
	return slices.Max(values[:]) - slices.Min(values[:])
}

func channels(color screen.Color) [3]float64 {
	r, g, b := color.Channels()
	return [3]float64{float64(r) / 255, float64(g) / 255, float64(b) / 255}
}
