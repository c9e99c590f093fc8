package typescript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/explore"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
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

// handWrappedResults are the results that the hand-written methods return. Those of bound methods, and all
// objects inside either, get an interface without being listed.
var handWrappedResults = []*schema.Object{
	region,
	schema.ObjectOf[screen.Match](),
	schema.ObjectOf[screen.Details](),
	schema.ObjectOf[session.Settled](),
	schema.ObjectOf[api.Animation](),
	schema.ObjectOf[api.AuditReport](),
	schema.ObjectOf[explore.Report](),
	schema.ObjectOf[api.ExecResult](),
	schema.ObjectOf[element.Element](),
	schema.ObjectOf[model.Request](),
	schema.ObjectOf[api.AuthResult](),
	schema.ObjectOf[thread.State](),
}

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
	return slices.DeleteFunc(schema.ResultObjects(handWrappedResults), func(object *schema.Object) bool {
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

// needsConversion reports whether an object, or one inside it, differs from its JSON.
func needsConversion(object *schema.Object) bool {
	if object.Go.PkgPath() == part.Go.PkgPath() {
		return false // A thread has the names of its own protocol.
	}
	return slices.ContainsFunc(schema.Reachable(object), func(inner *schema.Object) bool {
		return inner == screenObject || slices.ContainsFunc(inner.Fields, differsFromJSON)
	})
}

func differsFromJSON(field schema.Field) bool {
	return strings.Contains(field.Name, "_") || field.Type.Kind == schema.List || field.Type.Kind == schema.Map
}

func resultsModule() string {
	module := newModule("Turns the results of the method table into the binding's values.",
		`import { type Json, toScreen } from "../convert.js";
import type * as values from "./values.js";

export { toScreen };`)
	for _, object := range valueObjects() {
		if object == screenObject || !needsConversion(object) {
			continue
		}
		module.Line("\nexport function to%s(json: Json): values.%[1]s {\n  return {", typeName(object))
		for _, field := range fieldsOf(object) {
			source := "json." + field.Name
			property := propertyName(field) + ": " + convert(field.Type, orEmpty(field.Type, source))
			if field.Omitted {
				property = fmt.Sprintf("...(%s !== undefined && { %s })", source, property)
			}
			module.Line("    %s,", property)
		}
		module.Line("  };\n}")
	}
	return module.String()
}

// orEmpty replaces null, which is how Go encodes a list or a map that nothing was added to.
func orEmpty(t schema.Type, source string) string {
	switch t.Kind {
	case schema.List:
		return "(" + source + " ?? [])"
	case schema.Map:
		return "(" + source + " ?? {})"
	default:
		return source
	}
}

// convert returns the expression that turns source into a value of its type.
func convert(t schema.Type, source string) string {
	object := t.Innermost().Object
	switch {
	case object == nil || !needsConversion(object):
		return source
	case t.Nullable:
		t.Nullable = false
		return source + " && " + convert(t, source)
	case t.Kind == schema.List:
		return fmt.Sprintf("%s.map((item: Json) => %s)", source, convert(*t.Element, "item"))
	case t.Kind == schema.Map:
		const mapValues = "Object.fromEntries(Object.entries(%s).map(([key, item]) => [key, %s]))"
		return fmt.Sprintf(mapValues, source, convert(*t.Element, "item"))
	default:
		return "to" + typeName(object) + "(" + source + ")"
	}
}
