package element

import (
	"slices"
	"strings"
)

// The characters that boxes are drawn with.
const (
	topLefts     = "┌╭╔┏╒╓┍┎"
	topRights    = "┐╮╗┓╕╖┑┒"
	bottomLefts  = "└╰╚┗╘╙┕┖"
	bottomRights = "┘╯╝┛╛╜┙┚"
	verticals    = "│┃║╎┆┊"
	horizontals  = "─━═╌┄┈"
	leftTees     = "├┣╠╟╞┡┢┝┠"
	rightTees    = "┤┫╣╢╡┩┪┥┨"
	otherTees    = "┬┳╦╤╥┯┴┻╩╧╨┷┼╋╬╪╫╇╈┿"

	// ruleChars are those that a horizontal rule can have.
	ruleChars = horizontals + leftTees + rightTees + otherTees
)

// maxBoxLayers bounds how many times over the boxes may cover the screen, and so the work on them.
const maxBoxLayers = 8

// findBoxes goes in reading order, so a box is found before those inside it.
func (d *detector) findBoxes() {
	budget := maxBoxLayers * len(d.cells)
	for index, corner := range d.cells {
		if corner.blank() || !corner.in(topLefts) {
			continue
		}
		bounds, closed := d.traceBox(index/d.cols, index%d.cols)
		if !closed || bounds.area() > budget {
			continue
		}
		budget -= bounds.area()
		d.addBox(bounds)
	}
}

func (d *detector) addBox(bounds Bounds) {
	box := newNode(roleGroup, d.title(bounds), bounds)
	d.add(box)
	d.boxes = append(d.boxes, box)
	d.update(bounds, func(c *cell) { c.box = box })
}

// traceBox follows a box from its top left corner. It asks only for the corners and one side, because titles,
// scroll bars and pop-ups interrupt the others.
func (d *detector) traceBox(top, left int) (bounds Bounds, closed bool) {
	right := left + 1
	for right < d.cols && !d.at(top, right).in(topRights+topLefts) {
		right++
	}
	if right == left+1 || !d.at(top, right).in(topRights) {
		return Bounds{}, false
	}
	for _, side := range []int{left, right} {
		bottom := top + 1
		for d.at(bottom, side).in(verticals + leftTees + rightTees) {
			bottom++
		}
		hasCorners := d.at(bottom, left).in(bottomLefts) && d.at(bottom, right).in(bottomRights)
		if hasCorners && bottom > top+1 {
			return Bounds{Row: top, Col: left, Width: right - left + 1, Height: bottom - top + 1}, true
		}
	}
	return Bounds{}, false
}

// title returns the first words in a box's top border.
func (d *detector) title(box Bounds) string {
	border := d.text(box.Row, box.Col+1, box.right()-1)
	isLine := func(char rune) bool { return strings.ContainsRune(ruleChars+verticals+"|", char) }
	for part := range strings.FieldsFuncSeq(border, isLine) {
		if hasWord(part) {
			return strings.Trim(part, " []")
		}
	}
	return ""
}

// markOneRowBoxes finds the boxes that are themselves controls: around a percentage, or around the cursor.
func (d *detector) markOneRowBoxes() {
	for _, box := range d.boxes {
		inside := box.Bounds.inside()
		if inside.Height > 1 || len(box.children) > 0 {
			continue
		}
		text := d.textIn(inside)
		switch {
		case isPercentage(text):
			box.Role = roleProgressbar
			box.Value = text
		case d.hasCursor(inside):
			box.Role = roleTextbox
			box.Value = text
			box.Focused = true
		}
	}
}

// markDialogs finds the boxes that hold a button and leave part of the screen showing.
func (d *detector) markDialogs() {
	for _, box := range d.boxes {
		fillsScreen := box.Bounds.area() == len(d.cells)
		if box.Role != roleGroup || fillsScreen || !slices.ContainsFunc(box.children, isButton) {
			continue
		}
		box.Role = roleDialog
		// The default button stays highlighted while keys go to a text box.
		if slices.ContainsFunc(box.children, isFocusedTextbox) {
			unfocusButtons(box)
		}
	}
}

func unfocusButtons(dialog *node) {
	for _, child := range dialog.children {
		if isButton(child) {
			child.Focused = false
		}
	}
}

func isButton(n *node) bool         { return n.Role == roleButton }
func isFocusedTextbox(n *node) bool { return n.Role == roleTextbox && n.Focused }
