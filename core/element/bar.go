package element

import "regexp"

const (
	// minBarPercent is how much of the screen's width a bar's fill must cover.
	minBarPercent = 60
	// bottomBarRows is how many rows at the bottom of the screen can be bars.
	bottomBarRows = 2
	minMenuTitles = 3
)

var (
	// breadcrumbs matches three or more short names, such as "Home › Drinks › Tea".
	breadcrumbs = regexp.MustCompile(`^[\pL\d~][\pL\d ._-]{0,24}(?: [›»❯▸>] [\pL\d][\pL\d ._-]{0,24}){2,}$`)
	// menuTitles matches three or more capitalised words, such as "File Edit View".
	menuTitles = regexp.MustCompile(`^\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){2,}$`)
)

func (d *detector) findBreadcrumbs(l *line) {
	if !d.interactive {
		return
	}
	if text := d.textOf(l); breadcrumbs.MatchString(text) {
		l.taken = true
		d.add(newNode(roleNavigation, text, l.textBounds()))
	}
}

// findBar finds a filled strip along the top or the bottom of the screen.
func (d *detector) findBar(l *line) {
	atEdge := l.row == 0 || l.row >= d.rows-bottomBarRows
	if !d.interactive || !atEdge {
		return
	}
	inward := up
	if l.row == 0 {
		inward = down
	}
	if !d.isFilledStrip(l, inward) || d.isOutermostItem(l, inward) || d.hasPointer(l) {
		return
	}
	role := roleStatus
	if d.isMenubar(l) {
		role = roleMenubar
	}
	l.taken = true
	d.add(newNode(role, d.textOf(l), l.wholeBounds()))
}

// isFilledStrip reports whether a line has a fill across most of the screen, which the next row inward lacks.
func (d *detector) isFilledStrip(l *line, inward int) bool {
	filled := 0
	for col := l.from; col < l.to; col++ {
		own := d.fillAt(l.row, col)
		if own != noFill && own != d.fillAt(l.row+inward, col) {
			filled++
		}
	}
	return filled*100 >= d.cols*minBarPercent
}

// isOutermostItem recognises the first or last item of a list that fills the screen, whose highlight looks like a bar.
func (d *detector) isOutermostItem(l *line, inward int) bool {
	if d.cursor.Visible || len(d.phrases(l)) != 1 {
		return false
	}
	return d.isAligned(l, inward) && !d.isHeading(d.neighbour(l, inward))
}

// isMenubar reports whether a line is a filled top row of one-word titles that stand apart.
func (d *detector) isMenubar(l *line) bool {
	filled := d.trailingFill(l) != d.fillAt(l.row+1, l.to-1)
	if l.row != 0 || !filled {
		return false
	}
	return menuTitles.MatchString(d.textOf(l)) && len(d.phrases(l)) >= minMenuTitles
}
