// Package element finds the controls that a screen shows, from its characters and styles alone.
// It does no I/O. Where the evidence is weak it reports nothing.
package element

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Bounds is the rectangle of cells that an element covers.
type Bounds struct {
	Row    int `json:"row"`
	Col    int `json:"col"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func (b Bounds) right() int  { return b.Col + b.Width }
func (b Bounds) bottom() int { return b.Row + b.Height }
func (b Bounds) area() int   { return b.Width * b.Height }

func (b Bounds) contains(inner Bounds) bool {
	return inner.Row >= b.Row && inner.Col >= b.Col && inner.bottom() <= b.bottom() && inner.right() <= b.right()
}

func (b Bounds) union(other Bounds) Bounds {
	row, col := min(b.Row, other.Row), min(b.Col, other.Col)
	return Bounds{row, col, max(b.right(), other.right()) - col, max(b.bottom(), other.bottom()) - row}
}

// Element is a control, or a container of controls.
type Element struct {
	// Role is one of Roles.
	Role string `json:"role"`
	// Label has no marker, bracket, check box or list number, and one space between words.
	Label  string `json:"label"`
	Bounds Bounds `json:"bounds"`
	// Focused marks the current item of a list, the current button, and a text box that has the cursor.
	Focused bool `json:"focused"`
	Checked bool `json:"checked"`
	// Selected marks the current option and the open tab.
	Selected bool `json:"selected"`
	Enabled  bool `json:"enabled"`
	// Value is a text box's text, a progress bar's figure, or the label of a list's current item.
	Value string `json:"value"`
	// Ref is a path such as dialog[1]/button[2], counted from 1 among the siblings of each role.
	Ref string `json:"ref"`
	// Parent is the Ref of the element that holds this one, or "".
	Parent string `json:"parent"`
}

// String describes the element in one line.
func (e Element) String() string {
	return fmt.Sprintf("%s %q at row %d, col %d%s", e.Role, e.Label, e.Bounds.Row, e.Bounds.Col, e.States())
}

// States is the end of a line about the element, such as " (focused)".
func (e Element) States() (text string) {
	for _, state := range []struct {
		holds bool
		text  string
	}{
		{e.Focused, " (focused)"}, {e.Selected && !e.Focused, " (selected)"}, {e.Checked, " (checked)"}, {!e.Enabled, " (disabled)"},
		{e.Value != "", fmt.Sprintf(" = %q", e.Value)},
	} {
		if state.holds {
			text += state.text
		}
	}
	return text
}

const (
	roleGroup       = "group"
	roleDialog      = "dialog"
	roleTable       = "table"
	roleButton      = "button"
	roleCheckbox    = "checkbox"
	roleRadio       = "radio"
	roleOption      = "option"
	roleListbox     = "listbox"
	roleTextbox     = "textbox"
	roleTab         = "tab"
	roleTablist     = "tablist"
	roleProgressbar = "progressbar"
	roleSeparator   = "separator"
	roleScrollbar   = "scrollbar"
	roleNavigation  = "navigation"
	roleStatus      = "status"
	roleMenubar     = "menubar"
)

// Roles lists every role that Detect can give. The names are ARIA's.
var Roles = []string{
	roleGroup, roleDialog, roleTable, roleButton, roleCheckbox, roleRadio, roleOption, roleListbox, roleTextbox,
	roleTab, roleTablist, roleProgressbar, roleSeparator, roleScrollbar, roleNavigation, roleStatus, roleMenubar,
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
	// A line belongs to the first rule that takes it, so the rules with the surest evidence come first.
	for _, rule := range []func(*line){
		d.findProgressbar, d.findSeparator, d.findHeadedTable, d.findButtons, d.findPointerList, d.findToggles,
		d.findBreadcrumbs, d.findTabs, d.findBar, d.findField, d.findHighlightList, d.findColourList, d.findPrompt,
		d.findQuery,
	} {
		for _, row := range d.lines {
			for _, l := range row {
				if l.free() {
					rule(l)
				}
			}
		}
	}
	d.markOneRowBoxes()
	d.markDialogs()
	return flatten([]Element{}, d.roots, "")
}

// detector holds a screen and what has been found on it so far.
type detector struct {
	*grid
	lines [][]*line
	// roots has the elements that no box holds.
	roots []*node
	boxes []*node
}
