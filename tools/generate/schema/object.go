package schema

import (
	"reflect"
	"slices"
	"strings"
)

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
