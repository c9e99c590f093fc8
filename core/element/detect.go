package element

import (
	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// detector holds a screen and what has been found on it so far.
type detector struct {
	*layout.Layout
	// roots has the elements that no box holds.
	roots []*node
	// boxes has the element of each pane that has a border.
	boxes map[*layout.Pane]*node
	// items has the lines that have become the items of a list.
	items map[*layout.Line]bool
	// firstRows has the first line under the header of each table.
	firstRows map[*layout.Line]bool
	// bars has the rows that have a status bar.
	bars map[int]bool
	// menuRules has the rules inside a pane, where they may separate the items of one menu.
	menuRules map[*layout.Line]bool
}

// Detect returns the elements of a viewport, parents before children and otherwise in reading order.
// The result is never nil.
func Detect(frame *screen.Frame) []Element { return detectAll(frame).elements() }

func detectAll(frame *screen.Frame) *detector {
	d := &detector{
		Layout:    layout.New(frame),
		boxes:     map[*layout.Pane]*node{},
		items:     map[*layout.Line]bool{},
		firstRows: map[*layout.Line]bool{},
		bars:      map[int]bool{},
		menuRules: map[*layout.Line]bool{},
	}
	d.addBoxes()
	d.findScrollbars()
	d.findHorizontalScrollbars()
	d.findFilledScrollbars()
	d.findBevelledButtons()
	d.findShadowedButtons()

	d.CutLines()
	d.markOneRowBoxes()
	for _, rule := range d.lineRules() {
		d.apply(rule)
	}

	d.labelBoxedFields()
	d.findFilter()
	d.findEmptyFields()
	d.markDialogs()
	return d
}

func (d *detector) elements() []Element {
	d.dropPlaceholders(d.roots)
	return flatten([]Element{}, d.roots, "")
}

// lineRules returns the rules that look for an element on a line. A line belongs to the first rule that takes it,
// so the rules with the surest evidence come first.
func (d *detector) lineRules() []func(*layout.Line) {
	return []func(*layout.Line){
		d.findProgressbar,
		d.findUnderlinedTabs,
		d.findSeparator,
		d.findMenubar,
		d.findCompletions,
		d.findButtons,
		d.findEmptyFilter,
		d.findHeadedTable,
		d.findPointerList,
		d.findToggles,
		d.findBreadcrumbs,
		d.findPlainButtons,
		d.findTabs,
		d.findBar,
		d.findFormControls,
		d.findHighlightList,
		d.findColourList,
		d.findBarredList,
		d.findPrompt,
		d.findQuery,
		d.findPlainBar,
	}
}

// apply offers a rule every line that is still free, in reading order.
func (d *detector) apply(rule func(*layout.Line)) {
	for _, row := range d.Lines {
		for _, l := range row {
			if l.Free() {
				rule(l)
			}
		}
	}
}
