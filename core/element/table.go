package element

import "strings"

const (
	// minColumnsInHeader is how many words in capitals make a highlighted row the header of a table.
	minColumnsInHeader = 4
	// minRuledRows is the header of a ruled table, and one row under it.
	minRuledRows = 2
)

// isTable takes nil for a place that is in no box.
func isTable(box *node) bool { return box != nil && box.Role == roleTable }

// markTables turns the boxes that are ruled into columns into tables.
func (d *detector) markTables() {
	for _, box := range d.boxes {
		if d.hasColumns(box) {
			box.Role = roleTable
		}
	}
}

// hasColumns reports whether a vertical line of the box's own runs through its first two rows.
func (d *detector) hasColumns(box *node) bool {
	inside := box.Bounds.inside()
	if inside.Height < minRuledRows {
		return false
	}
	for col := inside.Col + 1; col < inside.right()-1; col++ {
		first := d.at(inside.Row, col)
		second := d.at(inside.Row+1, col)
		if first.box == box && first.in(verticals) && second.in(verticals+otherTees) {
			return true
		}
	}
	return false
}

// findHeadedTable finds a table with no rules: a highlighted row of names in capitals over its rows.
func (d *detector) findHeadedTable(header *line) {
	if !d.isTableHeader(header) || !d.below(header).free() {
		return
	}
	header.taken = true
	bounds := header.wholeBounds()
	for l := d.below(header); l.free() && !d.isTableHeader(l); l = d.below(l) {
		bounds.Height++
	}
	d.add(newNode(roleTable, "", bounds))
}

// isTableHeader reports whether a line is highlighted, and has at most one word that is not in capitals.
func (d *detector) isTableHeader(l *line) bool {
	if d.styleOf(l).fill() == d.panelFill(l) {
		return false
	}
	inCapitals := 0
	words := strings.Fields(d.textOf(l))
	for _, word := range words {
		if word == strings.ToUpper(word) && word != strings.ToLower(word) {
			inCapitals++
		}
	}
	return inCapitals >= max(minColumnsInHeader, len(words)-1)
}
