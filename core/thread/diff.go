package thread

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/tuiharness/tuiharness/core/thread/internal/tree"
)

// The types of an operation.
const (
	setValue   = "set"
	appendText = "append-text"
)

// operation changes the value at a path of a state.
type operation struct {
	Type  string     `json:"type"`
	Path  []string   `json:"path"`
	Value *tree.Node `json:"value"`
}

// refusedSegments are the keys that assistant-stream does not accept in a path.
var refusedSegments = []string{"__proto__", "constructor", "prototype"}

// diff appends the operations that turn before into after. before is nil if the value is new.
func diff(operations []operation, path []string, before, after *tree.Node) []operation {
	switch {
	case before.IsScalar() && bytes.Equal(before.Scalar, after.Scalar):
		return operations
	case keepsItems(before, after):
		return diffItems(operations, path, before, after)
	}
	if added := addedText(before, after); added != nil {
		return append(operations, operation{Type: appendText, Path: slices.Clone(path), Value: added})
	}
	return append(operations, set(path, after))
}

func set(path []string, value *tree.Node) operation {
	return operation{Type: setValue, Path: slices.Clone(path), Value: value}
}

// addedText returns the rest of the string after, if it starts with the string before. Otherwise it returns nil.
func addedText(before, after *tree.Node) *tree.Node {
	if !before.IsString() {
		return nil
	}
	withoutClosingQuote := before.Scalar[:len(before.Scalar)-1]
	rest, grown := bytes.CutPrefix(after.Scalar, withoutClosingQuote)
	if !grown {
		return nil
	}
	return &tree.Node{Scalar: append([]byte{'"'}, rest...)}
}

// keepsItems reports whether after has each index or key of before, in the same order. The protocol cannot delete,
// so an array or an object that loses an item is set as a whole.
func keepsItems(before, after *tree.Node) bool {
	bothArrays := before.IsArray() && after.IsArray()
	bothObjects := before.IsObject() && after.IsObject()
	if !bothArrays && !bothObjects {
		return false
	}
	return len(before.Items) <= len(after.Items) && slices.Equal(before.Keys, after.Keys[:len(before.Keys)])
}

func diffItems(operations []operation, path []string, before, after *tree.Node) []operation {
	start := len(operations)
	for position, item := range after.Items {
		segment := strconv.Itoa(position)
		if after.IsObject() {
			segment = after.Keys[position]
		}
		var old *tree.Node
		if position < len(before.Items) {
			old = before.Items[position]
		}
		countBefore := len(operations)
		operations = diff(operations, append(path, segment), old, item)
		changed := len(operations) > countBefore
		if changed && slices.Contains(refusedSegments, segment) {
			// No path may name this item, so its parent is set as a whole.
			return append(operations[:start], set(path, after))
		}
	}
	return operations
}

// renameUnsafeKeys puts a space after __proto__, and after prototype inside constructor. A model's tool input may
// have these keys, and assistant-stream silently drops a whole frame that has one.
func renameUnsafeKeys(node *tree.Node, parentKey string) {
	for position, item := range node.Items {
		key := ""
		if node.IsObject() {
			key = node.Keys[position]
		}
		isConstructorsPrototype := parentKey == "constructor" && key == "prototype"
		if key == "__proto__" || isConstructorsPrototype {
			node.Keys[position] += " "
		}
		renameUnsafeKeys(item, key)
	}
}
