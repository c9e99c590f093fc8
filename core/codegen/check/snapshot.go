package check

import (
	"regexp"
	"slices"

	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

// stars matches what stands for a secret on a screen.
var stars = regexp.MustCompile(`[*•●·]{2,}`)

// Snapshot returns a snapshot step with the masks that make the screens of all runs the same.
func (c *Checker) Snapshot(frames []*screen.Frame) script.Snapshot {
	var step script.Snapshot
	for _, found := range c.phrasesOf(frames[0]) {
		general, _ := c.across(found, frames[1:])
		for _, mask := range general.masks() {
			if !slices.Contains(step.Masks, mask) {
				step.Masks = append(step.Masks, mask)
			}
		}
	}
	if slices.ContainsFunc(frames[0].Lines(), c.mayShowSecret) {
		step.Masks = append(step.Masks, stars.String())
	}
	// With many masks, whole rows say the same more clearly.
	const mostMasks = 6
	if len(step.Masks) > mostMasks {
		step.MaskedRows = changedRows(frames[0], Masked(frames[0], step))
		step.Masks = nil
	}
	if isMonitor(frames[0], varyingRows(frames)) {
		step = script.Snapshot{MaskedRows: rowsWithFigures(frames[0])}
	}
	for _, frame := range frames[1:] {
		step.MaskedRows = append(step.MaskedRows, changedRows(Masked(frames[0], step), Masked(frame, step))...)
	}
	slices.Sort(step.MaskedRows)
	return step
}

// masks returns an expression for each part of the phrase that varies. A pattern such as \d+ would hide too much by
// itself, so it comes with the word before it, or else with what follows.
func (p phrase) masks() []string {
	var masks []string
	for index := 0; index < len(p.tokens); index++ {
		if p.tokens[index].pattern == "" {
			continue
		}
		start, end := p.withContext(index)
		part := p.part(start, end)
		isSpecific := p.tokens[index].isKnown && p.tokens[index].pattern != anyWord
		if part.letters() > 0 || isSpecific {
			masks = append(masks, part.regex())
		}
		index = end - 1
	}
	return masks
}

// withContext returns the range of tokens from the one at index to the nearest word: before it, or else after it.
func (p phrase) withContext(index int) (start, end int) {
	start, end = index, index+1
	for start > 0 && p.part(start, end).letters() == 0 && p.tokens[start-1].pattern == "" {
		start--
	}
	for end < len(p.tokens) && p.part(start, end).letters() == 0 {
		end++
	}
	return start, end
}

func (p phrase) part(start, end int) phrase { return phrase{tokens: p.tokens[start:end]} }

func rowsWithFigures(frame *screen.Frame) []int {
	var rows []int
	for index, row := range frame.Rows {
		if hasFigure(row) {
			rows = append(rows, index)
		}
	}
	return rows
}

func changedRows(a, b *screen.Frame) []int {
	var rows []int
	for index := range min(len(a.Rows), len(b.Rows)) {
		if a.Rows[index].Text() != b.Rows[index].Text() {
			rows = append(rows, index)
		}
	}
	return rows
}

// Masked returns a screen as a snapshot step compares it.
func Masked(frame *screen.Frame, step script.Snapshot) *screen.Frame {
	var mask screen.Mask
	for _, source := range step.Masks {
		pattern, err := screen.Regex(source)
		if err == nil {
			mask.Patterns = append(mask.Patterns, pattern)
		}
	}
	for _, row := range step.MaskedRows {
		mask.Regions = append(mask.Regions, screen.Region{Row: row, Width: frame.Cols, Height: 1})
	}
	masked, err := frame.Masked(mask)
	if err != nil {
		return frame // Only a pattern that needs backtracking can fail, and none of ours does.
	}
	return masked
}
