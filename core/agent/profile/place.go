package profile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// keyPath leads to a value. Each step is a key's name, or the index of a list's item.
type keyPath []any

func (p keyPath) with(step any) keyPath { return append(slices.Clip(p), step) }

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// String spells the path as TOML does, as in agents.claude.config."settings.json".list[0].
func (p keyPath) String() string {
	var text strings.Builder
	for _, step := range p {
		name, isName := step.(string)
		switch {
		case !isName:
			fmt.Fprintf(&text, "[%d]", step)
		case bareKey.MatchString(name):
			text.WriteString("." + name)
		default:
			text.WriteString("." + strconv.Quote(name))
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// nest returns the smallest document that has a value at the path.
func (p keyPath) nest(value any) any {
	for _, step := range slices.Backward(p) {
		if name, isName := step.(string); isName {
			value = Table{name: value}
		} else {
			value = []any{value}
		}
	}
	return value
}

// place is where a key or a value stands in a TOML file. Places are worked out only to report an error, because
// the library's decoder keeps none.
type place struct {
	path  keyPath
	shape unstable.Shape
	// digits is the value as it was written, if it is a number.
	digits string
}

// lineOf returns the first line that has the path or, failing that, as much of it as possible.
func lineOf(content []byte, path keyPath) int {
	places := placesIn(content)
	for ; len(path) > 0; path = path[:len(path)-1] {
		if index := slices.IndexFunc(places, func(p place) bool { return slices.Equal(p.path, path) }); index >= 0 {
			return places[index].shape.Start.Line
		}
	}
	return 1
}

// numberAt returns the number that covers a position, if there is one.
func numberAt(content []byte, line, column int) (place, bool) {
	for _, each := range placesIn(content) {
		start := each.shape.Start
		covers := start.Line == line && start.Column <= column && column < start.Column+len(each.digits)
		if covers {
			return each, true
		}
	}
	return place{}, false
}

// placesIn lists the places in a file, up to its first syntax error.
func placesIn(content []byte) []place {
	var scan placeScanner
	scan.parser.Reset(content)
	var table keyPath
	for scan.parser.NextExpression() {
		if node := scan.parser.Expression(); node.Kind == unstable.KeyValue {
			scan.keyValue(table, node)
		} else {
			table = scan.key(nil, node)
		}
	}
	return scan.places
}

type placeScanner struct {
	parser unstable.Parser
	places []place
}

// key notes each part of a dotted key, and returns the whole path.
func (s *placeScanner) key(path keyPath, node *unstable.Node) keyPath {
	for parts := node.Key(); parts.Next(); {
		path = path.with(string(parts.Node().Data))
		s.places = append(s.places, place{path: path, shape: s.parser.Shape(parts.Node().Raw)})
	}
	return path
}

func (s *placeScanner) keyValue(table keyPath, node *unstable.Node) {
	s.value(s.key(table, node), node.Value())
}

func (s *placeScanner) value(path keyPath, node *unstable.Node) {
	children := node.Children()
	switch node.Kind {
	case unstable.InlineTable:
		for children.Next() {
			s.keyValue(path, children.Node())
		}
	case unstable.Array:
		for index := 0; children.Next(); index++ {
			s.value(path.with(index), children.Node())
		}
	case unstable.Integer, unstable.Float:
		s.places = append(s.places, place{path: path, shape: s.parser.Shape(node.Raw), digits: string(node.Data)})
	default:
		if node.Raw.Length > 0 {
			s.places = append(s.places, place{path: path, shape: s.parser.Shape(node.Raw)})
		}
	}
}
