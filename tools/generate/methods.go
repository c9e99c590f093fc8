package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

// ownForms describes the types whose JSON does not follow from their Go kind.
var ownForms = map[reflect.Type]string{
	reflect.TypeFor[api.Millis]():        "ms",
	reflect.TypeFor[param.Rows]():        "integer or true",
	reflect.TypeFor[param.StableFor]():   "ms or true",
	reflect.TypeFor[param.Baseline]():    "hash or true",
	reflect.TypeFor[param.Color]():       "colour",
	reflect.TypeFor[screen.Color]():      "colour",
	reflect.TypeFor[param.Area]():        "pattern, `{text}` or [Region](#region)",
	reflect.TypeFor[param.Todo]():        "string or [Todo](#todo)",
	reflect.TypeFor[api.Step]():          "[step](../guides/cli.md#pipelines)",
	reflect.TypeFor[api.InputMessage]():  "[agentInput message](../guides/threads.md#agentinput)",
	reflect.TypeFor[api.JSON]():          "any",
	reflect.TypeFor[param.FileContent](): "any",
	reflect.TypeFor[json.RawMessage]():   "any",
	reflect.TypeFor[[]byte]():            "base64",
	reflect.TypeFor[thread.Messages]():   "map of [Message](#message)",
}

// checkedForms has the fields from which each of these types is decoded.
var checkedForms = map[reflect.Type]reflect.Type{
	reflect.TypeFor[param.Locator]():  reflect.TypeFor[param.LocatorFields](),
	reflect.TypeFor[param.Rule]():     reflect.TypeFor[param.RuleFields](),
	reflect.TypeFor[param.Scripted](): reflect.TypeFor[param.ScriptedFields](),
}

// objects has the types that fields refer to, by the names of their sections.
var objects = map[string]reflect.Type{"Message": reflect.TypeFor[thread.Message]()}

func methodsPage() string {
	page := fmt.Sprintf("# Method reference\n\n%s [Methods](../guides/methods.md) says how the main ones behave, with their defaults.\n", notice)
	for _, method := range api.Methods() {
		public("method %s", method.Name)
		page += fmt.Sprintf("\n## %s\n\n%s\n", method.Name, method.Summary) +
			fieldTable("Parameter", "method "+method.Name+" takes", method.Params) + fieldTable("Result", "method "+method.Name+" gives", method.Result)
	}
	sections := map[string]string{}
	for len(sections) < len(objects) {
		for name, object := range maps.Clone(objects) {
			if sections[name] == "" {
				sections[name] = "\n### " + name + "\n" + fieldTable("Field", "object "+name+" has", object)
			}
		}
	}
	page += "\n## Objects\n"
	for _, name := range slices.Sorted(maps.Keys(sections)) {
		page += sections[name]
	}
	return page
}

func fieldTable(heading, owner string, object reflect.Type) string {
	if object.Kind() == reflect.Pointer {
		object = object.Elem()
	}
	if form, ok := ownForms[object]; ok {
		return fmt.Sprintf("\nIt takes one %s.\n", form)
	}
	rows := fieldRows(owner, object)
	if rows == "" {
		return ""
	}
	return fmt.Sprintf("\n| %s | Type | |\n|---|---|---|\n%s", heading, rows)
}

func fieldRows(owner string, object reflect.Type) (rows string) {
	if object.Kind() == reflect.Pointer {
		object = object.Elem()
	}
	for field := range object.Fields() {
		if name := jsonName(field); field.Anonymous && name == "" {
			rows += fieldRows(owner, field.Type)
		} else if name != "" && name != "-" {
			form := formOf(field.Type)
			public("%s %s: %s", owner, name, linkTarget.ReplaceAllString(form, "$1"))
			rows += fmt.Sprintf("| `%s` | %s | %s |\n", name, form, fieldComment(object, field))
		}
	}
	return rows
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

var kindForms = map[reflect.Kind]string{
	reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer", reflect.Float64: "number", reflect.Interface: "any",
}

func formOf(t reflect.Type) string {
	if form, ok := ownForms[t]; ok {
		return form
	}
	switch t.Kind() {
	case reflect.Pointer:
		return formOf(t.Elem())
	case reflect.Slice:
		return "list of " + formOf(t.Elem())
	case reflect.Map:
		return "map of " + formOf(t.Elem())
	case reflect.Struct:
		return linkTo(t)
	}
	if kindForms[t.Kind()] == "" {
		log.Fatalf("add %v to ownForms", t)
	}
	return kindForms[t.Kind()]
}

// sectionNames settles the names that two packages have.
var sectionNames = map[reflect.Type]string{
	reflect.TypeFor[thread.Request](): "ThreadRequest", reflect.TypeFor[thread.Error](): "ThreadError", reflect.TypeFor[thread.Status](): "ThreadStatus",
}

func linkTo(t reflect.Type) string {
	name := t.Name()
	if own, ok := sectionNames[t]; ok {
		name = own
	}
	if fields, ok := checkedForms[t]; ok {
		t = fields
	}
	if other, ok := objects[name]; ok && other != t {
		log.Fatalf("add %v or %v to sectionNames", t, other)
	}
	objects[name] = t
	return fmt.Sprintf("[%s](#%s)", name, strings.ToLower(name))
}

func errorsPage() string {
	page := fmt.Sprintf("# Error reference\n\n%s [Methods](../guides/methods.md#errors) has an error's fields, and the bindings' classes.\n\n", notice) +
		"| Code | Category | Retryable | |\n|---|---|---|---|\n"
	for _, code := range slices.Sorted(maps.Keys(fault.Catalog)) {
		kind := fault.Catalog[code]
		public("error %s: %s", code, kind.Category)
		page += fmt.Sprintf("| `%s` | %s | %s | %s |\n", code, kind.Category, map[bool]string{true: "yes"}[kind.Retryable], kind.Meaning)
	}
	return page
}
