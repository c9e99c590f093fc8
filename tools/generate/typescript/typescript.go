// Package typescript writes the generated parts of the Node binding: the types, the functions that turn
// results into them, and the methods that the table binds.
package typescript

import (
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

const dir = "bindings/node/src/generated/"

// Files returns the generated modules by their paths.
func Files() map[string]string {
	return map[string]string{
		dir + "agentcore.ts":        agentCoreModule(),
		dir + "table.ts":            tableModule(),
		dir + "values.ts":           valuesModule(),
		dir + "results.ts":          resultsModule(),
		dir + "options.ts":          optionsModule(),
		dir + "terminal-methods.ts": methodsModule(terminalMethods),
		dir + "agent-methods.ts":    methodsModule(agentMethods),
	}
}

func newModule(doc, imports string) *text.File {
	module := new(text.File)
	module.Line("// %s\n// %s", text.Notice, doc)
	if imports != "" {
		module.Line("\n%s", imports)
	}
	return module
}

func tableModule() string {
	module := newModule("What the binding must know about the method table.", "")
	durations := map[string]string{}
	for option, parameter := range schema.Durations() {
		durations[text.Camel(option)] = parameter
	}
	module.Line("\n/** The parameter for each option that is a duration. */")
	writeMap(module, "DURATIONS", durations)
	module.Line("\n/** The file name of the shared library, by process.platform. */")
	writeMap(module, "LIBRARY_NAMES", schema.LibraryNames)
	methods := text.Quoted(schema.MethodsWithEnvironment(), ", ")
	module.Line("\nexport const METHODS_WITH_ENVIRONMENT = new Set([%s]);", methods)
	methods = text.Quoted(schema.MethodsWithSource(), ",\n  ")
	module.Line("\nexport const METHODS_WITH_SOURCE = new Set([\n  %s,\n]);", methods)
	return module.String()
}

func writeMap(module *text.File, name string, entries map[string]string) {
	module.Line("export const %s = new Map([", name)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		module.Line("  [%q, %q],", key, entries[key])
	}
	module.Line("]);")
}

func writeDoc(module *text.File, indent, doc string) {
	doc = strings.ReplaceAll(doc, "*/", `*\/`)
	if oneLine := indent + "/** " + doc + " */"; len(oneLine) <= text.Width {
		module.Line("%s", oneLine)
		return
	}
	module.Line("%s/**", indent)
	module.Paragraph(indent+" * ", doc)
	module.Line("%s */", indent)
}

// openInterface starts an interface, which extends base unless that is "".
func openInterface(module *text.File, name, base string) {
	if base == "" {
		module.Line("export interface %s {", name)
	} else {
		module.Line("export interface %s extends %s {", name, base)
	}
}

var simpleTypes = map[schema.Kind]string{
	schema.String:   "string",
	schema.Boolean:  "boolean",
	schema.Integer:  "number",
	schema.Number:   "number",
	schema.Any:      "unknown",
	schema.Duration: "number",
	schema.Bytes:    "string",
	schema.Color:    "Color",
	schema.Rows:     "boolean | number",
	schema.TodoText: "string | Todo",
}

func simpleType(t schema.Type) string {
	if t.Enum != nil {
		return text.Quoted(t.Enum, " | ")
	}
	name, ok := simpleTypes[t.Kind]
	if !ok {
		log.Fatalf("TypeScript has no type for %v: wrap the method by hand", t.Go)
	}
	return name
}

func arrayOf(element string) string {
	if strings.Contains(element, "|") {
		return "(" + element + ")[]"
	}
	return element + "[]"
}
