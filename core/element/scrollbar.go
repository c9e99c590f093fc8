package element

import "github.com/tuiharness/tuiharness/core/element/layout"

const (
	upArrows    = "▲↑^"
	downArrows  = "▼↓v"
	leftArrows  = "◄◀←"
	rightArrows = "►▶→"
	partBlocks  = "▁▂▃▄▅▆▇"
	tracks      = "░▒"
	thumbs      = "█▓■▮◆#"
	// minFilledTrackHeight applies to a scroll bar without characters.
	minFilledTrackHeight = 8
	// maxThumbWidth is the width of Textual's scroll bars.
	maxThumbWidth = 2
	// minScrollbarHeight applies to a scroll bar without arrows.
	minScrollbarHeight = 3
)

// findScrollbars finds a track one column wide, with a thumb on it or an arrow at each end.
func (d *detector) findScrollbars() {
	for col := range d.Cols {
		top := 0
		for top < d.Rows {
			bottom := top
			for bottom < d.Rows && d.couldBeScrollbar(bottom, col) {
				bottom++
			}
			if bottom > top {
				d.findScrollbar(layout.Rect{Row: top, Col: col, Width: 1, Height: bottom - top})
			}
			top = bottom + 1
		}
	}
}

// couldBeScrollbar reports whether a cell has a fill, a track or a thumb that the cells beside it lack.
func (d *detector) couldBeScrollbar(row, col int) bool {
	c := d.At(row, col)
	if c.Blank() {
		return d.HasOwnFill(row, col)
	}
	const parts = tracks + thumbs
	return c.In(parts) && !d.At(row, col-1).In(parts) && !d.At(row, col+1).In(parts)
}

// findScrollbar adds a strip of such cells if it is a scroll bar.
func (d *detector) findScrollbar(strip layout.Rect) {
	hasArrows := d.At(strip.Row-1, strip.Col).In(upArrows) && d.At(strip.Bottom(), strip.Col).In(downArrows)
	// At the edge of a pane, a track or a thumb alone is enough.
	pane := d.At(strip.Row, strip.Col-1).Pane
	isAtEdge := pane != nil && !pane.Boxed && strip.Col >= pane.Right()-1
	hasThumbOnTrack := d.CountOf(strip, tracks) > 0 && d.CountOf(strip, thumbs) > 0
	hasPartAtEdge := isAtEdge && d.CountOf(strip, tracks+"█") > 0
	isDrawn := hasThumbOnTrack || hasPartAtEdge || d.hasTwoTones(strip)
	switch {
	case hasArrows:
		strip.Row--
		strip.Height += 2
	case !isDrawn || strip.Height < minScrollbarHeight:
		return
	}
	d.add(newNode(roleScrollbar, "", strip))
	d.Remove(strip)
}

// hasTwoTones reports whether a tall blank strip has a track in one fill, and a thumb in another.
func (d *detector) hasTwoTones(strip layout.Rect) bool {
	changes := 0
	for row := strip.Row + 1; row < strip.Bottom(); row++ {
		if d.FillAt(row, strip.Col) != d.FillAt(row-1, strip.Col) {
			changes++
		}
	}
	isBlank := d.CountOf(strip, " ") == strip.Height
	return isBlank && strip.Height >= minFilledTrackHeight && (changes == 1 || changes == 2)
}

// findThumb finds a scroll bar that is drawn in the right side of a box.
func (d *detector) findThumb(box *layout.Pane) {
	side := layout.Rect{Row: box.Row + 1, Col: box.Right() - 1, Width: 1, Height: box.Height - 2}
	if d.CountOf(side, layout.Thumbs) > 0 {
		d.addTo(box, newNode(roleScrollbar, "", side))
		d.Erase(side)
	}
}

// findHorizontalScrollbars finds a track along a row with an arrow at each end.
func (d *detector) findHorizontalScrollbars() {
	for _, track := range d.runsOf(tracks + thumbs + " ") {
		hasArrows := d.At(track.Row, track.Col-1).In(leftArrows) && d.At(track.Row, track.Right()).In(rightArrows)
		if hasArrows && track.Width >= minRuleWidth {
			bar := track.Grown(0, 1)
			d.add(newNode(roleScrollbar, "", bar))
			d.Erase(bar)
		}
	}
}

// findFilledScrollbars finds a thumb that is only a fill. What tells it from a margin is the part of a block at its
// end, with which a program moves it by less than a row.
func (d *detector) findFilledScrollbars() {
	for _, end := range d.runsOf(partBlocks) {
		if end.Width > maxThumbWidth {
			continue
		}
		thumb := end
		for d.isFilledThumb(layout.RowRect(thumb.Row-1, end.Col, end.Right())) {
			thumb.Row--
			thumb.Height++
		}
		for d.isFilledThumb(layout.RowRect(thumb.Bottom(), end.Col, end.Right())) {
			thumb.Height++
		}
		// The thumb's other end may have been found first, which has erased this one.
		isNew := !d.At(end.Row, end.Col).Blank()
		if isNew && d.CountOf(thumb, " ") >= (minScrollbarHeight-1)*thumb.Width {
			d.add(newNode(roleScrollbar, "", thumb))
			d.Remove(thumb)
		}
	}
}

// isFilledThumb reports whether a short stretch of a row is such an end, or has a fill that stops on both sides.
func (d *detector) isFilledThumb(r layout.Rect) bool {
	if !d.Screen.Contains(r) {
		return false
	}
	own := d.FillAt(r.Row, r.Col)
	isApart := own != d.FillAt(r.Row, r.Col-1) && own != d.FillAt(r.Row, r.Right())
	return isApart && d.CountOf(r, " "+partBlocks) == r.Width
}
