package layout

// The characters that borders and rules are drawn with.
const (
	topLefts     = "┌╭╔┏╒╓┍┎"
	topRights    = "┐╮╗┓╕╖┑┒"
	bottomLefts  = "└╰╚┗╘╙┕┖"
	bottomRights = "┘╯╝┛╛╜┙┚"
	corners      = topLefts + topRights + bottomLefts + bottomRights
	leftTees     = "├┣╠╟╞┡┢┝┠"
	rightTees    = "┤┫╣╢╡┩┪┥┨"
	topTees      = "┬┳╦╤╥┯"
	bottomTees   = "┴┻╩╧╨┷"
	crosses      = "┼╋╬╪╫╇╈┿"

	Verticals   = "│┃║╎┆┊╏┇┋"
	Horizontals = "─━═╌┄┈╍┅┉"
	// RuleChars are those that a horizontal rule can have.
	RuleChars = Horizontals + leftTees + rightTees + topTees + bottomTees + crosses
	// Thumbs are what a scroll bar draws in the side of a box.
	Thumbs = "▐▌█▓■▮"

	sideChars   = Verticals + leftTees + rightTees + crosses + Thumbs + "░▒▲▼↑↓"
	borderChars = sideChars + RuleChars + corners
)

const (
	// maxCornerGap is how far from an ASCII corner the first dash may be. Some programs put buttons in between.
	maxCornerGap = 6
	// minBlockEdge tells the edge of a box from a stroke of a large letter.
	minBlockEdge = 6
)

// joints gives the shape of a "+" by the arms that it has: up, down, left and right.
var joints = map[[4]bool]rune{
	{false, true, false, true}: '┌', {false, true, true, false}: '┐',
	{true, false, false, true}: '└', {true, false, true, false}: '┘',
	{true, true, false, true}: '├', {true, true, true, false}: '┤',
	{false, true, true, true}: '┬', {true, false, true, true}: '┴',
	{true, true, true, true}: '┼',
}

// redrawASCIIBorders reads each "+" that joins "-" to "|", and the lines from it, as line-drawing characters.
func (g *Grid) redrawASCIIBorders() {
	for index, c := range g.cells {
		if c.Char != '+' {
			continue
		}
		row, col := index/g.Cols, index%g.Cols
		above, below := g.At(row-1, col).In("|│"), g.At(row+1, col).In("|│")
		shape, ok := joints[[4]bool{above, below, g.hasDashes(row, col, -1), g.hasDashes(row, col, 1)}]
		if !ok {
			continue
		}
		g.setChar(row, col, shape)
		for _, step := range []int{-1, 1} {
			g.redrawColumn(row, col, step, "|")
			g.redrawRow(row, col, step, "-=")
		}
	}
}

// hasDashes reports whether an ASCII edge leaves a cell to the left (-1) or to the right (1).
func (g *Grid) hasDashes(row, col, step int) bool {
	if g.At(row, col+step).In(" |+│" + corners) {
		return false
	}
	for distance := 1; distance <= maxCornerGap; distance++ {
		if g.At(row, col+step*distance).In("-=─") {
			return true
		}
	}
	return false
}

// redrawColumn turns the run of chars above (-1) or below (1) a cell into a vertical line.
func (g *Grid) redrawColumn(row, col, step int, chars string) {
	for row += step; g.At(row, col).In(chars); row += step {
		g.setChar(row, col, '│')
	}
}

// redrawRow turns the run of chars left (-1) or right (1) of a cell into a horizontal line.
func (g *Grid) redrawRow(row, col, step int, chars string) {
	for col += step; g.At(row, col).In(chars); col += step {
		g.setChar(row, col, '─')
	}
}

// blockCorner is a corner of a border that is made of block characters, as Textual and Lip Gloss draw some.
type blockCorner struct {
	// The edge runs from the corner in the direction across, and the side in the direction along.
	edge, side    string
	across, along int
	shape         rune
}

var blockCorners = map[rune][]blockCorner{
	'▊': {{"▔█", "▊", 1, 1, '┌'}, {"▁", "▊", 1, -1, '└'}},
	'▎': {{"▔█", "▎", -1, 1, '┐'}, {"▁", "▎", -1, -1, '┘'}},
	'█': {{"▀", "█", 1, 1, '┌'}, {"▀", "█", -1, 1, '┐'}, {"▄", "█", 1, -1, '└'}, {"▄", "█", -1, -1, '┘'}},
	'▛': {{"▀", "▌", 1, 1, '┌'}}, '▜': {{"▀", "▐", -1, 1, '┐'}},
	'▙': {{"▄", "▌", 1, -1, '└'}}, '▟': {{"▄", "▐", -1, -1, '┘'}},
	'▗': {{"▄", "▐", 1, 1, '┌'}}, '▖': {{"▄", "▌", -1, 1, '┐'}},
	'▝': {{"▀", "▐", 1, -1, '└'}}, '▘': {{"▀", "▌", -1, -1, '┘'}},
}

// redrawBlockBorders reads borders of block characters as line-drawing characters. The corners go first, because
// they are the same characters as the sides.
func (g *Grid) redrawBlockBorders() {
	found := map[int]blockCorner{}
	for index, c := range g.cells {
		if c.Char < '▀' {
			continue
		}
		for _, corner := range blockCorners[c.Char] {
			if g.isBlockCorner(index/g.Cols, index%g.Cols, corner) {
				found[index] = corner
			}
		}
	}
	for index, corner := range found {
		g.cells[index].Char = corner.shape
	}
	for index, corner := range found {
		g.redrawColumn(index/g.Cols, index%g.Cols, corner.along, corner.side)
		g.redrawRow(index/g.Cols, index%g.Cols, corner.across, corner.edge)
	}
}

func (g *Grid) isBlockCorner(row, col int, corner blockCorner) bool {
	if !g.At(row, col+corner.across).In(corner.edge) || !g.At(row+corner.along, col).In(corner.side) {
		return false
	}
	// A title may interrupt the edge, so its characters are counted over the whole row.
	return g.CountOf(RowRect(row, 0, g.Cols), corner.edge) >= minBlockEdge
}
