package element

import (
	"cmp"
	"fmt"
	"slices"
)

// node is an element in the tree that the detector builds.
type node struct {
	Element
	// parent is the box that holds the node, if any does.
	parent   *node
	children []*node
}

func newNode(role, label string, bounds Bounds) *node {
	return &node{Element: Element{Role: role, Label: label, Bounds: bounds, Enabled: true}}
}

// add puts a node in the innermost box that holds it.
func (d *detector) add(n *node) {
	box := d.at(n.Bounds.Row, n.Bounds.Col).box
	for box != nil && !box.Bounds.contains(n.Bounds) {
		box = box.parent
	}
	if box == nil {
		d.roots = append(d.roots, n)
		return
	}
	n.parent = box
	box.children = append(box.children, n)
}

// addContainer adds a container that is just large enough for its items. Its value is the current item's label.
func (d *detector) addContainer(role string, items []*node) {
	container := newNode(role, "", items[0].Bounds)
	container.children = items
	for _, item := range items {
		container.Bounds = container.Bounds.union(item.Bounds)
		if item.Focused || item.Selected {
			container.Value = item.Label
		}
	}
	d.add(container)
}

// indexWithCursor returns the index of the node in which the cursor shows, or none.
func (d *detector) indexWithCursor(nodes []*node) int {
	return slices.IndexFunc(nodes, func(n *node) bool { return d.hasCursor(n.Bounds) })
}

// flatten appends nodes and their descendants to elements, and gives each its ref.
func flatten(elements []Element, siblings []*node, parentRef string) []Element {
	if len(siblings) == 0 {
		return elements
	}
	slices.SortStableFunc(siblings, inReadingOrder)
	counts := map[string]int{}
	for _, n := range siblings {
		counts[n.Role]++
		n.Parent = parentRef
		n.Ref = fmt.Sprintf("%s[%d]", n.Role, counts[n.Role])
		if parentRef != "" {
			n.Ref = parentRef + "/" + n.Ref
		}
		elements = append(elements, n.Element)
		elements = flatten(elements, n.children, n.Ref)
	}
	return elements
}

func inReadingOrder(a, b *node) int {
	return cmp.Or(a.Bounds.Row-b.Bounds.Row, a.Bounds.Col-b.Bounds.Col)
}
