// Package schema describes the method table for the generators, from the Go types of its parameters and
// results, their tags and their doc comments. It must be used from the checkout's root.
package schema

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/explore"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// Method is an entry of the table.
type Method struct {
	api.Method
	Params, Result *Object
}

// Methods returns the table, sorted by name.
func Methods() []Method {
	var methods []Method
	for _, method := range api.Methods() {
		methods = append(methods, Method{
			Method: method,
			Params: objectOf(method.Params),
			Result: objectOf(method.Result),
		})
	}
	return methods
}

// BoundMethods returns the methods that each binding gets without code of its own.
func BoundMethods() []Method {
	return slices.DeleteFunc(Methods(), func(method Method) bool { return method.Binding == "" })
}

// HandWrappedResults returns the results of the methods that Python and Node both wrap by hand. Those of bound
// methods, and all objects inside either, get a type without being listed.
func HandWrappedResults() []*Object {
	return []*Object{
		ObjectOf[screen.Match](),
		ObjectOf[screen.Details](),
		ObjectOf[session.Settled](),
		ObjectOf[api.Animation](),
		ObjectOf[api.AuditReport](),
		ObjectOf[explore.Report](),
		ObjectOf[api.ExecResult](),
		ObjectOf[element.Element](),
		ObjectOf[model.Request](),
		ObjectOf[api.AuthResult](),
	}
}

// ResultObjects returns the objects in the results of a binding's hand-written methods and of the bound ones.
func ResultObjects(handWrapped []*Object) []*Object {
	roots := slices.Clone(handWrapped)
	for _, method := range BoundMethods() {
		roots = append(roots, method.Result)
	}
	return Reachable(roots...)
}

// Arguments returns the parameters that a binding takes by position, and those that it takes by name.
// The session is neither, since it is the receiver.
func (m Method) Arguments() (required, optional []Field) {
	for _, field := range m.Params.Except("session") {
		switch {
		case field.Required || field.binding == "argument":
			required = append(required, field)
		case field.binding != "omit":
			optional = append(optional, field)
		}
	}
	return required, optional
}

// MethodsWithEnvironment names the methods that depend on the caller's environment variables.
func MethodsWithEnvironment() []string {
	var names []string
	for _, method := range Methods() {
		if len(method.Params.Only("base_env")) > 0 {
			names = append(names, method.Name)
		}
	}
	return names
}

// MethodsWithSource names the methods that take the line of the test which calls them.
func MethodsWithSource() []string {
	var names []string
	for _, method := range Methods() {
		if method.TakesSource {
			names = append(names, method.Name)
		}
	}
	return names
}

// Durations returns the JSON name of each parameter that is a duration, by its OptionName.
func Durations() map[string]string {
	durations := map[string]string{}
	for _, object := range Reachable(ParamObjects()...) {
		for _, field := range object.Fields {
			if field.Type.Kind == Duration {
				durations[field.OptionName()] = field.Name
			}
		}
	}
	return durations
}

// ParamObjects returns the parameters of every method.
func ParamObjects() []*Object {
	var objects []*Object
	for _, method := range Methods() {
		objects = append(objects, method.Params)
	}
	return objects
}

// LibraryNames has the file name of the shared library, by the name that Python and Node give each system.
var LibraryNames = map[string]string{
	"linux":  "libtuiharness.so",
	"darwin": "libtuiharness.dylib",
	"win32":  "tuiharness.dll",
}
