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
func (lay *Layout) CutLines() {
	lay.markTreeGuides()
	lay.redrawFilledRules()
	lay.cut(nil)
	if gutters := lay.findGutters(); len(gutters) > 0 {
		lay.cut(gutters)
	}
}

// cut ends a line at each border, at each change of pane, and before each gutter, which is the index of a cell.
func (lay *Layout) cut(gutters map[int]bool) {
	lay.Lines = make([][]*Line, lay.Rows)
	for row := range lay.Rows {
		from := 0
		for col := 0; col <= lay.Cols; col++ {
			isBorder := col == lay.Cols || lay.isVerticalBorder(row, from, col)
			if !isBorder && lay.At(row, col).Pane == lay.At(row, from).Pane && !gutters[row*lay.Cols+col] {
				continue
			}
			if col > from {
				lay.Lines[row] = append(lay.Lines[row], lay.newLine(row, from, col))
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
func (lay *Layout) isVerticalBorder(row, from, col int) bool {
	c := lay.At(row, col)
	if c.Pane.Boxed && (col == c.Pane.Col || col == c.Pane.Right()-1) {
		return true
	}
	if c.Char == '|' {
		inTable := c.Pane.Ruled && lay.isASCII(c.Pane.Rect) && lay.At(c.Pane.Row+1, col).Char == '|'
		inRule := lay.FullScreen && lay.isInASCIIRule(row, col)
		return inTable || inRule
	}
	if c.Char < '─' || !c.In(Verticals) || c.isGuide {
		return false
	}
	return c.Pane.Ruled || lay.isInRule(row, col) || lay.Skip(row, from, col, " ") == col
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
func (lay *Layout) redrawFilledRules() {
	for col := minColumnWidth; col < lay.Cols-minColumnWidth; col++ {
		var own Fill
		height := 0
		for row := range lay.Rows {
			c := lay.At(row, col)
			if c.Blank() && lay.HasOwnFill(row, col) {
				own = c.Fill()
				height++
			}
		}
		if height < minASCIIRuleHeight || 2*height < lay.Rows || own == lay.Screen.Fill {
			continue
		}
		// The first and the last row are left whole, since they are often bars of the same fill.
		lay.update(Rect{Row: 1, Col: col, Width: 1, Height: lay.Rows - 2}, func(c *Cell) {
			if c.Blank() && c.Fill() == own && c.Pane == lay.Screen {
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

func (lay *Layout) newLine(row, from, to int) *Line {
	l := &Line{Pane: lay.At(row, from).Pane, Row: row, From: from, To: to}
	l.Start = lay.Skip(row, from, to, " ")
	l.End = lay.TrimEnd(row, l.Start, to, " ")
	if l.Start == from && lay.At(row, from).In(edgeBlocks) {
		l.Start = lay.Skip(row, from+1, l.End, " ")
	}
	blocksStart := lay.TrimEnd(row, l.Start, l.End, edgeBlocks)
	if l.End >= to-1 && lay.At(row, blocksStart-1).Blank() {
		l.End = lay.TrimEnd(row, l.Start, l.End, edgeBlocks+" ")
	}
	l.Taken = lay.isPartOfBox(l) || lay.isPartlyHidden(l)
	return l
}

// isPartOfBox reports whether a line is the top or the bottom of a box, or the header of a ruled table.
func (lay *Layout) isPartOfBox(l *Line) bool {
	// A box that is mostly hidden is not found, but its edges still end in corners.
	opens := lay.At(l.Row, l.Start).In(topLefts+bottomLefts) && !lay.isBranch(l.Row, l.Start)
	closes := lay.At(l.Row, l.End-1).In(topRights + bottomRights)
	if (opens || closes) && lay.CountOf(l.TextRect(), Horizontals) > 0 {
		return true
	}
	box := l.Pane
	isEdge := l.Row == box.Row || l.Row == box.Bottom()-1
	isHeader := box.Ruled && l.Row == box.Row+1
	return box.Boxed && (isEdge || isHeader)
}

// isPartlyHidden reports whether a line's text runs under an overlay, so that its label would be cut short.
func (lay *Layout) isPartlyHidden(l *Line) bool {
	isOverlay := func(col int) bool {
		pane := lay.At(l.Row, col).Pane
		return pane != nil && pane.Overlay && !pane.Contains(l.WholeRect())
	}
	next := lay.At(l.Row, l.To).Pane
	runsIntoBox := next != nil && next.Boxed && next.Parent == l.Pane && IsWordChar(lay.At(l.Row, l.To-1).Char)
	// Textual leaves no gap between a label and the frame of its field.
	isLabel := runsIntoBox && next.Bevelled && next.Inside().Height == 1
	isEndHidden := l.End >= l.To-1 && isOverlay(l.To)
	isStartHidden := l.Start == l.From && isOverlay(l.From-1)
	return runsIntoBox && !isLabel || isEndHidden || isStartHidden
}
