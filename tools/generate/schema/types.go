package schema

import (
	"encoding/json"
	"log"
	"reflect"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/explore"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Kind is a form that JSON takes. Its value is its name in the reference.
type Kind string

// The kinds. Those from Duration on have a meaning or a union of forms that a Go type of ours defines.
const (
	String  Kind = "string"
	Boolean Kind = "boolean"
	Integer Kind = "integer"
	Number  Kind = "number"
	Any     Kind = "any"
	List    Kind = "list"
	Map     Kind = "map"
	Struct  Kind = "object"

	Duration  Kind = "ms"
	Bytes     Kind = "base64"
	Color     Kind = "colour"
	Rows      Kind = "integer or true"
	StableFor Kind = "ms or true"
	Baseline  Kind = "hash or true"
	Area      Kind = "pattern, `{text}` or [Region](#region)"
	TodoText  Kind = "string or [Todo](#todo)"
	Step      Kind = "[step](../guides/cli.md#pipelines)"
)

// Type is the type of a field, or of the elements of a list or a map.
type Type struct {
	Kind Kind
	Go   reflect.Type
	// Nullable says that the value is a pointer in Go. A result may then be null, and a parameter absent.
	Nullable bool
	// Element is set for a list or a map, and Object for a struct.
	Element *Type
	Object  *Object
	// Enum and Format come from the field's tags, and are set on its strings.
	Enum   []string
	Format string
}

// Innermost returns what is inside any lists and maps.
func (t Type) Innermost() Type {
	if t.Element != nil {
		return t.Element.Innermost()
	}
	return t
}

// ownKinds has the types whose JSON does not follow from their Go kind.
var ownKinds = map[reflect.Type]Kind{
	reflect.TypeFor[param.Millis]():      Duration,
	reflect.TypeFor[param.Rows]():        Rows,
	reflect.TypeFor[param.StableFor]():   StableFor,
	reflect.TypeFor[param.Baseline]():    Baseline,
	reflect.TypeFor[param.Color]():       Color,
	reflect.TypeFor[screen.Color]():      Color,
	reflect.TypeFor[param.Area]():        Area,
	reflect.TypeFor[param.Todo]():        TodoText,
	reflect.TypeFor[api.Step]():          Step,
	reflect.TypeFor[param.JSON]():        Any,
	reflect.TypeFor[param.FileContent](): Any,
	reflect.TypeFor[json.RawMessage]():   Any,
	reflect.TypeFor[[]byte]():            Bytes,
}

// standIns has the types that are decoded from, or encoded as, another type.
var standIns = map[reflect.Type]reflect.Type{
	reflect.TypeFor[param.Locator]():   reflect.TypeFor[param.LocatorFields](),
	reflect.TypeFor[param.Rule]():      reflect.TypeFor[param.RuleFields](),
	reflect.TypeFor[param.Scripted]():  reflect.TypeFor[param.ScriptedFields](),
	reflect.TypeFor[thread.Messages](): reflect.TypeFor[map[string]thread.Message](),
}

var basicKinds = map[reflect.Kind]Kind{
	reflect.String:    String,
	reflect.Bool:      Boolean,
	reflect.Int:       Integer,
	reflect.Int64:     Integer,
	reflect.Float64:   Number,
	reflect.Interface: Any,
	reflect.Slice:     List,
	reflect.Map:       Map,
	reflect.Struct:    Struct,
}

// objectNames has the objects whose Go name would be unclear or ambiguous outside their package.
var objectNames = map[reflect.Type]string{
	reflect.TypeFor[param.LocatorFields]():  "Locator",
	reflect.TypeFor[param.RuleFields]():     "Rule",
	reflect.TypeFor[param.ScriptedFields](): "Scripted",
	reflect.TypeFor[param.CallFields]():     "ScriptedCall",
	reflect.TypeFor[explore.Report]():       "ExploreReport",
	reflect.TypeFor[explore.Failure]():      "ExploreFailure",
	reflect.TypeFor[explore.Step]():         "ExploreStep",
	reflect.TypeFor[thread.Request]():       "ThreadRequest",
	reflect.TypeFor[thread.Error]():         "ThreadError",
	reflect.TypeFor[thread.Status]():        "ThreadStatus",
}

func typeOf(goType reflect.Type, tag reflect.StructTag) Type {
	if goType.Kind() == reflect.Pointer {
		described := typeOf(goType.Elem(), tag)
		// A pointer to a screen only saves a copy.
		described.Nullable = tag.Get("nullable") != "false" && described.Go != reflect.TypeFor[screen.Screen]()
		return described
	}
	if kind, ok := ownKinds[goType]; ok {
		return Type{Kind: kind, Go: goType}
	}
	if standIn, ok := standIns[goType]; ok {
		goType = standIn
	}
	described := Type{Kind: basicKinds[goType.Kind()], Go: goType}
	switch described.Kind {
	case List, Map:
		element := typeOf(goType.Elem(), tag)
		element.Nullable = element.Nullable && element.Kind != Struct // No list of ours has a gap for an object.
		described.Element = &element
	case Struct:
		described.Object = objectOf(goType)
	case String:
		described.Format = tag.Get("format")
		if values, ok := tag.Lookup("enum"); ok {
			described.Enum = strings.Split(values, ",")
		}
	case "":
		log.Fatalf("%v has no form in JSON that the generator knows: add it to ownKinds", goType)
	}
	return described
}

var objects = map[reflect.Type]*Object{}

func objectOf(structType reflect.Type) *Object {
	if structType.Kind() == reflect.Pointer {
		structType = structType.Elem()
	}
	if known, ok := objects[structType]; ok {
		return known
	}
	comment := typeComment(structType)
	object := &Object{Go: structType, Name: structType.Name(), Comment: comment, Doc: withoutSubject(comment)}
	if name, ok := objectNames[structType]; ok {
		object.Name = name
	}
	objects[structType] = object // It is known before its fields are, since one of them may refer to it.
	object.addFields(structType)
	return object
}

// addFields adds those of the object's own struct, or of one that it embeds.
func (o *Object) addFields(structType reflect.Type) {
	if structType.Kind() == reflect.Pointer {
		structType = structType.Elem()
	}
	for declared := range structType.Fields() {
		tag := declared.Tag
		name, options, _ := strings.Cut(tag.Get("json"), ",")
		if declared.Anonymous && name == "" {
			o.addFields(declared.Type)
		}
		if name == "" || name == "-" || tag.Get("listed") == "false" {
			continue
		}
		o.Fields = append(o.Fields, Field{
			Name:      name,
			GoName:    declared.Name,
			Tag:       tag.Get("json"),
			Type:      typeOf(declared.Type, tag),
			Omitted:   strings.HasPrefix(options, "omit"),
			Required:  tag.Get("required") == "true",
			Default:   tag.Get("default"),
			Otherwise: tag.Get("otherwise"),
			binding:   tag.Get("binding"),
			comment:   fieldComment(structType, declared.Name),
			owner:     o,
		})
	}
}
