package awn

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/api"
)

// detection is the result of detect. It has each element twice: in a flat list and in a tree.
type detection struct {
	Elements []*listedElement `json:"elements"`
	Tree     []*treeNode      `json:"tree,omitzero"`
	Viewport bounds           `json:"viewport"`
	// Scrolled says that the screen has a scroll bar.
	Scrolled bool `json:"scrolled,omitzero"`
}

// elementFields are what the list and the tree both say about an element.
type elementFields struct {
	// ID counts from 1, in the order of the list.
	ID          int    `json:"id"`
	Type        string `json:"type"`
	Role        string `json:"role"`
	Label       string `json:"label"`
	Ref         string `json:"ref"`
	Description string `json:"description"`
	Bounds      bounds `json:"bounds"`
	Visible     bool   `json:"visible"`
	Clipped     bool   `json:"clipped"`
	Focused     bool   `json:"focused"`
	Enabled     bool   `json:"enabled"`
	Checked     bool   `json:"checked"`
	Selected    bool   `json:"selected"`
}

type listedElement struct {
	elementFields
	// Children has the children's ids.
	Children []int `json:"children,omitzero"`
}

type treeNode struct {
	elementFields
	Children []*treeNode `json:"children,omitzero"`
}

// detectionOf relies on the table listing each element after its parent.
func detectionOf(look *api.Look) *detection {
	result := &detection{
		Elements: []*listedElement{},
		Tree:     []*treeNode{},
		Viewport: bounds{Width: look.Cols, Height: look.Rows},
	}
	listedByRef := map[string]*listedElement{}
	nodesByRef := map[string]*treeNode{}
	for index, element := range look.Elements {
		fields := elementFields{
			ID:          index + 1,
			Type:        elementType(element.Role),
			Role:        element.Role,
			Label:       element.Label,
			Ref:         element.Ref,
			Description: fmt.Sprintf("%s %q", element.Role, element.Label),
			Bounds:      bounds(element.Bounds),
			Visible:     true,
			Focused:     element.Focused,
			Enabled:     element.Enabled,
			Checked:     element.Checked,
			Selected:    element.Selected,
		}
		listed := &listedElement{elementFields: fields}
		listedByRef[element.Ref] = listed
		result.Elements = append(result.Elements, listed)
		if parent, ok := listedByRef[element.Parent]; ok {
			parent.Children = append(parent.Children, fields.ID)
		}

		node := &treeNode{elementFields: fields}
		nodesByRef[element.Ref] = node
		if parent, ok := nodesByRef[element.Parent]; ok {
			parent.Children = append(parent.Children, node)
		} else {
			result.Tree = append(result.Tree, node)
		}

		if element.Role == "scrollbar" {
			result.Scrolled = true
		}
	}
	return result
}
