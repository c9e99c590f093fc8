package layout

const (
	// patternChars are what programs fill an empty area with.
	patternChars    = "╱╲╳/\\·∙.+×⋅⣿⠿"
	minPatternWidth = 8
)

// erasePatterns blanks the areas that are hatched or dotted: runs of one character with the same above or below.
func (g *Grid) erasePatterns() {
	var patterns []Rect
	for row := range g.Rows {
		col := 0
		for col < g.Cols {
			char := g.At(row, col).Char
			run := RowRect(row, col, col+1)
			for run.Right() < g.Cols && g.At(row, run.Right()).Char == char {
				run.Width++
			}
			if g.isPattern(run) {
				patterns = append(patterns, run)
			}
			col = run.Right()
		}
	}
	for _, run := range patterns {
		g.Erase(run)
	}
}

func (g *Grid) isPattern(run Rect) bool {
	first := g.At(run.Row, run.Col)
	if run.Width < minPatternWidth || !first.In(patternChars) {
		return false
	}
	// The run itself is one of the three rows, and most of another must match it.
	return 2*g.CountOf(run.Grown(1, 0), string(first.Char)) > 3*run.Width
}
