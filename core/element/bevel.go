package element

import "github.com/tuiharness/tuiharness/core/screen"

// A bevelled control, as Textual draws it, is one row of text between edges made of thin blocks.
const (
	bevelTop    = "▔"
	bevelBottom = "▁"
	bevelLeft   = "▊"
	bevelRight  = "▎"
	bevelHeight = 3
)

// findBevelledControls finds the controls that are drawn between an upper and a lower edge.
func (d *detector) findBevelledControls() {
	for row := range d.rows {
		col := 0
		for col < d.cols {
			end := d.skip(row, col, d.cols, bevelTop)
			if end > col && d.skip(row+bevelHeight-1, col, end, bevelBottom) == end {
				bounds := Bounds{Row: row, Col: col, Width: end - col, Height: bevelHeight}
				d.add(d.bevelledControl(bounds))
				d.erase(bounds)
			}
			col = end + 1
		}
	}
}

// bevelledControl returns a check box if the control holds one, a text box if it has sides, and otherwise a button.
func (d *detector) bevelledControl(b Bounds) *node {
	row := b.Row + 1
	start := d.skip(row, b.Col, b.right(), " ")
	if t, ok := d.toggleAt(row, start); ok {
		checkbox := newNode(roleCheckbox, d.text(row, t.end, b.right()), b)
		checkbox.Checked = t.checked
		return checkbox
	}
	text := d.text(row, start, b.right())
	if d.at(row, b.Col-1).in(bevelLeft) && d.at(row, b.right()).in(bevelRight) {
		// A cursor or a selection that the program draws shows as a change of fill.
		changesFill := d.endOfFill(row, b.Col, b.right()) < b.right()
		textbox := newNode(roleTextbox, "", b)
		textbox.Value = text
		textbox.Focused = d.hasCursor(b) || changesFill
		return textbox
	}
	button := newNode(roleButton, text, b)
	button.Focused = d.at(row, start).has(screen.Reverse)
	return button
}
