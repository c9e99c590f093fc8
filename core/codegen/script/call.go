package script

import (
	"maps"
	"slices"
	"strings"
)

// call is a statement in no particular language. Its names are Python's.
//
// A value among its arguments and options is a string, an int, a bool, a time.Duration, a []byte, or one of the types
// below.
type call struct {
	// on is the locator whose method this is, or nil for the terminal.
	on *Locator
	// asserts makes it a method of expect(on), and not negates that.
	asserts, not bool
	name         string
	args         []any
	options      []option
	// output, if it is set, is what the field of that name in the call's result must be.
	output *string
}

// option is a named argument.
type option struct {
	name  string
	value any
}

type (
	// pattern is a regular expression.
	pattern string
	// secret is the value of the environment variable with this name.
	secret string
	// list is a list of values.
	list []any
	// cell is a place on the screen.
	cell struct{ row, col int }
	// rowRange is a region of whole rows.
	rowRange struct{ first, count int }
	// repeated is a key that stands for several arguments.
	repeated struct {
		key   string
		count int
	}
	// perCharacter is a key that stands for as many arguments as a secret has characters.
	perCharacter struct {
		key string
		of  secret
	}
	// source is code that is written as it is.
	source string
)

// with adds an option, unless it is absent.
func (c call) with(name string, value any, present bool) call {
	if present {
		c.options = append(slices.Clip(c.options), option{name, value})
	}
	return c
}

func (c call) isAssertion() bool { return c.asserts || c.output != nil }

func listOf[T any](items []T) list {
	values := make(list, len(items))
	for index, item := range items {
		values[index] = item
	}
	return values
}

func sortedNames(env map[string]string) []string { return slices.Sorted(maps.Keys(env)) }

func pascalCase(snake string) string {
	var name strings.Builder
	for word := range strings.SplitSeq(snake, "_") {
		if word != "" {
			name.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return name.String()
}

func camelCase(snake string) string {
	first, rest, _ := strings.Cut(snake, "_")
	return first + pascalCase(rest)
}
