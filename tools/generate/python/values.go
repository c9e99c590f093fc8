package python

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
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// valueClass says how an object's dataclass departs from the rule. All of its fields may be empty.
type valueClass struct {
	name string
	// mixin is a class of _mixins.py with more methods.
	mixin string
	omit  []string
	// last is a field that the released class has at its end.
	last string
	// annotations replace the types of some fields.
	annotations map[string]string
	// isArgument says that users make one too, so that each field has a default.
	isArgument bool
}

var (
	position = schema.ObjectOf[screen.Position]()
	region   = schema.ObjectOf[param.Region]()
)

var valueClasses = map[*schema.Object]valueClass{
	region:                               {isArgument: true},
	schema.ObjectOf[screen.Screen]():     {mixin: "ScreenText", omit: []string{"details"}},
	schema.ObjectOf[screen.Match]():      {name: "MatchFields"},
	schema.ObjectOf[transcript.Output](): {mixin: "OutputText"},
	// These were released as any string, and a narrower type would fail users' type checks.
	schema.ObjectOf[element.Element](): {annotations: map[string]string{"role": "str"}},
	schema.ObjectOf[session.Settled](): {annotations: map[string]string{"reason": "str"}},
	schema.ObjectOf[screen.Mark]():     {annotations: map[string]string{"kind": "str"}},
	schema.ObjectOf[screen.Run]():      {annotations: map[string]string{"underline": "str | None"}},

	schema.ObjectOf[agent.Work]():     {name: "Subagent"},
	schema.ObjectOf[agent.ToolCall](): {annotations: map[string]string{"output": "str | None"}},
	schema.ObjectOf[api.AuthResult](): {name: "Auth", mixin: "TrueIfLoggedIn", omit: []string{"login", "url"}},
	schema.ObjectOf[model.Request](): {
		name:        "ModelRequest",
		last:        "body",
		annotations: map[string]string{"body": "dict[str, Any] | None"},
	},
}

// plainDicts are the objects that stay as JSON has them.
var plainDicts = []*schema.Object{schema.ObjectOf[screen.Modes](), schema.ObjectOf[thread.Part]()}

// tooLongToShow names the fields that a repr leaves out.
var tooLongToShow = []string{"Turn.screen", "ModelRequest.body"}

// classOf returns the object whose class stands for an object in Python, or nil for a plain dict.
func classOf(object *schema.Object) *schema.Object {
	switch {
	case slices.Contains(plainDicts, object):
		return nil
	case object == schema.ObjectOf[element.Bounds]():
		return region
	default:
		return object
	}
}

func className(object *schema.Object) string { return cmp.Or(valueClasses[object].name, object.Name) }

// valueObjects returns the objects that get a class.
func valueObjects() []*schema.Object {
	roots := slices.Concat([]*schema.Object{position, region}, schema.HandWrappedResults())
	return slices.DeleteFunc(schema.ResultObjects(roots), func(object *schema.Object) bool {
		return classOf(object) != object || len(object.Fields) == 0
	})
}

func valuesModule() string {
	module := newModule("What the core returns. Durations and times are in seconds.", `import dataclasses
from typing import Any, Literal

from .._mixins import OutputText, ScreenText, TrueIfLoggedIn
from .._types import Color`)
	for _, object := range valueObjects() {
		writeDataclass(module, object)
	}
	return module.String()
}

func writeDataclass(module *text.File, object *schema.Object) {
	class := valueClasses[object]
	name := className(object)
	fields := class.orderedFields(object)
	declared := fields
	base := class.mixin
	if object.Embeds(position) {
		base = position.Name
		declared = slices.DeleteFunc(slices.Clone(fields), func(field schema.Field) bool {
			return slices.Contains(position.Names(), field.Name)
		})
	}

	if class.mixin == "ScreenText" { // That mixin has a repr of its own.
		module.Line("\n\n@dataclasses.dataclass(frozen=True, repr=False)")
	} else {
		module.Line("\n\n@dataclasses.dataclass(frozen=True)")
	}
	if base == "" {
		module.Line("class %s:", name)
	} else {
		module.Line("class %s(%s):", name, base)
	}
	writeDocstring(module, "    ", pythonWords.Replace(object.Doc))
	module.Line("")
	for _, field := range declared {
		writeAnnotation(module, "    ", field.OptionName(), class.annotation(field), class.assignment(name, field))
		writeDocstring(module, "    ", describeValue(field))
	}

	module.Line("\n    @classmethod\n    def from_json(cls, json: dict[str, Any]) -> %s:", name)
	module.Line(`        """Ignores the fields that this version does not know."""`)
	module.Line("        return cls(")
	for _, field := range fields {
		module.Line("            %s=%s,", field.OptionName(), class.conversion(field))
	}
	module.Line("        )")
}

