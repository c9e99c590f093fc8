package element

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tuiharness/tuiharness/core/element/layout"
)

// node is an element in the tree that the detector builds.
type node struct {
	Element
	rect     layout.Rect
	children []*node
}

func newNode(role, label string, bounds layout.Rect) *node {
	return &node{Element: Element{Role: role, Label: label, Enabled: true}, rect: bounds}
}

// add puts a node in the innermost box that holds it.
func (d *detector) add(n *node) { d.addTo(d.At(n.rect.Row, n.rect.Col).Pane, n) }

// addTo puts a node in the innermost box that holds it, from a pane outwards.
func (d *detector) addTo(pane *layout.Pane, n *node) {
	pane = pane.Box()
	for pane != nil && !pane.Contains(n.rect) {
		pane = pane.Parent.Box()
	}
	if pane == nil {
		d.roots = append(d.roots, n)
		return
	}
	box := d.boxes[pane]
	box.children = append(box.children, n)
}

// addContainer adds a container for some items.
func (d *detector) addContainer(role string, items []*node) { d.add(newContainer(role, items)) }

// newContainer returns a container that is just large enough for its items. Its value is the current item's label.
func newContainer(role string, items []*node) *node {
	container := newNode(role, "", items[0].rect)
	container.children = items
	for _, item := range items {
		container.rect = container.rect.Union(item.rect)
		if item.Focused || item.Selected {
			container.Value = item.Label
		}
	}
	return container
}

// indexWithCursor returns the index of the node in which the cursor shows, or none.
func (d *detector) indexWithCursor(nodes []*node) int {
	return slices.IndexFunc(nodes, func(n *node) bool { return d.HasCursor(n.rect) })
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
		n.Bounds = Bounds(n.rect)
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
	return cmp.Or(a.rect.Row-b.rect.Row, a.rect.Col-b.rect.Col)
}
