package element

const minRuleWidth = 8

// findSeparator finds a line that is one horizontal rule. A table's rules are part of the table.
func (d *detector) findSeparator(l *line) {
	if l.end-l.start < minRuleWidth || !d.consistsOf(l, ruleChars) {
		return
	}
	l.taken = true
	box := d.boxOf(l)
	l.dividesMenu = box != nil && box.Role == roleGroup && box.Label == ""
	if !isTable(box) {
		d.add(newNode(roleSeparator, "", l.textBounds()))
	}
}

// consistsOf reports whether a line has text, and every character of it is one of chars.
func (d *detector) consistsOf(l *line, chars string) bool {
	return l.hasText() && d.skip(l.row, l.start, l.end, chars) == l.end
}
