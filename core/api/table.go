package api

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
)

// Version is the version of the core, which the bindings check when they load it.
const Version = "0.1.0"

// MaxRequestBytes bounds the parameters of one call.
const MaxRequestBytes = decode.MaxBytes

// Millis is a duration, given as a number of milliseconds. Front ends use it for their own parameters too.
type Millis = param.Millis

// JSON is any value, left as it was given.
type JSON = param.JSON

// Decode reads a front end's own JSON object into a struct as strictly as the table reads parameters.
func Decode(data []byte, params any) error { return decode.Params("the request", data, params) }

// Method is one entry of the table.
type Method struct {
	Name    string
	Summary string
	// Params and Result are the types of the request and the reply.
	Params, Result reflect.Type
	// Binding is the name, in snake case, under which make generate gives the method to Python, Node and
	// Go. It is "" for a method that the bindings wrap by hand or do not offer.
	Binding string
	// NeedsAgent says that the method refuses a session that holds no conversation.
	NeedsAgent bool
	// TakesSource says that the parameters embed Caller.
	TakesSource bool

	ordered      bool
	keepsRequest bool
	handle       func(c *call, params any) (any, error)
}

var methods = map[string]Method{}

// register adds a method to the table.
func register[P, R any](name, summary string, handle func(*call, *P) (R, error), options ...option) {
	method := Method{
		Name:    name,
		Summary: summary,
		Params:  reflect.TypeFor[P](),
		Result:  reflect.TypeFor[R](),
		handle:  func(c *call, params any) (any, error) { return handle(c, params.(*P)) },
	}
	_, method.TakesSource = any(new(P)).(fromCaller)
	for _, apply := range options {
		apply(&method)
	}
	methods[name] = method
}

type option func(*Method)

// ordered is for a method that sends input. Such calls on one session run one at a time, in the order in
// which they were made.
func ordered(m *Method) { m.ordered = true }

// keepsRequest is for a method that needs its parameters as they were written.
func keepsRequest(m *Method) { m.keepsRequest = true }

// needsAgent is for a method whose session must hold a conversation.
func needsAgent(m *Method) { m.NeedsAgent = true }

// boundAs gives a method that takes a session to each binding, under a name in snake case.
func boundAs(name string) option { return func(m *Method) { m.Binding = name } }

// IsMethod reports whether the table has a method.
func IsMethod(name string) bool {
	_, ok := methods[name]
	return ok
}

// TakesSource reports whether a method takes the line of the test that calls it.
func TakesSource(name string) bool { return methods[name].TakesSource }

// Methods returns the table, sorted by name.
func Methods() []Method {
	return slices.SortedFunc(maps.Values(methods), func(a, b Method) int { return strings.Compare(a.Name, b.Name) })
}
