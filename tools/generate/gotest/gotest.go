// Package gotest writes the generated parts of package tuitest: names for the core's result types, an option for each
// simple parameter, a filter for each simple field of a locator, and the methods that the table binds.
package gotest

import (
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// Dir is the directory of package tuitest.
const Dir = "bindings/go/tuitest"

// Files returns the generated source files by their paths.
func Files() map[string]string {
	return map[string]string{
		Dir + "/generated_types.go":   typesFile(),
		Dir + "/generated_options.go": optionsFile(),
		Dir + "/generated_filters.go": filtersFile(),
		Dir + "/generated_methods.go": methodsFile(),
	}
}

// terminalMethods returns the bound methods that any terminal has.
func terminalMethods() []schema.Method {
	return slices.DeleteFunc(schema.BoundMethods(), func(method schema.Method) bool { return method.NeedsAgent })
}

// handWrappedResults are what the hand-written methods return. The results of bound methods, and all objects inside
// either, get a name without being listed.
var handWrappedResults = []*schema.Object{
	schema.ObjectOf[screen.Screen](),
	schema.ObjectOf[screen.Match](),
	schema.ObjectOf[session.Executed](),
	schema.ObjectOf[element.Element](),
	schema.ObjectOf[api.Picture](),
}

func typesFile() string {
	roots := slices.Clone(handWrappedResults)
	for _, method := range terminalMethods() {
		roots = append(roots, method.Result)
	}
	var aliases text.File
	imports := map[string]bool{}
	for _, object := range schema.Reachable(roots...) {
		if object.Go.Name() == "" {
			continue
		}
		imports[object.Go.PkgPath()] = true
		aliases.Line("")
		aliases.Paragraph("// ", object.Comment)
		aliases.Line("type %s = %s", object.Go.Name(), object.Go)
	}
	file := text.NewGoFile("tuitest")
	file.Line("\nimport (\n%s\n)", text.Quoted(slices.Sorted(maps.Keys(imports)), "\n"))
	file.WriteString(aliases.String())
	return file.FormattedGo()
}

func methodsFile() string {
	file := text.NewGoFile("tuitest")
	for _, method := range terminalMethods() {
		if !isHandWritten(text.Pascal(method.Binding)) {
			writeMethod(file, method)
		}
	}
	return file.FormattedGo()
}

// isHandWritten reports whether Terminal has a method outside the generated files.
func isHandWritten(name string) bool {
	return slices.ContainsFunc(schema.HandWritten(Dir), func(function *ast.FuncDecl) bool {
		if function.Recv == nil || function.Name.Name != name {
			return false
		}
		return types.ExprString(function.Recv.List[0].Type) == "*Terminal"
	})
}

func writeMethod(file *text.File, method schema.Method) {
	name := text.Pascal(method.Binding)
	required, _ := method.Arguments()
	var parameters, own []string
	for _, field := range required {
		argument := text.Camel(field.Name)
		goType, value := argumentOf(field.Type, argument)
		if goType == "" || strings.HasPrefix(goType, "...") {
			log.Fatalf("%s is too complex to generate: write Terminal.%s by hand in %s", field.Name, name, Dir)
		}
		parameters = append(parameters, argument+" "+goType)
		own = append(own, fmt.Sprintf("%q: %s", field.Name, value))
	}
	parameters = append(parameters, "options ...Option")
	call := fmt.Sprintf("(term, %q, params{%s}, options...)", method.Name, strings.Join(own, ", "))

	file.Line("")
	file.Paragraph("// ", name+" calls the method "+method.Name+": "+method.Summary)
	signature := "func (term *Terminal) " + name + "(" + strings.Join(parameters, ", ") + ")"
	if len(method.Result.Fields) == 0 {
		file.Line("%s {\nterm.tb.Helper()\nmust[any]%s\n}", signature, call)
		return
	}
	result := method.Result.Go.Name()
	if method.Method.Result.Kind() == reflect.Pointer {
		result = "*" + result
	}
	file.Line("%s %s {\nterm.tb.Helper()\nreturn must[%[2]s]%s\n}", signature, result, call)
}
