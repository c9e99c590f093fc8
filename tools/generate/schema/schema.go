// Package schema describes the method table for the generators, from the Go types of its parameters and
// results, their tags and their doc comments. It must be used from the checkout's root.
package schema

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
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

// Object is a struct that appears in JSON.
type Object struct {
	Go   reflect.Type
	Name string
	// Comment is the type's doc comment, and Doc is that without the Go name that it starts with.
	Comment, Doc string
	// Fields include those of embedded structs.
	Fields []Field
}

// ObjectOf describes the struct T.
func ObjectOf[T any]() *Object { return objectOf(reflect.TypeFor[T]()) }

// Only returns the fields that have one of the JSON names.
func (o *Object) Only(names ...string) []Field {
	return slices.DeleteFunc(slices.Clone(o.Fields), func(f Field) bool { return !slices.Contains(names, f.Name) })
}

// Except returns the fields that have none of the JSON names.
func (o *Object) Except(names ...string) []Field {
	return slices.DeleteFunc(slices.Clone(o.Fields), func(f Field) bool { return slices.Contains(names, f.Name) })
}

// Embeds reports whether the object has all of base's fields because it embeds that struct.
func (o *Object) Embeds(base *Object) bool {
	field, ok := o.Go.FieldByName(base.Go.Name())
	return ok && field.Anonymous && field.Type == base.Go
}

// Names returns the JSON names of the fields.
func (o *Object) Names() []string {
	var names []string
	for _, field := range o.Fields {
		names = append(names, field.Name)
	}
	return names
}

// Field is a field of an object. Package api's doc comment explains the tags that it comes from.
type Field struct {
	// Name is the field's name in JSON.
	Name   string
	GoName string
	// Tag is the whole json tag.
	Tag  string
	Type Type
	// Omitted says that a result leaves the field out when it is empty.
	Omitted  bool
	Required bool
	// Default is the value of an absent parameter, as its tag spells it.
	Default string
	// Otherwise says in words what an absent parameter means.
	Otherwise string

	binding string
	comment string
	owner   *Object
}

// specialDurations has the names that are not the JSON name without its unit.
var specialDurations = map[string]string{"settle_ms": "settle_timeout", "draw_ms": "draw_timeout"}

// OptionName is the name of a parameter in the bindings, in snake case. A duration there has the
// language's own unit, and so loses its suffix.
func (f Field) OptionName() string {
	if special, ok := specialDurations[f.Name]; ok {
		return special
	}
	return strings.TrimSuffix(f.Name, "_ms")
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

// Reachable returns the roots and every object inside them, each once.
func Reachable(roots ...*Object) []*Object {
	var found []*Object
	var visit func(*Object)
	visit = func(object *Object) {
		if object == nil || slices.Contains(found, object) {
			return
		}
		found = append(found, object)
		for _, field := range object.Fields {
			visit(field.Type.Innermost().Object)
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return found
}

// LibraryNames has the file name of the shared library, by the name that Python and Node give each system.
var LibraryNames = map[string]string{
	"linux":  "libtuiharness.so",
	"darwin": "libtuiharness.dylib",
	"win32":  "tuiharness.dll",
}
