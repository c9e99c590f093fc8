package layout

const (
	// minRuleHeight tells a vertical rule from a bar between the labels of one row.
	minRuleHeight = 3
	// minASCIIRuleHeight is greater, since "|" also parts the fields of an item.
	minASCIIRuleHeight = 12
	// maxBranchLength is how far a tree's branch runs before its item.
	maxBranchLength = 3
	// edgeBlocks are the ends of scroll bars and the thin borders at the edge of a pane.
	edgeBlocks = "▁▂▃▄▅▆▇▏▎"
	// TreeGuides are the characters that join the items of a tree.
	TreeGuides = Verticals + Horizontals + leftTees + bottomLefts + topTees
)

// CutLines cuts every row into lines. It comes after whatever erases cells.
func (y *Layout) CutLines() {
	y.markTreeGuides()
	y.redrawFilledRules()
	y.cut(nil)
	if gutters := y.findGutters(); len(gutters) > 0 {
		y.cut(gutters)
	}
}

// cut ends a line at each border, at each change of pane, and before each gutter, which is the index of a cell.
func (y *Layout) cut(gutters map[int]bool) {
	y.Lines = make([][]*Line, y.Rows)
	for row := range y.Rows {
		from := 0
		for col := 0; col <= y.Cols; col++ {
			isBorder := col == y.Cols || y.isVerticalBorder(row, from, col)
			if !isBorder && y.At(row, col).Pane == y.At(row, from).Pane && !gutters[row*y.Cols+col] {
				continue
			}
			if col > from {
				y.Lines[row] = append(y.Lines[row], y.newLine(row, from, col))
			}
			from = col
			if isBorder {
				from++
			}
		}
	}
}

// isVerticalBorder reports whether a cell is in the side of a box, in a vertical rule, or in a bar that opens the
// line which began in the column from.
func (y *Layout) isVerticalBorder(row, from, col int) bool {
	c := y.At(row, col)
	if c.Pane.Boxed && (col == c.Pane.Col || col == c.Pane.Right()-1) {
		return true
	}
	if c.Char == '|' {
		inTable := c.Pane.Ruled && y.isASCII(c.Pane.Rect) && y.At(c.Pane.Row+1, col).Char == '|'
		return inTable || y.FullScreen && y.isInASCIIRule(row, col)
	}
	if c.Char < '─' || !c.In(Verticals) || c.isGuide {
		return false
	}
	return c.Pane.Ruled || y.isInRule(row, col) || y.Skip(row, from, col, " ") == col
}

func (g *Grid) isInRule(row, col int) bool { return g.runsFor(row, col, minRuleHeight, borderChars) }

// isInASCIIRule tells a rule from the meters that are also drawn with "|", and are more than one column wide.
func (g *Grid) isInASCIIRule(row, col int) bool {
	return g.CountOf(RowRect(row, col-1, col+2), "|") == 1 && g.runsFor(row, col, minASCIIRuleHeight, "|")
}

// runsFor reports whether a cell is in a vertical run of chars that has some height.
func (g *Grid) runsFor(row, col, wanted int, chars string) bool {
	height := 1
	for _, step := range []int{-1, 1} {
		for next := row + step; height < wanted && g.At(next, col).In(chars); next += step {
			height++
		}
	}
	return height >= wanted
}

// redrawFilledRules reads a blank column with a fill of its own, down most of the screen, as a vertical rule.
func (y *Layout) redrawFilledRules() {
	for col := minColumnWidth; col < y.Cols-minColumnWidth; col++ {
		var own Fill
		height := 0
		for row := range y.Rows {
			c := y.At(row, col)
			if c.Blank() && c.Fill() != y.FillAt(row, col-1) && c.Fill() != y.FillAt(row, col+1) {
				own = c.Fill()
				height++
			}
		}
		if height < minASCIIRuleHeight || 2*height < y.Rows || own == y.Screen.Fill {
			continue
		}
		// The first and the last row are left whole, since they are often bars of the same fill.
		y.update(Rect{Row: 1, Col: col, Width: 1, Height: y.Rows - 2}, func(c *Cell) {
			if c.Blank() && c.Fill() == own && c.Pane == y.Screen {
				c.Char = '│'
			}
		})
	}
}

// markTreeGuides marks the vertical lines that lead down to the branch of a tree, since they divide nothing.
func (g *Grid) markTreeGuides() {
	for index, c := range g.cells {
		row, col := index/g.Cols, index%g.Cols
		if c.Char < '─' || !c.In(leftTees+bottomLefts) || !g.isBranch(row, col) {
			continue
		}
		for row--; g.At(row, col).In(Verticals); row-- {
			g.cells[row*g.Cols+col].isGuide = true
		}
	}
}

func (g *Grid) isBranch(row, col int) bool {
	end := g.Skip(row, col+1, g.Cols, Horizontals)
	item := g.At(row, g.Skip(row, end, end+1, " "))
	length := end - col - 1
	return length > 0 && length <= maxBranchLength && !item.In(" "+borderChars)
}

func (y *Layout) newLine(row, from, to int) *Line {
	l := &Line{Pane: y.At(row, from).Pane, Row: row, From: from, To: to}
	l.Start = y.Skip(row, from, to, " ")
	l.End = y.TrimEnd(row, l.Start, to, " ")
	if l.Start == from && y.At(row, from).In(edgeBlocks) {
		l.Start = y.Skip(row, from+1, l.End, " ")
	}
	if l.End >= to-1 && y.At(row, y.TrimEnd(row, l.Start, l.End, edgeBlocks)-1).Blank() {
		l.End = y.TrimEnd(row, l.Start, l.End, edgeBlocks+" ")
	}
	l.Taken = y.isPartOfBox(l) || y.isPartlyHidden(l)
	return l
}

// isPartOfBox reports whether a line is the top or the bottom of a box, or the header of a ruled table.
func (y *Layout) isPartOfBox(l *Line) bool {
	// A box that is mostly hidden is not found, but its edges still end in corners.
	opens := y.At(l.Row, l.Start).In(topLefts+bottomLefts) && !y.isBranch(l.Row, l.Start)
	closes := y.At(l.Row, l.End-1).In(topRights + bottomRights)
	if (opens || closes) && y.CountOf(l.TextRect(), Horizontals) > 0 {
		return true
	}
	box := l.Pane
	isEdge := l.Row == box.Row || l.Row == box.Bottom()-1
	isHeader := box.Ruled && l.Row == box.Row+1
	return box.Boxed && (isEdge || isHeader)
}

// isPartlyHidden reports whether a line's text runs under an overlay, so that its label would be cut short.
func (y *Layout) isPartlyHidden(l *Line) bool {
	isOverlay := func(col int) bool {
		pane := y.At(l.Row, col).Pane
		return pane != nil && pane.Overlay && !pane.Contains(l.WholeRect())
	}
	next := y.At(l.Row, l.To).Pane
	runsIntoBox := next != nil && next.Boxed && next.Parent == l.Pane && IsWordChar(y.At(l.Row, l.To-1).Char)
	isEndHidden := l.End >= l.To-1 && isOverlay(l.To)
	isStartHidden := l.Start == l.From && isOverlay(l.From-1)
	return runsIntoBox || isEndHidden || isStartHidden
}
