// Package tree holds JSON as a tree that can be changed. Unlike a Go map, an object keeps the order of its keys,
// which has a meaning in a thread's messages. Strings and numbers keep their spelling.
package tree

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// MaxDepth bounds the nesting of a tree.
const MaxDepth = 200

// Node is a scalar, an array or an object. The methods that only read accept a nil Node as a missing value.
type Node struct {
	// Scalar is the JSON of a string, a number, a boolean or null. It is nil for an array or an object.
	Scalar []byte
	// Items has the elements of an array, or the values of an object.
	Items []*Node
	// Keys has the key of each of an object's items.
	Keys []string
	// positions finds a key in Keys. It is nil unless the node is an object.
	positions map[string]int
}

// NewObject returns an empty object.
func NewObject() *Node { return &Node{positions: map[string]int{}} }

// Parse reads JSON that comes from outside. It fails with BAD_STREAM.
func Parse(data []byte) (*Node, error) {
	if Depth(data) > MaxDepth {
		return nil, fault.New(fault.BadStream, "a value is nested more than %d deep", MaxDepth)
	}
	if !json.Valid(data) {
		return nil, fault.New(fault.BadStream, "%s is not valid JSON", fault.Quote(string(data)))
	}
	return build(gjson.ParseBytes(data)), nil
}

// ParseValid reads JSON that is known to be valid and within MaxDepth.
func ParseValid(text string) *Node { return build(gjson.Parse(text)) }

func build(value gjson.Result) *Node {
	switch {
	case value.IsObject():
		object := NewObject()
		for key, member := range value.ForEach {
			object.Put(key.Str, build(member))
		}
		return object
	case value.IsArray():
		array := &Node{}
		for _, element := range value.ForEach {
			array.Items = append(array.Items, build(element))
		}
		return array
	default:
		return &Node{Scalar: []byte(value.Raw)}
	}
}

// Depth returns how deeply valid JSON is nested.
func Depth(data []byte) int {
	var depth, deepest int
	inString := false
	for at := 0; at < len(data); at++ {
		char := data[at]
		switch {
		case char == '"':
			inString = !inString
		case inString:
			if char == '\\' {
				at++ // The escaped character may be a quote.
			}
		case char == '[' || char == '{':
			depth++
			deepest = max(deepest, depth)
		case char == ']' || char == '}':
			depth--
		}
	}
	return deepest
}

// IsNull reports whether the value is null or missing.
func (n *Node) IsNull() bool { return n == nil || string(n.Scalar) == "null" }

// IsScalar reports whether the value is a string, a number, a boolean or null.
func (n *Node) IsScalar() bool { return n != nil && n.Scalar != nil }

// IsString reports whether the value is a string.
func (n *Node) IsString() bool { return n.IsScalar() && n.Scalar[0] == '"' }

// IsObject reports whether the value is an object.
func (n *Node) IsObject() bool { return n != nil && n.positions != nil }

// IsArray reports whether the value is an array.
func (n *Node) IsArray() bool { return n != nil && !n.IsScalar() && !n.IsObject() }

// Text returns the content of a string, and "" for any other value.
func (n *Node) Text() string {
	if !n.IsString() {
		return ""
	}
	return gjson.ParseBytes(n.Scalar).Str
}

// Position returns the index in Items of an object's key.
func (n *Node) Position(key string) (position int, found bool) {
	if !n.IsObject() {
		return 0, false
	}
	position, found = n.positions[key]
	return position, found
}

// Get returns the value of an object's key, or nil.
func (n *Node) Get(key string) *Node {
	position, found := n.Position(key)
	if !found {
		return nil
	}
	return n.Items[position]
}

// Put sets the value of an object's key. A new key goes to the end, and an old one keeps its position.
func (n *Node) Put(key string, value *Node) {
	if position, found := n.positions[key]; found {
		n.Items[position] = value
		return
	}
	n.positions[key] = len(n.Items)
	n.Keys = append(n.Keys, key)
	n.Items = append(n.Items, value)
}

// RemoveLast removes the last item of an array or an object.
func (n *Node) RemoveLast() {
	last := len(n.Items) - 1
	n.Items = n.Items[:last]
	if n.IsObject() {
		delete(n.positions, n.Keys[last])
		n.Keys = n.Keys[:last]
	}
}

// JSON returns the value without any spaces, or nil if it is missing.
func (n *Node) JSON() json.RawMessage {
	if n == nil {
		return nil
	}
	return n.appendTo(nil)
}

// MarshalJSON implements json.Marshaler.
func (n *Node) MarshalJSON() ([]byte, error) { return n.JSON(), nil }

func (n *Node) appendTo(out []byte) []byte {
	if n.IsScalar() {
		return append(out, n.Scalar...)
	}
	brackets := "[]"
	if n.IsObject() {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for position, item := range n.Items {
		if position > 0 {
			out = append(out, ',')
		}
		if n.IsObject() {
			out = gjson.AppendJSONString(out, n.Keys[position])
			out = append(out, ':')
		}
		out = item.appendTo(out)
	}
	return append(out, brackets[1])
}
