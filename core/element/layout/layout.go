// Package layout splits a screen into panes, and the panes into lines of text. It knows nothing of controls.
//
// A pane is a box with a border, or a filled patch such as a pop-up. A pane that lies over others hides them. Within
// a pane, vertical rules and blank gutters divide the rows further, so that a [Line] never has the text of two
// neighbours in it.
package layout

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Layout is a screen with its panes.
type Layout struct {
	*Grid
	// Screen is the pane that holds all the others.
	Screen *Pane
	// Panes has the other panes, each after those that it lies in or over.
	Panes []*Pane
	// Lines has the lines of each row, from left to right. [Layout.CutLines] fills it.
	Lines [][]*Line
}

// New finds the panes of a viewport.
func New(frame *screen.Frame) *Layout {
	lay := &Layout{Grid: newGrid(frame)}
	lay.erasePatterns()
	lay.redrawASCIIBorders()
	lay.redrawBlockBorders()

	lay.Screen = &Pane{Rect: Rect{Width: lay.Cols, Height: lay.Rows}}
	lay.Screen.Fill = lay.CommonestFill(lay.Screen.Rect, AnyCell)
	if lay.Screen.Fill != NoFill && lay.Interactive {
		lay.FullScreen = true
	}
	lay.paint(lay.Screen)
	boxes := lay.findBoxes()
	patches := lay.findPatches(boxes)
	lay.Panes = slices.Concat(boxes, patches)
	lay.sortBackToFront(lay.Panes)
	lay.stackPanes()
	lay.readFillsAndTitles()
	return lay
}
