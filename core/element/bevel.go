package element

import (
	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// bevelHeight is one row of text with an edge over it and an edge under it.
const bevelHeight = 3

// bevel is a pair of edges made of blocks.
type bevel struct {
	top, bottom string
	// sure says that nothing but a button is drawn so. Other edges are also those of fields and of large letters.
	sure bool
}

var bevels = []bevel{{"▔", "▁", true}, {"▁", "▔", false}, {"▄", "▀", false}}

// findBevelledButtons finds the labels that are drawn between an upper and a lower edge, as Textual's are.
func (d *detector) findBevelledButtons() {
	for _, edges := range bevels {
		for _, top := range d.runsOf(edges.top) {
			if d.Skip(top.Row+bevelHeight-1, top.Col, top.Right(), edges.bottom) < top.Right() {
				continue
			}
			face := layout.RowRect(top.Row+1, top.Col, top.Right())
			if edges.sure || d.looksLikeButton(face) {
				d.addBlockButton(face, face.Grown(1, 0))
			}
		}
	}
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
	label := d.Trim(face)
	button := newNode(roleButton, d.TextIn(label), bounds)
	button.Focused = d.At(label.Row, label.Col).Has(screen.Reverse) || d.HasCursor(face)
	d.add(button)
	d.Erase(bounds)
}
