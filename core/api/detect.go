package api

import "github.com/tuiharness/tuiharness/core/element"

func init() { register("detect", "Find the menus, buttons and fields on the screen.", detect) }

// DetectResult has the same elements as a list and as a tree.
type DetectResult struct {
	// Elements lists all elements, each before those inside it.
	Elements []element.Element `json:"elements"`
	// Tree has the outermost elements, with the others inside them.
	Tree []*Node `json:"tree"`
}

// Node is an element with those inside it.
type Node struct {
	element.Element
	// Children are the elements directly inside this one.
	Children []*Node `json:"children,omitempty"`
}

func detect(c *call, _ *Target) (*DetectResult, error) {
	view, err := c.Session.ViewPastBlink(c.ctx, element.BlinkTime, element.MayHideCaret)
	if err != nil {
		return nil, err
	}
	elements := element.Detect(view.Frame)
	return &DetectResult{Elements: elements, Tree: treeOf(elements)}, nil
}

// treeOf relies on each element coming after its parent.
func treeOf(elements []element.Element) []*Node {
	root := &Node{Children: []*Node{}}
	nodesByRef := map[string]*Node{"": root}
	for _, each := range elements {
		node := &Node{Element: each}
		nodesByRef[each.Ref] = node
		parent := nodesByRef[each.Parent]
		parent.Children = append(parent.Children, node)
	}
	return root.Children
}
