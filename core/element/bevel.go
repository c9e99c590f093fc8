package element

import (
	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// maxFaceHeight is how many rows a button can have between its edges.
const maxFaceHeight = 3

// bevel is a pair of edges made of blocks.
type bevel struct {
	top, bottom string
	// isOnlyForButtons is false for the edges with which fields and large letters are drawn too.
	isOnlyForButtons bool
}

var bevels = []bevel{{"▔", "▁", true}, {"▁", "▔", false}, {"▄", "▀", false}}

// findBevelledButtons finds the labels that are drawn between an upper and a lower edge, as Textual's are.
func (d *detector) findBevelledButtons() {
	for _, edges := range bevels {
		for _, top := range d.runsOf(edges.top) {
			for _, face := range d.splitFace(d.faceUnder(top, edges.bottom)) {
				isOneRow := face.Height == 1 && (edges.isOnlyForButtons || d.looksLikeButton(face))
				isTall := edges.isOnlyForButtons && face.Width <= maxButtonWidth && d.Count(face, isWordCell) > 0
				if isOneRow || isTall {
					d.addBlockButton(face, face.Grown(1, 0))
				}
			}
		}
	}
}

// splitFace parts buttons that touch, and so share their edges. One ends where its upper edge changes its style, or
// else as far after its label as it starts before it, since a label is centred.
func (d *detector) splitFace(face layout.Rect) []layout.Rect {
	var faces []layout.Rect
	labels := d.labelsOn(face)
	labelStart := none
	for index := 1; index < len(labels); index++ {
		label, next := labels[index-1], labels[index]
		if labelStart == none {
			labelStart = label.Col
		}
		end := d.changeOfStyle(face.Row-1, label.Right(), next.Col)
		if end == none {
			end = label.Right() + labelStart - face.Col
		}
		if end <= label.Right() || end > next.Col {
			continue // The gap is a part of one label.
		}
		first := face
		first.Width = end - face.Col
		faces = append(faces, first)
		face.Col = end
		face.Width -= first.Width
		labelStart = none
	}
	return append(faces, face)
}

// labelsOn returns the columns of each text on a face. Two blank columns set one text apart from the next.
func (d *detector) labelsOn(face layout.Rect) []layout.Rect {
	var labels []layout.Rect
	for col := face.Col; col < face.Right(); col++ {
		column := layout.Rect{Row: face.Row, Col: col, Width: 1, Height: face.Height}
		last := len(labels) - 1
		switch {
		case d.CountOf(column, " ") == face.Height:
			// The column is blank.
		case last >= 0 && col <= labels[last].Right()+1:
			labels[last] = labels[last].Union(column)
		default:
			labels = append(labels, column)
		}
	}
	return labels
}

// changeOfStyle returns the first column in (from, to] whose style differs from that of the column from, or none.
func (d *detector) changeOfStyle(row, from, to int) int {
	for col := from + 1; col <= to; col++ {
		if d.At(row, col).Style != d.At(row, from).Style {
			return col
		}
	}
	return none
}

// faceUnder returns the rows between an upper edge and a lower one. It has no height if there is no lower edge.
func (d *detector) faceUnder(top layout.Rect, bottom string) layout.Rect {
	for height := 1; height <= maxFaceHeight; height++ {
		if d.Skip(top.Row+height+1, top.Col, top.Right(), bottom) == top.Right() {
			return layout.Rect{Row: top.Row + 1, Col: top.Col, Width: top.Width, Height: height}
		}
	}
	return layout.Rect{}
}

// findShadowedButtons finds the filled labels that cast a shadow down and to the right, as Turbo Vision's do.
func (d *detector) findShadowedButtons() {
	for _, shadow := range d.runsOf("▀") {
		face := layout.RowRect(shadow.Row-1, shadow.Col-1, shadow.Right()-1)
		isLabel := face.Width <= maxButtonWidth && layout.HasWord(d.TextIn(face))
		if isLabel && face.Col >= 0 && d.At(face.Row, face.Right()).In("▄") {
			d.addBlockButton(face, face.Union(shadow))
		}
	}
}

// runsOf returns each stretch of a row that has nothing but chars.
func (d *detector) runsOf(chars string) []layout.Rect {
	var runs []layout.Rect
	for row := range d.Rows {
		col := 0
		for col < d.Cols {
			end := d.Skip(row, col, d.Cols, chars)
			if end > col {
				runs = append(runs, layout.RowRect(row, col, end))
			}
			col = end + 1
		}
	}
	return runs
}

func (d *detector) addBlockButton(face, bounds layout.Rect) {
	label := ""
	for row := face.Row; row < face.Bottom(); row++ {
		label += " " + d.Text(row, face.Col, face.Right())
	}
	reversed := d.Count(face, func(c layout.Cell) bool { return !c.Blank() && c.Has(screen.Reverse) })
	button := newNode(roleButton, layout.SingleSpaced(label), bounds)
	button.Focused = reversed > 0 || d.HasCursor(face)
	d.add(button)
	d.Erase(bounds)
}
