package layout

import (
	"cmp"
	"slices"
)

// none is the row or the column of something that was not found.
const none = -1

// Pane is a part of the screen with content of its own: a box, a filled patch, or the screen itself.
type Pane struct {
	// Rect includes the border.
	Rect
	// Parent is the pane that holds this one. It is nil for the screen.
	Parent *Pane
	// Fill is the pane's background.
	Fill Fill
	// Title is the first words in a box's top border, and TitleRect is where they are.
	Title     string
	TitleRect Rect
	// Boxed says that the pane has a border, and Bevelled that this is Textual's border of an input.
	Boxed, Bevelled bool
	// Ruled says that the box is ruled into the columns of a table.
	Ruled bool
	// Overlay says that the pane hides a part of something else.
	Overlay bool
}

// Box returns the innermost box that is the pane or holds it, or nil.
func (p *Pane) Box() *Pane {
	for p != nil && !p.Boxed {
		p = p.Parent
	}
	return p
}

// sortBackToFront finds out which panes are overlays. It puts small panes after large ones, and overlays after the
// rest.
func (lay *Layout) sortBackToFront(panes []*Pane) {
	slices.SortStableFunc(panes, func(a, b *Pane) int { return cmp.Compare(b.Area(), a.Area()) })
	// A pane's layer is the number of overlays that it is or lies in.
	layers := map[*Pane]int{}
	for index, pane := range panes {
		isUnder := func(other *Pane) bool { return lay.liesOver(pane, other) }
		pane.Overlay = lay.cutsText(pane) || slices.ContainsFunc(panes, isUnder)
		for _, outer := range panes[:index+1] {
			if outer.Overlay && outer.Contains(pane.Rect) {
				layers[pane]++
			}
		}
	}
	slices.SortStableFunc(panes, func(a, b *Pane) int { return cmp.Compare(layers[a], layers[b]) })
}

// stackPanes gives each pane its parent, and each cell to the pane that shows there.
func (lay *Layout) stackPanes() {
	for _, pane := range lay.Panes {
		pane.Parent = lay.At(pane.Row, pane.Col).Pane
		for !pane.Parent.Contains(pane.Rect) {
			pane.Parent = pane.Parent.Parent
		}
		lay.paint(pane)
	}
}

// readFillsAndTitles goes by the cells that each pane shows.
func (lay *Layout) readFillsAndTitles() {
	// Boxes may leave only the bars of the screen, whose fill is not its background.
	body := lay.Screen.Grown(-1, 0)
	isBare := func(c Cell) bool { return c.Pane == lay.Screen }
	if 5*lay.Count(body, isBare) > body.Area() {
		lay.Screen.Fill = lay.CommonestFill(body, isBare)
	}
	for _, pane := range lay.Panes {
		pane.Fill = lay.CommonestFill(pane.Rect, func(c Cell) bool { return c.Pane == pane })
		if pane.Boxed {
			lay.readTitle(pane)
		}
	}
}

func (lay *Layout) paint(pane *Pane) { lay.update(pane.Rect, func(c *Cell) { c.Pane = pane }) }

// liesOver reports whether a pane hides a part of a box's border, and not the other way round.
func (g *Grid) liesOver(pane, box *Pane) bool {
	if !box.Boxed || pane.Contains(box.Rect) || !g.hides(pane.Rect, box) {
		return false
	}
	return !pane.Boxed || !g.hides(box.Rect, pane)
}

// hides reports whether a box's border is missing where it would run through a rectangle.
func (g *Grid) hides(cover Rect, box *Pane) bool {
	cover = cover.Inside()
	if !cover.overlaps(box.Rect) || box.Inside().Contains(cover) {
		return false
	}
	crossing, shown := 0, 0
	for _, edge := range []Rect{
		box.row(box.Row), box.row(box.Bottom() - 1), box.column(box.Col), box.column(box.Right() - 1),
	} {
		part := edge.intersection(cover)
		crossing += part.Area()
		shown += g.CountOf(part, borderChars+"-|")
	}
	return 2*shown < crossing
}

// cutsText reports whether words or rules run straight into the left side of a pane in more than one row.
func (g *Grid) cutsText(pane *Pane) bool {
	cut := 0
	for row := pane.Row; row < pane.Bottom(); row++ {
		before := g.At(row, pane.Col-1)
		isSide := !pane.Boxed || g.At(row, pane.Col).In(Verticals)
		if isSide && (IsWordChar(before.Char) || before.In(Horizontals)) {
			cut++
		}
	}
	return cut > 1
}
