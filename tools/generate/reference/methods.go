// Package reference writes the pages of docs/reference.
package reference

import (
	"log"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

const notice = "`make generate` writes this page from the source."

// Files returns the pages by their paths.
func Files() map[string]string {
	return map[string]string{
		"docs/reference/methods.md": methodsPage(),
		"docs/reference/errors.md":  errorsPage(),
		"docs/reference/cli.md":     cliPage(),
	}
}

// introduction is the first sentence of the doc comment of a method's parameters, which the heading replaces.
var introduction = regexp.MustCompile(`^The parameters of [^.]*\. `)

func methodsPage() string {
	var page text.File
	page.Line("# Method reference\n")
	page.Line("%s [Methods](../guides/methods.md) says how the main ones behave.", notice)
	for _, method := range schema.Methods() {
		page.Line("\n## %s\n", method.Name)
		summary := method.Summary
		if introduction.MatchString(method.Params.Doc) {
			summary += " " + introduction.ReplaceAllString(method.Params.Doc, "")
		}
		page.Line("%s", summary)
		if method.Params == schema.ObjectOf[api.InputMessage]() {
			page.Line("\nIt takes one [agentInput message](../guides/threads.md#agentinput).")
		}
		writeParams(&page, "Parameter", method.Params)
		writeResults(&page, "Result", method.Result)
	}
	page.Line("\n## Objects")
	inParams := schema.Reachable(schema.ParamObjects()...)
	for _, object := range NestedObjects() {
		page.Line("\n### %s\n\n%s", object.Name, object.Doc)
		if slices.Contains(inParams, object) {
			writeParams(&page, "Field", object)
		} else {
			writeResults(&page, "Field", object)
		}
	}
	return page.String()
}

// NestedObjects returns the objects that fields refer to, sorted by name.
func NestedObjects() []*schema.Object {
	var roots []*schema.Object
	for _, method := range schema.Methods() {
		for _, field := range slices.Concat(method.Params.Fields, method.Result.Fields) {
			roots = append(roots, field.Type.Innermost().Object)
		}
	}
	objects := schema.Reachable(roots...)
	slices.SortFunc(objects, func(a, b *schema.Object) int {
		if a.Name == b.Name && a != b {
			log.Fatalf("%v and %v have the same name: add one to objectNames in package schema", a.Go, b.Go)
		}
		return strings.Compare(a.Name, b.Name)
	})
	return objects
}

func writeParams(page *text.File, heading string, object *schema.Object) {
	if len(object.Fields) == 0 {
		return
	}
	page.Line("\n| %s | Type | Default | Description |\n|---|---|---|---|", heading)
	for _, field := range object.Fields {
		page.Line("| `%s` | %s | %s | %s |", field.Name, TypeName(field.Type), defaultOf(field), describe(field))
	}
}

func writeResults(page *text.File, heading string, object *schema.Object) {
	if len(object.Fields) == 0 {
		return
	}
	page.Line("\n| %s | Type | Description |\n|---|---|---|", heading)
	for _, field := range object.Fields {
		typeName := TypeName(field.Type)
		if field.Omitted {
			typeName += ", or absent"
		} else if field.Type.Nullable {
			typeName += ", or null"
		}
		page.Line("| `%s` | %s | %s |", field.Name, typeName, describe(field))
	}
}

// TypeName returns a type as the reference spells it, in Markdown.
func TypeName(t schema.Type) string {
	switch t.Kind {
	case schema.List, schema.Map:
		return string(t.Kind) + " of " + TypeName(*t.Element)
	case schema.Struct:
		return "[" + t.Object.Name + "](#" + strings.ToLower(t.Object.Name) + ")"
	default:
		return string(t.Kind)
	}
}

func defaultOf(field schema.Field) string {
	needsSession := field.Name == "session" && field.Otherwise == ""
	switch {
	case field.Required || needsSession:
		return "required"
	case field.Default != "":
		return "`" + field.Default + "`"
	case field.Otherwise != "":
		return field.Otherwise
	case field.Type.Kind == schema.Boolean && !field.Type.Nullable:
		return "`false`"
	default:
		return "none"
	}
}

func describe(field schema.Field) string {
	description := field.Describe(func(other schema.Field) string { return other.Name })
	if values := field.Type.Innermost().Enum; values != nil {
		description += " The values are `" + text.Quoted(values, "`, `") + "`."
	}
	return strings.ReplaceAll(description, "|", `\|`)
}
