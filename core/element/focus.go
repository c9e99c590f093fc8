package element

import (
	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// maxHoverContrast is the most that the mouse pointer changes a label's fill in brightness, out of 765.
	maxHoverContrast = 120
	// minFrameContrast is the least that a focused frame differs from its background in brightness.
	minFrameContrast = 150
)

// hasFocusedLabel reports whether the label that ends a boxed line has a highlight, and not the faint one that the
// mouse pointer gives it.
func (d *detector) hasFocusedLabel(l *layout.Line) bool {
	label, padding := d.At(l.Row, l.End-1), d.At(l.Row, l.From)
	contrast := abs(layout.Contrast(label.Fill().Colour, padding.BG))
	isStrong := label.Has(screen.Bold|screen.Reverse) || contrast > maxHoverContrast
	return label.Fill() != padding.Fill() && isStrong
}

// hasFocusedFrame reports whether a bevelled box has a frame in a strong colour, which is all that shows the focus
// of a switch or a drop-down.
func (d *detector) hasFocusedFrame(pane *layout.Pane) bool {
	edge := d.At(pane.Bottom()-1, pane.Col+1)
	hasHue := layout.Chroma(edge.FG) > maxGreyChroma
	return pane.Bevelled && hasHue && abs(layout.Contrast(edge.FG, edge.BG)) >= minFrameContrast
}
