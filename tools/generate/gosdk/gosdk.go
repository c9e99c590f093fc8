// Package gosdk writes the generated parts of the Go SDK: its result types, which are copies so that the SDK
// links none of the core, and the methods that the table binds.
package gosdk

import (
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

const dir = "bindings/go"

// Files returns the generated source files by their paths.
func Files() map[string]string {
	methods := methodsToGenerate()
	return map[string]string{
		dir + "/generated_types.go":   typesFile(methods),
		dir + "/generated_methods.go": methodsFile(methods),
	}
}

// methodsToGenerate returns the bound methods, but for those whose name a hand-written function has.
func methodsToGenerate() []schema.Method {
	handWritten := map[string]bool{}
	for _, function := range schema.HandWritten(dir) {
		handWritten[function.Name.Name] = true
	}
	var methods []schema.Method
	for _, method := range schema.BoundMethods() {
		if !handWritten[text.Pascal(method.Binding)] {
			methods = append(methods, method)
		}
	}
	return methods
}

func methodsFile(methods []schema.Method) string {
	file := text.NewGoFile("tuiharness")
	file.Line("\nimport \"context\"")
	for _, method := range methods {
		writeMethod(file, method)
	}
	return file.FormattedGo()
}

func writeMethod(file *text.File, method schema.Method) {
	name := text.Pascal(method.Binding)
	required, optional := method.Arguments()
	parameters := []string{"ctx context.Context", "id string"}
	var params []string
	for _, field := range required {
		argument := text.Camel(field.Name)
		parameters = append(parameters, argument+" "+argumentType(field.Type))
		params = append(params, `"`+field.Name+`": `+argument)
	}
	parameters = append(parameters, "options ...Option")

	file.Line("")
	file.Paragraph("// ", name+" calls the method "+method.Name+": "+method.Summary+describeOptions(optional))
	signature := "func (c *Client) " + name + "(" + strings.Join(parameters, ", ") + ")"
	const call = "c.callWithOptions(ctx, id, %q, %s, Params{%s}, options)"
	if len(method.Result.Fields) == 0 {
		file.Line("%s error {", signature)
		file.Line("return "+call+"\n}", method.Name, "nil", strings.Join(params, ", "))
		return
	}
	file.Line("%s (%s, error) {\nvar result %[2]s", signature, structName(method.Result))
	file.Line("err := "+call, method.Name, "&result", strings.Join(params, ", "))
	file.Line("return result, err\n}")
}

func describeOptions(optional []schema.Field) string {
	var names []string
	for _, field := range optional {
		names = append(names, field.Name)
	}
	if names == nil {
		return ""
	}
	return " An Option may set " + text.Quoted(names, ", ") + "."
}

func argumentType(t schema.Type) string {
	switch t.Kind {
	case schema.Struct:
		return "Params"
	case schema.List:
		return "[]" + argumentType(*t.Element)
	default:
		t.Nullable = false
		return goType(t)
	}
}
