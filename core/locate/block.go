package locate

import "github.com/tuiharness/tuiharness/core/screen"

// block is the characters in a rectangle.
type block struct {
	bounds screen.Region
	rows   []passage
}

func readBlock(frame *screen.Frame, bounds screen.Region) block {
	read := block{bounds: bounds}
	for row := bounds.Row; row < min(bounds.Row+bounds.Height, len(frame.Rows)); row++ {
		read.rows = append(read.rows, readRow(frame, row, bounds.Contains))
	}
	return read
}

// readings returns the ways to read the block. A program breaks a message to fit its box, and the screen does not
// say whether a row has ended at a line break, at a space or inside a word.
func (b block) readings() []passage {
	var lines, asDrawn passage
	for _, row := range b.rows {
		asDrawn = asDrawn.followedBy("\n", row)
		if content := b.content(row); len(content) > 0 {
			lines = lines.followedBy("\n", content)
		}
	}
	return []passage{lines, b.flowing(spaceAtEachBreak), b.flowing(noSpaceAfterFullRow), asDrawn}
}

// content returns a row without its borders, which may be drawn in ASCII.
func (b block) content(row passage) passage {
	hasBars := len(row) >= 2 && row[0].text == "|" && row[len(row)-1].text == "|"
	if hasBars && b.bounds.Height > 1 {
		row = row[1 : len(row)-1]
	}
	return row.trimmed()
}

// joining returns what stands between two rows of a block, given the columns that the first has left free and the
// width of the next one's first word.
type joining func(freeCols, nextWordCols int) string

// maxMargin is the most columns between a full row's text and the edge of its block: a border and some padding.
const maxMargin = 3

func spaceAtEachBreak(int, int) string { return " " }

// spaceWhereWrapped keeps the line break where the next word would have fitted, as between the items of a list.
func spaceWhereWrapped(freeCols, nextWordCols int) string {
	if nextWordCols < freeCols-maxMargin {
		return "\n"
	}
	return " "
}

// noSpaceAfterFullRow is for a word that was broken at the edge.
func noSpaceAfterFullRow(freeCols, nextWordCols int) string {
	if freeCols <= maxMargin {
		return ""
	}
	return spaceWhereWrapped(freeCols, nextWordCols)
}

// flowing returns the block's words, with single spaces between those of a row.
func (b block) flowing(join joining) passage {
	var flow passage
	for _, row := range b.rows {
		for index, word := range b.content(row).words() {
			separator := " "
			if index == 0 && len(flow) > 0 {
				freeCols := b.bounds.Col + b.bounds.Width - flow[len(flow)-1].end.Col
				wordCols := word[len(word)-1].end.Col - word[0].start.Col
				separator = join(freeCols, wordCols)
			}
			flow = flow.followedBy(separator, word)
		}
	}
	return flow
}

// textOnOneLine returns the words in a rectangle, one space apart and without borders.
func textOnOneLine(frame *screen.Frame, bounds screen.Region) string {
	return readBlock(frame, bounds).flowing(spaceAtEachBreak).String()
}
