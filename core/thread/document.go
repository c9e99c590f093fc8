package thread

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// MaxDepth bounds the nesting of a state.
const MaxDepth = 200

// node is a JSON value whose objects keep their order. It has either raw, or else items and, for an object, keys.
type node struct {
	raw   []byte
	keys  []string
	items []*node
	// index is nil unless the node is an object.
	index map[string]int
}

func newObject() *node { return &node{index: map[string]int{}} }

func (n *node) isNull() bool   { return n == nil || string(n.raw) == "null" }
func (n *node) isText() bool   { return n != nil && len(n.raw) > 0 && n.raw[0] == '"' }
func (n *node) isObject() bool { return n != nil && n.index != nil }
func (n *node) isArray() bool  { return n != nil && n.raw == nil && n.index == nil }

// get returns nil for what is not there.
func (n *node) get(key string) *node {
	if n.isObject() {
		if place, ok := n.index[key]; ok {
			return n.items[place]
		}
	}
	return nil
}

func (n *node) text() string {
	if !n.isText() {
		return ""
	}
	return gjson.ParseBytes(n.raw).Str
}

// put keeps the place of a key that is there already.
func (n *node) put(key string, value *node) {
	if place, ok := n.index[key]; ok {
		n.items[place] = value
		return
	}
	n.index[key], n.keys, n.items = len(n.items), append(n.keys, key), append(n.items, value)
}

func malformed(format string, args ...any) error {
	return fault.New(fault.BadStream, format, args...)
}

// Depth returns how deeply valid JSON is nested.
func Depth(data []byte) (deepest int) {
	depth, inText := 0, false
	for at := 0; at < len(data); at++ {
		switch char := data[at]; {
		case inText && char == '\\':
			at++
		case char == '"':
			inText = !inText
		case !inText && (char == '[' || char == '{'):
			depth++
			deepest = max(deepest, depth)
		case !inText && (char == ']' || char == '}'):
			depth--
		}
	}
	return deepest
}

func parse(data []byte) (*node, error) {
	if Depth(data) > MaxDepth {
		return nil, malformed("a value is nested more than %d deep", MaxDepth)
	}
	if !json.Valid(data) {
		return nil, malformed("%s is not valid JSON", fault.Quote(string(data)))
	}
	return build(gjson.ParseBytes(data)), nil
}

func build(value gjson.Result) *node {
	n := &node{}
	switch {
	case value.IsObject():
		n = newObject()
		for key, member := range value.ForEach {
			n.put(key.Str, build(member))
		}
	case value.IsArray():
		for _, item := range value.ForEach {
			n.items = append(n.items, build(item))
		}
	default:
		n.raw = []byte(value.Raw)
	}
	return n
}

// MarshalJSON implements json.Marshaler.
func (n *node) MarshalJSON() ([]byte, error) { return n.appendTo(nil), nil }

func (n *node) appendTo(out []byte) []byte {
	if n.raw != nil {
		return append(out, n.raw...)
	}
	brackets := "[]"
	if n.isObject() {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for place, item := range n.items {
		if place > 0 {
			out = append(out, ',')
		}
		if n.isObject() {
			out = append(gjson.AppendJSONString(out, n.keys[place]), ':')
		}
		out = item.appendTo(out)
	}
	return append(out, brackets[1])
}

// Document is a state as operations change it.
type Document struct {
	// holder has the state as its one item, so that the root is a child like any other.
	holder node
	// undo takes back the operations of the frame in progress.
	undo []func()
}

// NewDocument starts from a state, which may be null.
func NewDocument(state []byte) (*Document, error) {
	root, err := parse(state)
	return &Document{holder: node{items: []*node{root}}}, err
}

// JSON returns the state as it is now.
func (d *Document) JSON() json.RawMessage { return d.holder.items[0].appendTo(nil) }

// apply applies a frame's operations: all of them, or none.
func (d *Document) apply(operations *node) error {
	if !operations.isArray() {
		return malformed("a frame's operations are not a list")
	}
	d.undo = d.undo[:0]
	for _, operation := range operations.items {
		if err := d.applyOne(operation); err != nil {
			for _, undo := range slices.Backward(d.undo) {
				undo()
			}
			return err
		}
	}
	return nil
}

func (d *Document) applyOne(operation *node) error {
	kind, path, value := operation.get("type").text(), operation.get("path"), operation.get("value")
	if kind != "set" && kind != "append-text" || !path.isArray() || value == nil || kind == "append-text" && !value.isText() {
		return malformed("%s is not a set or an append-text operation", fault.Quote(string(operation.appendTo(nil))))
	}
	if len(path.items)+Depth(value.appendTo(nil)) > MaxDepth {
		return malformed("an operation nests the state more than %d deep", MaxDepth)
	}
	parent, place := &d.holder, 0
	for _, segment := range path.items {
		if parent.items[place].isNull() {
			d.replace(parent, place, newObject())
		}
		var ok bool
		parent = parent.items[place]
		if place, ok = d.slot(parent, segment); !ok {
			return malformed("the path %s leads nowhere in the state", fault.Quote(string(path.appendTo(nil))))
		}
	}
	if kind == "set" {
		d.replace(parent, place, value)
		return nil
	}
	target := parent.items[place]
	if !target.isText() {
		return malformed("append-text finds no text at %s", fault.Quote(string(path.appendTo(nil))))
	}
	// Joined while still escaped, a surrogate pair that a sender has split is whole again.
	end := len(target.raw) - 1
	target.raw = append(target.raw[:end], value.raw[1:]...)
	d.undo = append(d.undo, func() { target.raw = append(target.raw[:end], '"') })
	return nil
}

func (d *Document) replace(parent *node, place int, value *node) {
	old := parent.items[place]
	parent.items[place] = value
	d.undo = append(d.undo, func() { parent.items[place] = old })
}

// slot returns the place of a key or an index, and makes one for a new key or the index after the last.
func (d *Document) slot(parent, segment *node) (place int, ok bool) {
	key, count := segment.text(), len(parent.items)
	switch {
	case !segment.isText() || parent.raw != nil:
		return 0, false
	case parent.isObject():
		if place, known := parent.index[key]; known {
			return place, true
		}
		parent.put(key, nil)
		d.undo = append(d.undo, func() {
			delete(parent.index, key)
			parent.keys, parent.items = parent.keys[:count], parent.items[:count]
		})
		return count, true
	}
	place, err := strconv.Atoi(key)
	if err != nil || strconv.Itoa(place) != key || place < 0 || place > count {
		return 0, false
	}
	if place == count {
		parent.items = append(parent.items, nil)
		d.undo = append(d.undo, func() { parent.items = parent.items[:count] })
	}
	return place, true
}
