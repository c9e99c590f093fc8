package typescript

import (
	"cmp"
	"slices"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// valueType says how an object's interface departs from the rule. All of its fields may be empty.
type valueType struct {
	name string
	// base is a type that the interface extends.
	base string
	omit []string
	// fieldTypes replace the types of some fields.
	fieldTypes map[string]string
	// isArgument says that users make one too, so that each field is optional.
	isArgument bool
}

var (
	region       = schema.ObjectOf[param.Region]()
	screenObject = schema.ObjectOf[screen.Screen]()
	part         = schema.ObjectOf[thread.Part]()
)

// The types of a thread describe any backend's state, which may have more than ours fills in.
var valueTypes = map[*schema.Object]valueType{
	region:                             {isArgument: true},
	screenObject:                       {name: "ScreenFields", omit: []string{"details"}},
	schema.ObjectOf[screen.Match]():    {name: "MatchFields"},
	schema.ObjectOf[agent.Work]():      {name: "Subagent"},
	schema.ObjectOf[agent.ToolCall]():  {fieldTypes: map[string]string{"output": "string | null"}},
	schema.ObjectOf[agent.Dialog]():    {fieldTypes: map[string]string{"tool": "ToolPart"}},
	schema.ObjectOf[api.AuthResult]():  {name: "Auth", omit: []string{"login", "url"}},
	schema.ObjectOf[thread.Message]():  {fieldTypes: map[string]string{"parts": "(TextPart | ToolPart)[]"}},
	schema.ObjectOf[thread.Queued]():   {fieldTypes: map[string]string{"parts": "TextPart[]"}},
	schema.ObjectOf[thread.File]():     {name: "ThreadFile"},
	schema.ObjectOf[element.Element](): {fieldTypes: map[string]string{"role": "string"}},
	schema.ObjectOf[screen.Details](): {
		fieldTypes: map[string]string{"modes": "Partial<Modes> & Record<string, boolean | number | string>"},
	},
	schema.ObjectOf[screen.Modes](): {base: "Record<string, boolean | number | string>"},
	schema.ObjectOf[thread.State](): {
		name:       "ThreadState",
		fieldTypes: map[string]string{"files": "Record<string, Partial<ThreadFile> & { content?: string }>"},
	},
	schema.ObjectOf[model.Request](): {
		name:       "ModelRequest",
		fieldTypes: map[string]string{"body": "Record<string, unknown> | null"},
	},
}

func interfaceName(object *schema.Object) string { return cmp.Or(valueTypes[object].name, object.Name) }

// typeName is the name by which other types refer to an object. Screen adds its text by hand.
func typeName(object *schema.Object) string {
	if object == screenObject {
		return "Screen"
	}
	return interfaceName(object)
}

func fieldsOf(object *schema.Object) []schema.Field { return object.Except(valueTypes[object].omit...) }

// valueObjects returns the objects that get an interface. A part is a union, which is written by hand.
func valueObjects() []*schema.Object {
	roots := append([]*schema.Object{region}, schema.HandWrappedResults()...)
	roots = append(roots, schema.ObjectOf[thread.State]())
	return slices.DeleteFunc(schema.ResultObjects(roots), func(object *schema.Object) bool {
		return object == part || len(object.Fields) == 0
	})
}

func propertyName(field schema.Field) string { return text.Camel(field.Name) }

func valuesModule() string {
	module := newModule("What the core returns.", `import type { TextPart, ToolPart } from "../thread-types.js";
import type { Color, Screen } from "../values.js";`)
	for _, object := range valueObjects() {
		module.Line("")
		writeDoc(module, "", object.Doc)
		openInterface(module, interfaceName(object), valueTypes[object].base)
		for _, field := range fieldsOf(object) {
			writeDoc(module, "  ", field.Describe(propertyName))
			module.Line("  %s;", valueTypes[object].property(field))
		}
		module.Line("}")
	}
	return module.String()
}

func (v valueType) property(field schema.Field) string {
	fieldType := field.Type
	name := propertyName(field)
	if field.Omitted || v.isArgument {
		name += "?"
		fieldType.Nullable = false
	}
	return name + ": " + cmp.Or(v.fieldTypes[field.Name], resultType(fieldType))
}

func resultType(t schema.Type) string {
	switch {
	case t.Nullable:
		t.Nullable = false
		return resultType(t) + " | null"
	case t.Kind == schema.List:
		return arrayOf(resultType(*t.Element))
	case t.Kind == schema.Map:
		return "Record<string, " + resultType(*t.Element) + ">"
	case t.Kind == schema.Struct:
		return typeName(t.Object)
	default:
		return simpleType(t)
	}
}
