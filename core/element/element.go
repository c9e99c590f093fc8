// Package element finds the controls that a screen shows, from its characters and styles alone.
// It does no I/O. Where the evidence is weak it reports nothing.
package element

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Bounds is the rectangle of cells that an element covers.
type Bounds struct {
	// Row is the top row, counted from 0 at the top of the screen.
	Row int `json:"row"`
	// Col is the leftmost column, counted from 0 at the left of the screen.
	Col int `json:"col"`
	// Width is the number of columns.
	Width int `json:"width"`
	// Height is the number of rows.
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

// Element is a control on the screen, such as a button or an item of a menu, or a container of controls.
type Element struct {
	// Role says what kind of element this is. The names are ARIA's.
	Role string `json:"role" enum:"group,dialog,table,button,checkbox,radio,option,listbox,textbox,tab,tablist,progressbar,separator,scrollbar,navigation,status,menubar"` //nolint:lll // A tag cannot be wrapped.
	// Label is the element's text without its pointer, brackets, check box or list number, and with one space
	// between words.
	Label string `json:"label"`
	// Bounds is the rectangle of cells that the element covers.
	Bounds Bounds `json:"bounds"`
	// Focused is true for the current item of a list, the current button, and a text box that has the cursor.
	Focused bool `json:"focused"`
	// Checked is true for a check box or a radio button that is on.
	Checked bool `json:"checked"`
	// Selected is true for the current option of a list and for the open tab.
	Selected bool `json:"selected"`
	// Enabled is false for a dim button in brackets, and for an option that ends in "(disabled)".
	Enabled bool `json:"enabled"`
	// Value is a text box's text, a progress bar's figure, or the label of a list's current item. It is empty for
	// other roles.
	Value string `json:"value"`
	// Ref is a path such as "dialog[1]/button[2]", counted from 1 among the siblings of each role. It changes when
	// the screen does.
	Ref string `json:"ref"`
	// Parent is the ref of the element that holds this one. It is empty for an element at the top level.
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
