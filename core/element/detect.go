package element

import "github.com/tuiharness/tuiharness/core/screen"

// detector holds a screen and what has been found on it so far.
type detector struct {
	*grid
	// lines has the lines of each row, from left to right.
	lines [][]*line
	// roots has the elements that no box holds.
	roots []*node
	// boxes has every box, in reading order.
	boxes []*node
}

// Detect returns the elements of a viewport, parents before children and otherwise in reading order.
// The result is never nil.
func Detect(frame *screen.Frame) []Element {
	d := &detector{grid: newGrid(frame)}
	d.findBoxes()
	d.findScrollbars()
	d.findBevelledControls()
	d.markTables()

	d.splitLines()
	for _, rule := range d.lineRules() {
		d.apply(rule)
	}

	d.markOneRowBoxes()
	d.markDialogs()
	return flatten([]Element{}, d.roots, "")
}

// lineRules returns the rules that look for an element on a line. A line belongs to the first rule that takes it,
// so the rules with the surest evidence come first.
func (d *detector) lineRules() []func(*line) {
	return []func(*line){
		d.findProgressbar,
		d.findSeparator,
		d.findHeadedTable,
		d.findButtons,
		d.findPointerList,
		d.findToggles,
		d.findBreadcrumbs,
		d.findTabs,
		d.findBar,
		d.findField,
		d.findHighlightList,
		d.findColourList,
		d.findPrompt,
		d.findQuery,
	}
}

// apply offers a rule every line that is still free, in reading order.
func (d *detector) apply(rule func(*line)) {
	for _, row := range d.lines {
		for _, l := range row {
			if l.free() {
				rule(l)
			}
		}
	}
}
