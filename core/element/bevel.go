package element

import (
	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// A bevelled button, as Textual draws it, is one row of text between edges made of thin blocks.
const (
	bevelTop    = "▔"
	bevelBottom = "▁"
	bevelHeight = 3
)

// findBevelledButtons finds the labels that are drawn between an upper and a lower edge.
func (d *detector) findBevelledButtons() {
	for row := range d.Rows {
		col := 0
		for col < d.Cols {
			end := d.Skip(row, col, d.Cols, bevelTop)
			if end > col && d.Skip(row+bevelHeight-1, col, end, bevelBottom) == end {
				d.addBevelledButton(layout.Rect{Row: row, Col: col, Width: end - col, Height: bevelHeight})
			}
			col = end + 1
		}
	}
}

func (d *detector) addBevelledButton(b layout.Rect) {
	label := d.Trim(layout.RowRect(b.Row+1, b.Col, b.Right()))
	button := newNode(roleButton, d.TextIn(label), b)
	button.Focused = d.At(label.Row, label.Col).Has(screen.Reverse)
	d.add(button)
	d.Erase(b)
}
