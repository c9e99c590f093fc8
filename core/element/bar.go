package element

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/element/layout"
)

const (
	// minBarPercent is how much of a line a bar's fill must cover.
	minBarPercent = 60
	// barRows is how many rows at the top and at the bottom of the screen can be bars.
	barRows = 3
	// minKeyHints is how many keys a line must name to be a list of them.
	minKeyHints = 2
)

var (
	// breadcrumbs matches three or more short names, such as "Home › Drinks › Tea".
	breadcrumbs = regexp.MustCompile(`^[\pL\d~][\pL\d ._-]{0,24}(?: [›»❯▸>] [\pL\d][\pL\d ._-]{0,24}){2,}$`)
	// menuTitles matches three or more capitalised words, such as "File Edit View", after any mark or hint.
	menuTitles = regexp.MustCompile(`^(?:\S+ ){0,3}?(\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}[\pL-]*){2,})(?: |$)`)
	// usualMenus matches two titles that most menu bars have.
	usualMenus = regexp.MustCompile(`\b(?:File|Edit|View|Actions|Search)\b.*\b(?:Edit|View|Options|Tools|Help)\b`)
	// keyHint matches the name of a key, as in "^X", "<enter>", "[q]", "F1" or "q:", or what it most often does.
	keyHint = regexp.MustCompile(`(?i)\^\w|<[\w+-]+>|\[\S{1,5}\]|\(\S\)|\b\w[:)]|\b(?:ctrl|alt)[+-]|` +
		`[↑↓←→⏎]+|: \S+ \||\b(?:F\d+|enter|esc|tab|space|quit|help)\b`)
)

func (d *detector) findBreadcrumbs(l *layout.Line) {
	if !d.Interactive {
		return
	}
	if text := d.TextOf(l); breadcrumbs.MatchString(text) {
		take(l)
		d.add(newNode(roleNavigation, text, l.TextRect()))
	}
}

// findMenubar finds a row of one-word titles at the top: the usual ones, or any that stand apart on a filled strip.
func (d *detector) findMenubar(l *layout.Line) {
	if !d.Interactive || l.Row >= barRows {
		return
	}
	text := d.TextOf(l)
	match := menuTitles.FindStringSubmatch(text)
	if match == nil {
		return
	}
	titles := match[1]
	standApart := l.Row == 0 && titles == text && len(d.Phrases(l)) == len(strings.Fields(text))
	isStrip := d.TrailingFill(l) != d.FillAt(l.Row+1, l.To-1)
	isStripOfMenus := standApart && isStrip && !d.namesColumns(l)
	if usualMenus.MatchString(titles) || isStripOfMenus {
		take(l)
		d.add(newNode(roleMenubar, titles, l.WholeRect()))
	}
}

// namesColumns reports whether a line is the header of a table, which may be a filled strip of single words too.
func (d *detector) namesColumns(l *layout.Line) bool {
	first := d.firstRowUnder(l)
	isOverColumns := first.Free() && len(d.Phrases(first)) >= minPlainColumns && d.haveSameColumns(l, first)
	return isOverColumns || d.hasUsualColumns(l)
}

// findBar finds a filled strip along the top or the bottom of the screen.
func (d *detector) findBar(l *layout.Line) {
	isWide := 3*(l.To-l.From) > d.Cols
	if !d.Interactive || l.Pane.Box() != nil || !isWide {
		return
	}
	if !d.isFilledStrip(l) || d.hasPointer(l) || d.isAsking(l) {
		return
	}
	continuesTopBar := l.Row < barRows && d.isUnderBar(l)
	switch {
	case l.Row == 0 || continuesTopBar:
		if !d.isOutermostItem(l, down) {
			d.addStatus(l)
		}
	case l.Row >= d.Rows-barRows:
		if !d.isOutermostItem(l, up) {
			d.addStatus(l)
		}
	}
}

// addStatus adds a status bar. It includes the lines beside this one from which only a gutter separates it.
func (d *detector) addStatus(l *layout.Line) {
	bar := l.WholeRect()
	take(l)
	for _, col := range []int{l.From - 1, l.To} {
		if other := d.LineAt(l.Row, col); other.Free() && other.Pane == l.Pane {
			take(other)
			bar = bar.Union(other.WholeRect())
		}
	}
	d.bars[l.Row] = true
	d.add(newNode(roleStatus, d.TextIn(bar), bar))
}

// isUnderBar reports whether a line goes on with the fill of a bar in the row above.
func (d *detector) isUnderBar(l *layout.Line) bool {
	above := d.LineAt(l.Row-1, l.To-1)
	return above != nil && above.Taken && d.TrailingFill(above) == d.TrailingFill(l)
}

// isFilledStrip reports whether most of a line has a fill of its own.
func (d *detector) isFilledStrip(l *layout.Line) bool {
	filled := d.Count(l.WholeRect(), func(c layout.Cell) bool {
		return c.Fill() != layout.NoFill && c.Fill() != l.Pane.Fill
	})
	return filled*100 >= (l.To-l.From)*minBarPercent
}

// isOutermostItem recognises the first or last item of a list that reaches the screen's edge, whose highlight looks
// like a bar. Its neighbour is aligned with it, and no other item is highlighted.
func (d *detector) isOutermostItem(l *layout.Line, inward int) bool {
	next := d.Neighbour(l, inward)
	if !d.IsAligned(l, inward) || d.isHeading(next) || !d.haveSameColumns(l, next) || listsKeys(d.TextOf(l)) {
		return false
	}
	isCursorElsewhere := d.Cursor.Visible && !d.HasCursor(l.WholeRect())
	if isCursorElsewhere || !d.resembles(l, next) {
		return false
	}
	for other := next; other.Free(); other = d.Neighbour(other, inward) {
		if d.isHighlighted(other) {
			return false
		}
	}
	return true
}

// findPlainBar finds a line without a fill at the edge of a full screen. It says what the keys do, or stands alone in
// the last row.
func (d *detector) findPlainBar(l *layout.Line) {
	isAtEdge := l.Row == 0 || l.Row >= d.Rows-2
	if !d.FullScreen || !isAtEdge || l.Pane.Box() != nil || d.HasCursor(l.TextRect().Grown(0, 2)) {
		return
	}
	text := d.TextOf(l)
	standsAlone := l.Row == d.Rows-1 && d.Text(l.Row-1, 0, d.Cols) == "" && strings.Contains(text, " ")
	showsKeys := l.Row > 0 && d.hasStyledKeys(l)
	if listsKeys(text) || showsKeys || standsAlone {
		d.addStatus(l)
	}
}

// hasStyledKeys reports whether a line has several short words that each differ in style from the word after.
func (d *detector) hasStyledKeys(l *layout.Line) bool {
	const maxKeyWidth = 3
	keys, start := 0, l.Start
	for col := l.Start; col < l.End; col++ {
		if !d.At(l.Row, col).Blank() {
			continue
		}
		key, next := d.At(l.Row, col-1), d.At(l.Row, col+1)
		if !key.Blank() && col-start <= maxKeyWidth && unicode.IsLetter(next.Char) && key.Style != next.Style {
			keys++
		}
		start = col + 1
	}
	return keys > minKeyHints
}

func listsKeys(text string) bool { return len(keyHint.FindAllString(text, minKeyHints)) == minKeyHints }
