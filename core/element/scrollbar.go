package element

const (
	upArrows   = "▲↑^"
	downArrows = "▼↓v"
	tracks     = "░▒"
	thumbs     = "█▓■▮#"
	// minScrollbarHeight applies to a scroll bar without arrows.
	minScrollbarHeight = 3
)

// findScrollbars finds a track one column wide, with a thumb on it or an arrow at each end.
func (d *detector) findScrollbars() {
	for col := range d.cols {
		top := 0
		for top < d.rows {
			bottom := top
			for bottom < d.rows && d.couldBeScrollbar(bottom, col) {
				bottom++
			}
			if bottom > top {
				d.findScrollbar(Bounds{Row: top, Col: col, Width: 1, Height: bottom - top})
			}
			top = bottom + 1
		}
	}
}

// couldBeScrollbar reports whether a cell has a fill, a track or a thumb that the cells beside it lack.
func (d *detector) couldBeScrollbar(row, col int) bool {
	c := d.at(row, col)
	if c.blank() {
		return c.fill() != d.fillAt(row, col-1) && c.fill() != d.fillAt(row, col+1)
	}
	const parts = tracks + thumbs
	return c.in(parts) && !d.at(row, col-1).in(parts) && !d.at(row, col+1).in(parts)
}

// findScrollbar adds a strip of such cells if it is a scroll bar.
func (d *detector) findScrollbar(strip Bounds) {
	hasArrows := d.at(strip.Row-1, strip.Col).in(upArrows) && d.at(strip.bottom(), strip.Col).in(downArrows)
	hasThumbOnTrack := d.stripHas(strip, tracks) && d.stripHas(strip, thumbs)
	switch {
	case hasArrows:
		strip.Row--
		strip.Height += 2
	case !hasThumbOnTrack || strip.Height < minScrollbarHeight:
		return
	}
	d.add(newNode(roleScrollbar, "", strip))
	d.erase(strip)
}

// stripHas reports whether a strip of one column has any of chars.
func (d *detector) stripHas(strip Bounds, chars string) bool {
	for row := strip.Row; row < strip.bottom(); row++ {
		if d.at(row, strip.Col).in(chars) {
			return true
		}
	}
	return false
}
