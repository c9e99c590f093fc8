package gotest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// optionSource has the parameters that some functions take as options.
type optionSource struct {
	takenBy string
	fields  []schema.Field
}

func optionSources() []optionSource {
	sources := []optionSource{
		{"Spawn", schema.ObjectOf[api.SpawnParams]().Except("command", "name", "group")},
		{"input", schema.ObjectOf[api.SendParams]().Except("text", "keys", "paste", "submit", "base64", "focus")},
		{"the mouse", schema.ObjectOf[input.Mouse]().Only("button", "count", "modifiers")},
		{"Exec", schema.ObjectOf[api.ExecParams]().Only("secret", "timeout_ms")},
		{"waits", schema.ObjectOf[api.WaitParams]().Only("scrollback", "timeout_ms")},
		{"Expect", schema.ObjectOf[api.ExpectParams]().Only("scrollback", "timeout_ms")},
		{"ToMatchSnapshot", schema.ObjectOf[api.SnapshotParams]().Except("update")},
		{"Screen", schema.ObjectOf[api.ReadParams]().Except("select", "as_written")},
		{"Screenshot", schema.ObjectOf[api.ScreenshotParams]().Except("path", "format")},
		{"Close", schema.ObjectOf[api.Ending]().Fields},
	}
	for _, method := range terminalMethods() {
		_, optional := method.Arguments()
		sources = append(sources, optionSource{text.Pascal(method.Binding), optional})
	}
	return sources
}

// notOptions are the parameters that are arguments, or that a hand-written option sets.
var notOptions = []string{"session", "label", "cols", "rows"}

// goNames has the parameters for which Go has a word of its own.
var goNames = map[string]string{"cwd": "Dir"}

// option is one parameter, which may mean something else to each method.
type option struct {
	field schema.Field
	// meanings are in the order in which they were found. takenBy has the functions for each of them.
	meanings []string
	takenBy  map[string][]string
}

func optionsFile() string {
	options := map[string]*option{}
	for _, source := range optionSources() {
		for _, field := range source.fields {
			goType, _ := argumentOf(field.Type, "")
			if goType == "" || goType == "Locator" || slices.Contains(notOptions, field.Name) {
				continue
			}
			name := optionName(field)
			if options[name] == nil {
				options[name] = &option{field: field, takenBy: map[string][]string{}}
			}
			options[name].add(describe(field), source.takenBy)
		}
	}
	file := text.NewGoFile("tuitest")
	file.Line("\nimport (\n\"time\"\n\n\"github.com/tuiharness/tuiharness/core/api/param\"\n)")
	for _, name := range slices.Sorted(maps.Keys(options)) {
		options[name].write(file, name)
	}
	file.Line("\n// generatedOptions has the option that sets each parameter.")
	file.Line("var generatedOptions = map[string]string{")
	for _, name := range slices.Sorted(maps.Keys(options)) {
		file.Line("%q: %q,", options[name].field.Name, name)
	}
	file.Line("}")
	return file.FormattedGo()
}

func optionName(field schema.Field) string {
	name := cmp.Or(goNames[field.Name], text.Pascal(field.OptionName()))
	if field.Default == "true" {
		return "Without" + name
	}
	return "With" + name
}

func (o *option) add(meaning, takenBy string) {
	if o.takenBy[meaning] == nil {
		o.meanings = append(o.meanings, meaning)
	}
	o.takenBy[meaning] = append(o.takenBy[meaning], takenBy)
}

func (o *option) write(file *text.File, name string) {
	verb := "sets"
	if o.field.Default == "true" {
		verb = "turns off"
	}
	file.Line("\n// %s %s the parameter %q.", name, verb, o.field.Name)
	for _, meaning := range o.meanings {
		file.Line("//")
		file.Paragraph("// ", "For "+strings.Join(o.takenBy[meaning], ", ")+": "+meaning)
	}
	writeSetter(file, name, "Option", o.field)
}

// describe returns a field's comment with its values and its default.
func describe(field schema.Field) string {
	description := field.Describe(func(other schema.Field) string { return other.Name })
	if values := field.Type.Enum; values != nil {
		description += " It is one of " + text.Quoted(values, ", ") + "."
	}
	fallback := cmp.Or(field.Default, field.Otherwise)
	if field.Default != "" && field.Type.Kind == schema.Duration {
		fallback += " ms"
	}
	if fallback != "" && field.Type.Kind != schema.Boolean {
		description += " Default: " + fallback + "."
	}
	return strings.ReplaceAll(description, "`", `"`)
}

// filtersFile leaves out the fields that a method of Locator or a hand-written filter sets.
func filtersFile() string {
	file := text.NewGoFile("tuitest")
	writeFilters(file, "Filter", schema.ObjectOf[param.LocatorFields]().Except(
		"text", "regex", "of", "or", "and", "within", "nth", "has_text", "has_regex", "has_not_text", "has_not_regex"))
	writeFilters(file, "ElementFilter", schema.ObjectOf[param.ElementFilter]().Except(
		"role", "label", "label_regex", "exact"))
	return file.FormattedGo()
}

func writeFilters(file *text.File, filterType string, fields []schema.Field) {
	for _, field := range fields {
		if goType, _ := argumentOf(field.Type, ""); goType != "" {
			file.Line("")
			file.Paragraph("// ", field.GoComment())
			writeSetter(file, field.GoName, filterType, field)
		}
	}
}

// writeSetter writes a function that sets one field. A switch needs no argument, since it has only one use.
func writeSetter(file *text.File, name, resultType string, field schema.Field) {
	const form = "func %s(%s) %s { return set(%q, %v) }"
	if field.Type.Kind == schema.Boolean && !field.Type.Nullable {
		file.Line(form, name, "", resultType, field.Name, field.Default != "true")
		return
	}
	goType, value := argumentOf(field.Type, "value")
	file.Line(form, name, "value "+goType, resultType, field.Name, value)
}

var simpleTypes = map[schema.Kind]string{
	schema.String:  "string",
	schema.Color:   "string",
	schema.Boolean: "bool",
	schema.Integer: "int",
	schema.Rows:    "int",
	schema.Number:  "float64",
}

// argumentOf returns the Go type of an argument, and the expression that makes a parameter of it. The type is "" for
// one that needs hand-written code.
func argumentOf(t schema.Type, name string) (goType, value string) {
	switch {
	case t.Kind == schema.Duration:
		return "time.Duration", "param.Millis(" + name + ")"
	case t.Kind == schema.List && t.Element.Kind == schema.String:
		return "...string", name
	case t.Object == schema.ObjectOf[param.LocatorFields]():
		return "Locator", name
	default:
		return simpleTypes[t.Kind], name
	}
}
