package typescript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/schema"
)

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
