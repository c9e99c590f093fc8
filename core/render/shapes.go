package render

import "math"

// The solid arrows of Powerline fonts, which are in the private use area.
const (
	powerlineRight = '\ue0b0'
	powerlineLeft  = '\ue0b2'
)

// shapeOf returns the function that draws a character as a shape, or nil if the character is left to a font.
// Lines, blocks and braille are shapes because a font's glyphs do not fill a cell exactly, and so would not join.
func shapeOf(char rune) func(pen, rune) {
	switch {
	case char >= '╭' && char <= '╰':
		return pen.roundedCorner
	case char >= '╱' && char <= '╳':
		return pen.diagonals
	case char >= '─' && char <= '╿':
		return pen.straightLines
	case char == '⎿':
		return pen.baselineCorner
	case char >= '▀' && char <= '▕':
		return pen.block
	case char >= '▖' && char <= '▟':
		return pen.quadrants
	case char >= blankBraille && char <= '⣿':
		return pen.braille
	case char == powerlineRight, char == powerlineLeft:
		return pen.powerlineArrow
	}
	return nil
}

// baselineCorner draws ⎿, which DejaVu lacks.
func (p pen) baselineCorner(rune) {
	p.rect(centreX, 0, 1, baseline, p.fg)
	p.rect(centreX, baseline, cellWidth-centreX, 1, p.fg)
}

func (p pen) powerlineArrow(char rune) {
	base, tip := 0.0, float64(cellWidth)
	if char == powerlineLeft {
		base, tip = tip, base
	}
	p.polygon(pt(base, 0), pt(tip, cellHeight/2), pt(base, cellHeight))
}

// block draws the Block Elements that are one rectangle. Unicode has each series of them in order of size.
func (p pen) block(char rune) {
	switch {
	case char == '▀':
		p.rect(0, 0, cellWidth, cellHeight/2, p.fg)
	case char >= '▁' && char <= '█':
		height := eighths(cellHeight, char-'▁'+1)
		p.rect(0, cellHeight-height, cellWidth, height, p.fg)
	case char >= '▉' && char <= '▏':
		p.rect(0, 0, eighths(cellWidth, '▏'-char+1), cellHeight, p.fg)
	case char == '▐':
		p.rect(cellWidth/2, 0, cellWidth/2, cellHeight, p.fg)
	case char >= '░' && char <= '▓':
		quarters := float64(char - '░' + 1)
		p.rect(0, 0, cellWidth, cellHeight, blend(p.bg, p.fg, quarters/4))
	case char == '▔':
		p.rect(0, 0, cellWidth, eighths(cellHeight, 1), p.fg)
	case char == '▕':
		p.rect(cellWidth-1, 0, 1, cellHeight, p.fg)
	}
}

// eighths returns so many eighths of a length, in whole pixels.
func eighths(length float64, count rune) float64 { return math.Round(length * float64(count) / 8) }

// The quarters of a cell, as bits in reading order.
const (
	upperLeft = 1 << iota
	upperRight
	lowerLeft
	lowerRight
)

var filledQuadrants = map[rune]int{
	'▖': lowerLeft,
	'▗': lowerRight,
	'▘': upperLeft,
	'▙': upperLeft | lowerLeft | lowerRight,
	'▚': upperLeft | lowerRight,
	'▛': upperLeft | upperRight | lowerLeft,
	'▜': upperLeft | upperRight | lowerRight,
	'▝': upperRight,
	'▞': upperRight | lowerLeft,
	'▟': upperRight | lowerLeft | lowerRight,
}

func (p pen) quadrants(char rune) {
	const width, height = cellWidth / 2, cellHeight / 2
	filled := filledQuadrants[char]
	for bit, corner := range []point{pt(0, 0), pt(width, 0), pt(0, height), pt(width, height)} {
		if filled&(1<<bit) != 0 {
			p.rect(corner.x, corner.y, width, height, p.fg)
		}
	}
}

// blankBraille is the first braille pattern. A pattern's distance from it has one bit for each dot.
const blankBraille = '\u2800'

// brailleDots has the column and the row of the dot for each of those bits.
var brailleDots = []point{pt(0, 0), pt(0, 1), pt(0, 2), pt(1, 0), pt(1, 1), pt(1, 2), pt(0, 3), pt(1, 3)}

func (p pen) braille(char rune) {
	const inset, dotSize = 1, 3
	raised := char - blankBraille
	for bit, dot := range brailleDots {
		if raised&(1<<bit) != 0 {
			p.rect(inset+dot.x*cellWidth/2, inset+dot.y*cellHeight/4, dotSize, dotSize, p.fg)
		}
	}
}
