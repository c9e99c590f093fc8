package render

import (
	"math"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// This file draws Unicode's Box Drawing block. A character of it is up to four arms, each of which runs from an
// edge of the cell to its centre.

// centreX and centreY are the pixel that a light line runs through.
const (
	centreX = cellWidth/2 - 1
	centreY = cellHeight/2 - 1
)

// direction is the edge that an arm comes from.
type direction int

const (
	up direction = iota
	right
	down
	left
)

var directions = [...]direction{up, right, down, left}

// weight is the kind of line that an arm is drawn with.
type weight byte

const (
	absent weight = iota
	light
	heavy
	double
)

func (w weight) isThick() bool { return w == heavy || w == double }

// boxArms has four digits for each character from U+2500: the weights of its arms up, right, down and left.
const boxArms = "" +
	"0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220 " + // ─━│┃┄┅┆┇┈┉┊┋┌┍┎┏
	"0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120 " + // ┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟
	"2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212 " + // ┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯
	"0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212 " + // ┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿
	"2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020 " + // ╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏
	"0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130 " + // ═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟
	"3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001 " + // ╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯
	"1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010 " // ╰╱╲╳╴╵╶╷╸╹╺╻╼╽╾╿

// arms has the weight of the arm in each direction.
type arms [4]weight

func armsOf(char rune) arms {
	const entryLength = len("0101 ")
	entry := boxArms[int(char-'─')*entryLength:]
	var weights arms
	for _, d := range directions {
		weights[d] = weight(entry[d] - '0')
	}
	return weights
}

// across returns the two arms at right angles to a direction.
func (a arms) across(d direction) (weight, weight) { return a[(d+1)%4], a[(d+3)%4] }

func (a arms) opposite(d direction) weight { return a[(d+2)%4] }

// straightLines draws a double arm as a heavy one and then hollows it out, which makes every junction right.
func (p pen) straightLines(char rune) {
	a := armsOf(char)
	for _, d := range directions {
		if a[d].isThick() {
			p.thickArm(a, d)
		}
	}
	for _, d := range directions {
		if a[d] == double {
			p.arm(d, 0, 0, p.bg)
		}
	}
	for _, d := range directions {
		if a[d] == light {
			p.lightArm(a, d)
		}
	}
	p.cutDashes(char)
}

// thickArm runs one pixel past the centre where it meets another thick arm, to fill the corner between them.
func (p pen) thickArm(a arms, d direction) {
	gap := 0.0
	if one, other := a.across(d); one.isThick() || other.isThick() {
		gap = -1
	}
	p.arm(d, 1, gap, p.fg)
}

// lightArm stops at the nearer stroke of a double line that it does not cross, as in ╤.
func (p pen) lightArm(a arms, d direction) {
	one, other := a.across(d)
	meetsDouble := one == double && other == double
	gap := 0.0
	if meetsDouble && a.opposite(d) != light {
		gap = 1
	}
	p.arm(d, 0, gap, p.fg)
}

// arm draws from an edge to the centre pixel, less gap pixels. It is spread pixels wider on each side than a
// light line.
func (p pen) arm(d direction, spread, gap float64, color screen.Color) {
	thickness := 1 + 2*spread
	switch d {
	case up:
		p.rect(centreX-spread, 0, thickness, centreY+1-gap, color)
	case right:
		p.rect(centreX+gap, centreY-spread, cellWidth-centreX-gap, thickness, color)
	case down:
		p.rect(centreX-spread, centreY+gap, thickness, cellHeight-centreY-gap, color)
	case left:
		p.rect(0, centreY-spread, centreX+1-gap, thickness, color)
	}
}

// dashCount returns how many dashes a character has, or 0 for a solid line.
func dashCount(char rune) float64 {
	switch {
	case strings.ContainsRune("╌╍╎╏", char):
		return 2
	case strings.ContainsRune("┄┅┆┇", char):
		return 3
	case strings.ContainsRune("┈┉┊┋", char):
		return 4
	}
	return 0
}

// cutDashes paints a gap over the end of each dash.
func (p pen) cutDashes(char rune) {
	const thickness = 3 // This covers a heavy line.
	count := dashCount(char)
	horizontal := armsOf(char)[up] == absent
	for dash := 1.0; dash <= count; dash++ {
		if horizontal {
			end := math.Round(dash * cellWidth / count)
			p.rect(end-1, centreY-1, 1, thickness, p.bg)
		} else {
			end := math.Round(dash * cellHeight / count)
			p.rect(centreX-1, end-2, thickness, 2, p.bg)
		}
	}
}

// roundedCorner draws a quarter of a ring that is one pixel thick, and joins its ends to the edges.
func (p pen) roundedCorner(char rune) {
	const (
		radius = centreX + 0.5
		outer  = radius + 0.5
		inner  = radius - 0.5
		steps  = 6
	)
	a := armsOf(char)
	// The ring's centre lies on the side of the two arms.
	signX, signY := 1.0, 1.0
	if a[left] == light {
		signX = -1
	}
	if a[up] == light {
		signY = -1
	}
	centre := pt(centreX+0.5+signX*radius, centreY+0.5+signY*radius)

	// The outline runs along the outer edge, and back along the inner one.
	outline := make([]point, 2*(steps+1))
	for step := range steps + 1 {
		sin, cos := math.Sincos(math.Pi / 2 * float64(step) / steps)
		outline[step] = pt(centre.x-signX*outer*cos, centre.y-signY*outer*sin)
		outline[len(outline)-1-step] = pt(centre.x-signX*inner*cos, centre.y-signY*inner*sin)
	}
	p.polygon(outline...)
	for _, d := range directions {
		if a[d] == light {
			p.arm(d, 0, outer, p.fg)
		}
	}
}

// diagonals draws ╱, ╲ or ╳.
func (p pen) diagonals(char rune) {
	const half = 0.6 // This is half of a stroke's width along the top edge.
	if char == '╱' || char == '╳' {
		p.polygon(pt(cellWidth-half, 0), pt(cellWidth+half, 0), pt(half, cellHeight), pt(-half, cellHeight))
	}
	if char == '╲' || char == '╳' {
		p.polygon(pt(-half, 0), pt(half, 0), pt(cellWidth+half, cellHeight), pt(cellWidth-half, cellHeight))
	}
}
