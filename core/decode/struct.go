package decode

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// field is what a struct's tags say about one of its fields.
type field struct {
	name  string
	index []int
	// fallback is the field's default, and is not valid if it has none.
	fallback reflect.Value
}

// layout describes a struct's fields, those of embedded structs included.
type layout struct {
	byName   map[string]field
	defaults []field
	required []field
	// listed has the names that an error may offer.
	listed []string
}

var layouts sync.Map

func layoutOf(structType reflect.Type) *layout {
	if cached, ok := layouts.Load(structType); ok {
		return cached.(*layout)
	}
	found := &layout{byName: map[string]field{}}
	for _, declared := range reflect.VisibleFields(structType) {
		name, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		if name == "" {
			continue
		}
		described := field{name: name, index: declared.Index, fallback: parseDefault(declared)}
		found.byName[name] = described
		if declared.Tag.Get("listed") != "false" {
			found.listed = append(found.listed, name)
		}
		if described.fallback.IsValid() {
			found.defaults = append(found.defaults, described)
		}
		if declared.Tag.Get("required") == "true" {
			found.required = append(found.required, described)
		}
	}
	layouts.Store(structType, found)
	return found
}

// parseDefault panics on a tag that does not fit its field, which is a mistake in the source.
func parseDefault(declared reflect.StructField) reflect.Value {
	text, ok := declared.Tag.Lookup("default")
	if !ok {
		return reflect.Value{}
	}
	if declared.Type.Kind() == reflect.String {
		text = strconv.Quote(text)
	}
	value := reflect.New(declared.Type).Elem()
	if err := decodeValue(gjson.Parse(text), value, declared.Name); err != nil {
		panic(err)
	}
	return value
}

// FieldNames returns the JSON names of the fields of the struct T.
func FieldNames[T any]() []string {
	return slices.Sorted(maps.Keys(layoutOf(reflect.TypeFor[T]()).byName))
}

// Defaults returns the struct T as an empty object decodes to it.
func Defaults[T any]() *T {
	params := new(T)
	fillDefaults(reflect.ValueOf(params).Elem(), nil)
	return params
}

// CheckRequired refuses a struct that lacks a required field. owner names it in the error.
func CheckRequired(owner string, pointer any) error {
	object := reflect.ValueOf(pointer).Elem()
	for _, required := range layoutOf(object.Type()).required {
		if object.FieldByIndex(required.index).IsZero() {
			return fault.New(fault.Validation, "%s needs the field %q", owner, required.name).Naming(required.name)
		}
	}
	return nil
}

func decodeStruct(object gjson.Result, target reflect.Value, path string) error {
	if !object.IsObject() {
		return WrongType(object, path, "an object")
	}
	fields := layoutOf(target.Type()).byName
	// A field that is null or "" is mentioned but not given, and so gets its default.
	var mentioned, given []string
	for key, value := range object.ForEach {
		described, known := fields[key.Str]
		if !known {
			return unknownField(path, key.Str, slices.Sorted(slices.Values(layoutOf(target.Type()).listed)))
		}
		if slices.Contains(mentioned, key.Str) {
			return fault.New(fault.Validation, "%s is given twice", joinPath(path, key.Str))
		}
		mentioned = append(mentioned, key.Str)
		if value.Type == gjson.Null {
			continue
		}
		if err := decodeField(value, target, described, path); err != nil {
			return err
		}
		if value.Raw != `""` {
			given = append(given, key.Str)
		}
	}
	fillDefaults(target, given)
	return nil
}

func unknownField(path, name string, known []string) error {
	failure := fault.Unknown(fault.Validation, strings.TrimSpace(path+" field"), name, known).
		Naming(fault.Shorten(name, shownBytes))
	if nearest, isClose := failure.Context["nearest"].(string); isClose {
		return failure.Naming(nearest)
	}
	return failure.Naming(known...)
}

// decodeField reads one field of a struct. An error that starts with the field's path names that field.
func decodeField(value gjson.Result, object reflect.Value, described field, objectPath string) error {
	path := joinPath(objectPath, described.name)
	err := decodeValue(value, object.FieldByIndex(described.index), path)
	if err != nil && strings.HasPrefix(err.Error(), path) {
		return fault.From(err).Naming(described.name)
	}
	return err
}

func fillDefaults(target reflect.Value, given []string) {
	for _, described := range layoutOf(target.Type()).defaults {
		if !slices.Contains(given, described.name) {
			target.FieldByIndex(described.index).Set(described.fallback)
		}
	}
}