func describeValue(field schema.Field) string {
	if strings.HasSuffix(field.Name, "_ms") {
		return strings.ReplaceAll(describe(field), "milliseconds", "seconds")
	}
	return describe(field)
}

func (c valueClass) isOptional(field schema.Field) bool { return field.Omitted || c.isArgument }

// orderedFields puts the fields that have a default after the others, as a dataclass requires.
func (c valueClass) orderedFields(object *schema.Object) []schema.Field {
	var mandatory, optional []schema.Field
	others := object.Except(append(c.omit, c.last)...)
	for _, field := range slices.Concat(others, object.Only(c.last)) {
		if c.isOptional(field) {
			optional = append(optional, field)
		} else {
			mandatory = append(mandatory, field)
		}
	}
	return append(mandatory, optional...)
}

// emptyValue returns what stands for an optional field that is absent.
func emptyValue(field schema.Field) string {
	switch {
	case field.Default != "":
		return defaultLiteral(field)
	case field.Type.Nullable:
		return "None"
	case field.Type.Kind == schema.Boolean:
		return "False"
	case field.Type.Kind == schema.List:
		return "[]"
	default:
		return "None"
	}
}

func (c valueClass) annotation(field schema.Field) string {
	if own, ok := c.annotations[field.Name]; ok {
		return own
	}
	fieldType := field.Type
	if c.isOptional(field) && emptyValue(field) == "None" {
		fieldType.Nullable = true
	}
	return valueType(fieldType)
}

// assignment returns what follows a field's annotation.
func (c valueClass) assignment(className string, field schema.Field) string {
	switch {
	case slices.Contains(tooLongToShow, className+"."+field.Name):
		return " = dataclasses.field(repr=False)"
	case !c.isOptional(field):
		return ""
	case emptyValue(field) == "[]":
		return " = dataclasses.field(default_factory=list)"
	default:
		return " = " + emptyValue(field)
	}
}

// emptyCollections stand in for null, which is how Go encodes a list or a map that nothing was added to.
var emptyCollections = map[schema.Kind]string{schema.List: "[]", schema.Map: "{}"}

func (c valueClass) conversion(field schema.Field) string {
	fieldType := field.Type
	present := fmt.Sprintf("json[%q]", field.Name)
	source := present
	if c.isOptional(field) {
		source = getOrEmpty(field)
		fieldType.Nullable = emptyValue(field) == "None"
	}
	if strings.HasSuffix(field.Name, "_ms") {
		return source + " / 1000"
	}
	if empty, ok := emptyCollections[fieldType.Kind]; ok && !c.isOptional(field) {
		source += " or " + empty
	}
	return convert(fieldType, source, present)
}

// getOrEmpty returns the expression that reads a field which may be absent.
func getOrEmpty(field schema.Field) string {
	if empty := emptyValue(field); empty != "None" {
		return fmt.Sprintf("json.get(%q, %s)", field.Name, empty)
	}
	return fmt.Sprintf("json.get(%q)", field.Name)
}

// convert returns the expression that turns source into a value of its type. present is the same JSON
// value, spelt for where it is known to be there.
func convert(t schema.Type, source, present string) string {
	object := t.Innermost().Object
	if object == nil || classOf(object) == nil {
		return source
	}
	if t.Nullable {
		t.Nullable = false
		return convert(t, present, present) + " if " + source + " else None"
	}
	switch t.Kind {
	case schema.List:
		return "[" + convert(*t.Element, "item", "item") + " for item in " + source + "]"
	case schema.Map:
		return "{key: " + convert(*t.Element, "item", "item") + " for key, item in (" + source + ").items()}"
	default:
		return className(classOf(object)) + ".from_json(" + source + ")"
	}
}

func valueType(t schema.Type) string {
	switch {
	case t.Nullable && t.Kind != schema.Any:
		t.Nullable = false
		return valueType(t) + " | None"
	case t.Kind == schema.List:
		return "list[" + valueType(*t.Element) + "]"
	case t.Kind == schema.Map:
		return "dict[str, " + valueType(*t.Element) + "]"
	case t.Kind != schema.Struct:
		return simpleType(t)
	case classOf(t.Object) == nil:
		return "dict[str, Any]"
	default:
		return className(classOf(t.Object))
	}
}
