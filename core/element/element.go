// Package element finds the controls that a screen shows, from its characters and styles alone.
// It does no I/O. Where the evidence is weak it reports nothing.
//
// [Detect] has the layout package split the screen into panes and lines, and offers each line to a list of rules.
// Each kind of control has its rules in a file of its own.
package element

import "fmt"

// Element is a control on the screen, such as a button or an item of a menu, or a container of controls.
type Element struct {
	// Role says what kind of element this is. The names are ARIA's.
	Role string `json:"role" enum:"group,dialog,table,button,checkbox,radio,option,listbox,textbox,tab,tablist,progressbar,separator,scrollbar,navigation,status,menubar,combobox"`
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
	// Value is a text box's text, a drop-down's choice, a progress bar's figure, or the label of a list's current
	// item. It is empty for other roles.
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
func (e Element) States() string {
	text := ""
	switch {
	case e.Focused:
		text += " (focused)"
	case e.Selected:
		text += " (selected)"
	}
	if e.Checked {
		text += " (checked)"
	}
	if !e.Enabled {
		text += " (disabled)"
	}
	if e.Value != "" {
		text += fmt.Sprintf(" = %q", e.Value)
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
	roleCombobox    = "combobox"
)

// Roles lists every role that Detect can give. The names are ARIA's.
var Roles = []string{
	roleGroup, roleDialog, roleTable, roleButton, roleCheckbox, roleRadio, roleOption, roleListbox, roleTextbox,
	roleTab, roleTablist, roleProgressbar, roleSeparator, roleScrollbar, roleNavigation, roleStatus, roleMenubar,
	roleCombobox,
}
