package thread

import (
	"bytes"
	"slices"
	"strconv"
)

// operation changes a state.
type operation struct {
	Type  string   `json:"type"`
	Path  []string `json:"path"`
	Value *node    `json:"value"`
}

// refusedSegments are the keys that assistant-stream takes in no path.
var refusedSegments = []string{"__proto__", "constructor", "prototype"}

// diff adds the operations that turn before into after. There is no delete, so a parent that loses something is set whole.
func diff(operations []operation, path []string, before, after *node) []operation {
	set := operation{"set", slices.Clone(path), after}
	switch {
	case before == nil:
		return append(operations, set)
	case before.raw != nil && bytes.Equal(before.raw, after.raw):
		return operations
	case before.isText() && after.isText() && bytes.HasPrefix(after.raw, before.raw[:len(before.raw)-1]):
		added := append([]byte{'"'}, after.raw[len(before.raw)-1:]...)
		return append(operations, operation{"append-text", set.Path, &node{raw: added}})
	case before.raw != nil || after.raw != nil || before.isObject() != after.isObject() || len(before.items) > len(after.items) ||
		!slices.Equal(before.keys, after.keys[:len(before.keys)]):
		return append(operations, set)
	}
	count := len(operations)
	for place, item := range after.items {
		key, counted := strconv.Itoa(place), len(operations)
		if after.isObject() {
			key = after.keys[place]
		}
		var old *node
		if place < len(before.items) {
			old = before.items[place]
		}
		if operations = diff(operations, append(path, key), old, item); len(operations) > counted && slices.Contains(refusedSegments, key) {
			return append(operations[:count], set)
		}
	}
	return operations
}

// defuse puts a space after the keys for which assistant-stream would drop a whole frame without a
// word: __proto__, and prototype inside constructor. A model's tool input may have them.
func (n *node) defuse(ownKey string) {
	for place, item := range n.items {
		key := ""
		if n.isObject() {
			if key = n.keys[place]; key == "__proto__" || key == "prototype" && ownKey == "constructor" {
				n.keys[place] += " "
			}
		}
		item.defuse(key)
	}
}
