// Package python writes the generated parts of the Python binding: the types, the methods that the table
// binds, and the blocking API, which it derives from the asyncio one.
package python

import (
	"fmt"
	"log"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

const packageDir = "bindings/python/tuiharness/"

// Files returns the generated modules by their paths.
func Files() map[string]string {
	files := map[string]string{
		packageDir + "_generated/__init__.py": "# " + text.Notice + "\n",
		packageDir + "_generated/table.py":    tableModule(),
		packageDir + "_generated/values.py":   valuesModule(),
		packageDir + "_generated/options.py":  optionsModule(),
		packageDir + "aio/methods.py":         methodsModule(),
	}
	maps.Copy(files, blockingPackage(files))
	return files
}

// newModule starts a file. imports may have more names than it uses, since that depends on the table.
func newModule(doc, imports string) *text.File {
	module := new(text.File)
	module.Line("# %s\n\"\"\"%s\"\"\"\n", text.Notice, doc)
	module.Line("from __future__ import annotations\n\n%s", imports)
	return module
}

func tableModule() string {
	var module text.File
	module.Line("# %s\n\"\"\"What the binding must know about the method table.\"\"\"", text.Notice)
	writeDict(&module, "DURATIONS", schema.Durations())
	module.Line(`"""The parameter in milliseconds for each argument in seconds."""`)
	writeDict(&module, "LIBRARY_NAMES", schema.LibraryNames)
	module.Line(`"""The file name of the shared library, by sys.platform."""`)
	module.Line("\nMETHODS_WITH_ENVIRONMENT = {\n    %s,\n}", text.Quoted(schema.MethodsWithEnvironment(), ",\n    "))
	module.Line("\nMETHODS_WITH_SOURCE = {\n    %s,\n}", text.Quoted(schema.MethodsWithSource(), ",\n    "))
	return module.String()
}

func writeDict(module *text.File, name string, entries map[string]string) {
	module.Line("\n%s = {", name)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		module.Line("    %q: %q,", key, entries[key])
	}
	module.Line("}")
}

func writeDocstring(module *text.File, indent, doc string) {
	doc = strings.ReplaceAll(doc, `\`, `\\`)
	oneLine := indent + `"""` + doc + `"""`
	if len(oneLine) <= text.Width && !strings.HasSuffix(doc, `"`) {
		module.Line("%s", oneLine)
		return
	}
	module.Line(`%s"""`, indent)
	module.Paragraph(indent, doc)
	module.Line(`%s"""`, indent)
}

var pythonWords = strings.NewReplacer(" null", " None", " true", " True", " false", " False")

func describe(field schema.Field) string {
	return pythonWords.Replace(field.Describe(schema.Field.OptionName))
}

// describeArgument adds the default to a parameter's description.
func describeArgument(field schema.Field) string {
	switch {
	case field.Default != "":
		return describe(field) + " Default: " + defaultLiteral(field) + "."
	case field.Otherwise != "":
		return describe(field) + " Default: " + field.Otherwise + "."
	default:
		return describe(field)
	}
}

func defaultLiteral(field schema.Field) string {
	switch field.Type.Kind {
	case schema.Boolean:
		return text.Pascal(field.Default)
	case schema.String:
		return strconv.Quote(field.Default)
	case schema.Duration:
		milliseconds, _ := strconv.ParseFloat(field.Default, 64) // Package decode has checked the tag.
		return fmt.Sprint(milliseconds / 1000)
	default:
		return field.Default
	}
}

var simpleTypes = map[schema.Kind]string{
	schema.String:   "str",
	schema.Boolean:  "bool",
	schema.Integer:  "int",
	schema.Number:   "float",
	schema.Any:      "Any",
	schema.Duration: "float",
	schema.Bytes:    "str",
	schema.Color:    "Color",
	schema.Rows:     "bool | int",
	schema.TodoText: "str | Mapping[str, str]",
}

func simpleType(t schema.Type) string {
	if t.Enum != nil {
		return "Literal[" + text.Quoted(t.Enum, ", ") + "]"
	}
	name, ok := simpleTypes[t.Kind]
	if !ok {
		log.Fatalf("Python has no type for %v: wrap the method by hand", t.Go)
	}
	return name
}

// writeAnnotation writes "name: annotation" and what follows it, with a long Literal's values one a line.
func writeAnnotation(module *text.File, indent, name, annotation, suffix string) {
	line := indent + name + ": " + annotation + suffix
	values, isLiteral := strings.CutPrefix(annotation, "Literal[")
	if len(line) <= text.Width || !isLiteral {
		module.Line("%s", line)
		return
	}
	values, rest, _ := strings.Cut(values, "]")
	module.Line("%s%s: Literal[", indent, name)
	module.Paragraph(indent+"    ", values)
	module.Line("%s]%s%s", indent, rest, suffix)
}
