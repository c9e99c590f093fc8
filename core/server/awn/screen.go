package awn

import (
	"cmp"

	"github.com/tuiharness/tuiharness/core/api"
)

// awn's clients read the keys of these three types with capital letters, so they have no JSON tags.
type (
	cursor struct{ Row, Col int }
	bounds struct{ Row, Col, Width, Height int }

	briefElement struct {
		Type    string
		Label   string
		Bounds  bounds
		Focused bool
	}
)

// screen is the result of the table's look, with the cursor and the elements in awn's shapes.
type screen struct {
	*api.Look
	Cursor   cursor         `json:"cursor"`
	Elements []briefElement `json:"elements,omitzero"`
}

// typesByRole has the roles for which awn's element type has another name.
var typesByRole = map[string]string{
	"group":       "panel",
	"listbox":     "panel",
	"tablist":     "panel",
	"option":      "menu_item",
	"radio":       "checkbox",
	"textbox":     "input",
	"combobox":    "input",
	"progressbar": "progress_bar",
	"scrollbar":   "scroll_indicator",
	"navigation":  "breadcrumb",
	"status":      "status_bar",
	"menubar":     "menu_bar",
}

func elementType(role string) string { return cmp.Or(typesByRole[role], role) }

func screenOf(look *api.Look) *screen {
	result := &screen{Look: look, Cursor: cursor{Row: look.Cursor.Row, Col: look.Cursor.Col}}
	for _, element := range look.Elements {
		result.Elements = append(result.Elements, briefElement{
			Type:    elementType(element.Role),
			Label:   element.Label,
			Bounds:  bounds(element.Bounds),
			Focused: element.Focused,
		})
	}
	return result
}

func screenOfUpdate(update *api.Update) *screen {
	return screenOf(&api.Look{
		Rows:   update.Screen.Rows,
		Cols:   update.Screen.Cols,
		Hash:   update.Screen.Hash,
		Cursor: update.Screen.Cursor,
		Exit:   update.Screen.Exit,
		Lines:  update.Screen.Lines,
	})
}
