package thread

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread/internal/tree"
)

// MaxDepth bounds the nesting of a state.
const MaxDepth = tree.MaxDepth

// Depth returns how deeply valid JSON is nested.
func Depth(data []byte) int { return tree.Depth(data) }

func malformed(format string, args ...any) error {
	return fault.New(fault.BadStream, format, args...)
}

func quote(node *tree.Node) string { return fault.Quote(string(node.JSON())) }

// Document is a state that operations change.
type Document struct {
	// root is in an array of its own, so that an operation can replace it like any other value.
	root slot
	// undo has a function for each change of the frame in progress, which takes that change back.
	undo []func()
}

// slot is the place of a value in its array or object.
type slot struct {
	parent   *tree.Node
	position int
}

func (s slot) value() *tree.Node { return s.parent.Items[s.position] }

// NewDocument starts from a state, which may be null.
func NewDocument(state []byte) (*Document, error) {
	root, err := tree.Parse(state)
	if err != nil {
		return nil, err
	}
	return &Document{root: slot{parent: &tree.Node{Items: []*tree.Node{root}}}}, nil
}

// JSON returns the state as it is now.
func (d *Document) JSON() json.RawMessage { return d.root.value().JSON() }

// apply applies all of a frame's operations or, if one fails, none of them.
func (d *Document) apply(operations *tree.Node) error {
	if !operations.IsArray() {
		return malformed("a frame's operations are not a list")
	}
	d.undo = d.undo[:0]
	for _, operation := range operations.Items {
		if err := d.applyOne(operation); err != nil {
			for _, undo := range slices.Backward(d.undo) {
				undo()
			}
			return err
		}
	}
	return nil
}

func (d *Document) applyOne(operation *tree.Node) error {
	if !isOperation(operation) {
		return malformed("%s is not a set or an append-text operation", quote(operation))
	}
	path := operation.Get("path")
	value := operation.Get("value")
	if len(path.Items)+Depth(value.JSON()) > MaxDepth {
		return malformed("an operation nests the state more than %d deep", MaxDepth)
	}
	target, found := d.reach(path)
	switch {
	case !found:
		return malformed("the path %s leads nowhere in the state", quote(path))
	case operation.Get("type").Text() == setValue:
		d.replace(target, value)
	case target.value().IsString():
		d.extend(target.value(), value)
	default:
		return malformed("append-text finds no text at %s", quote(path))
	}
	return nil
}

func isOperation(operation *tree.Node) bool {
	if !operation.Get("path").IsArray() {
		return false
	}
	switch operation.Get("type").Text() {
	case setValue:
		return operation.Get("value") != nil
	case appendText:
		return operation.Get("value").IsString()
	default:
		return false
	}
}

// reach returns the slot at a path. On the way, it makes an object of each parent that is missing or null.
func (d *Document) reach(path *tree.Node) (slot, bool) {
	current := d.root
	for _, segment := range path.Items {
		if current.value().IsNull() {
			d.replace(current, tree.NewObject())
		}
		parent := current.value()
		if parent.IsScalar() || !segment.IsString() {
			return slot{}, false
		}
		position, found := d.positionOf(parent, segment.Text())
		if !found {
			return slot{}, false
		}
		current = slot{parent: parent, position: position}
	}
	return current, true
}

// positionOf finds a key or an index among the items of parent. It adds an empty item for a new key, and for the
// index after the last.
func (d *Document) positionOf(parent *tree.Node, segment string) (int, bool) {
	end := len(parent.Items)
	if parent.IsObject() {
		if position, found := parent.Position(segment); found {
			return position, true
		}
		parent.Put(segment, nil)
		d.undo = append(d.undo, parent.RemoveLast)
		return end, true
	}
	index, isIndex := parseIndex(segment)
	if !isIndex || index > end {
		return 0, false
	}
	if index == end {
		parent.Items = append(parent.Items, nil)
		d.undo = append(d.undo, parent.RemoveLast)
	}
	return index, true
}

// parseIndex accepts only the usual spelling of a number, so neither "+1" nor "01".
func parseIndex(segment string) (int, bool) {
	index, err := strconv.Atoi(segment)
	if err != nil || index < 0 {
		return 0, false
	}
	return index, strconv.Itoa(index) == segment
}

func (d *Document) replace(target slot, value *tree.Node) {
	old := target.value()
	target.parent.Items[target.position] = value
	d.undo = append(d.undo, func() { target.parent.Items[target.position] = old })
}

// extend joins two strings while they are still escaped. That mends a surrogate pair which the sender has split.
func (d *Document) extend(text, more *tree.Node) {
	closingQuote := len(text.Scalar) - 1
	text.Scalar = append(text.Scalar[:closingQuote], more.Scalar[1:]...)
	d.undo = append(d.undo, func() { text.Scalar = append(text.Scalar[:closingQuote], '"') })
}
