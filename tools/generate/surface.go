package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/tools/generate/gotest"
	"github.com/tuiharness/tuiharness/tools/generate/reference"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
)

// publicNames returns one line for each name of the table, the CLI, the Go packages and e2e.toml that released
// programs may depend on. tests/surface.py compares them with its record.
func publicNames() []string {
	names := slices.Concat(tableNames(), commandNames(), packageNames("bindings/go"))
	for _, name := range packageNames(gotest.Dir) {
		names = append(names, "go tuitest."+strings.TrimPrefix(name, "go "))
	}
	for code, kind := range fault.Catalog {
		names = append(names, fmt.Sprintf("error %s: %s", code, kind.Category))
	}
	for field := range reflect.TypeFor[profile.Profile]().Fields() {
		names = append(names, "e2e.toml "+field.Tag.Get("toml"))
	}
	return names
}

func tableNames() []string {
	var names []string
	for _, method := range schema.Methods() {
		names = append(names, "method "+method.Name)
		names = append(names, fmt.Sprintf("go api.Invoke %s: %v", method.Name, method.Method.Result))
		names = append(names, fieldNames("method "+method.Name+" takes", method.Params)...)
		names = append(names, fieldNames("method "+method.Name+" gives", method.Result)...)
	}
	for _, object := range reference.NestedObjects() {
		names = append(names, fieldNames("object "+object.Name+" has", object)...)
	}
	return names
}

var markdownLink = regexp.MustCompile(`\[(.*?)\]\(.*?\)`)

func fieldNames(owner string, object *schema.Object) []string {
	var names []string
	for _, field := range object.Fields {
		typeName := markdownLink.ReplaceAllString(reference.TypeName(field.Type), "$1")
		names = append(names, fmt.Sprintf("%s %s: %s", owner, field.Name, typeName))
	}
	return names
}

var (
	aliasList = regexp.MustCompile(`Aliases:\n  [^,]*, (.*)`)
	flagLine  = regexp.MustCompile(`(?m)^ +(-\w, )?--[\w-]+`)
)

func commandNames() []string {
	var names []string
	for _, command := range reference.Commands() {
		names = append(names, "command "+command.Name)
		if aliases := aliasList.FindStringSubmatch(command.Help); aliases != nil {
			for alias := range strings.SplitSeq(aliases[1], ", ") {
				names = append(names, fmt.Sprintf("command %s, also as %s", command.Name, alias))
			}
		}
		for _, line := range flagLine.FindAllString(command.Help, -1) {
			for flag := range strings.SplitSeq(strings.TrimSpace(line), ", ") {
				names = append(names, fmt.Sprintf("command %s %s", command.Name, flag))
			}
		}
	}
	return names
}

func packageNames(dir string) []string {
	var names []string
	for _, file := range schema.Parse(dir) {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				names = append(names, functionNames(node)...)
				return false
			case *ast.TypeSpec:
				names = append(names, typeNames(node)...)
			}
			return true
		})
	}
	return names
}

func functionNames(function *ast.FuncDecl) []string {
	name := function.Name.Name
	if function.Recv != nil {
		name = strings.TrimPrefix(typeList(function.Recv), "*") + "." + name
	}
	if !function.Name.IsExported() || !ast.IsExported(name) {
		return nil
	}
	return []string{fmt.Sprintf("go %s(%s) %s", name, typeList(function.Type.Params), typeList(function.Type.Results))}
}

func typeNames(spec *ast.TypeSpec) []string {
	if !spec.Name.IsExported() {
		return nil
	}
	names := []string{"go " + spec.Name.Name}
	object, ok := spec.Type.(*ast.StructType)
	if !ok {
		return names
	}
	for _, field := range object.Fields.List {
		for _, name := range field.Names {
			if name.IsExported() {
				names = append(names, fmt.Sprintf("go %s.%s: %s", spec.Name, name, types.ExprString(field.Type)))
			}
		}
	}
	return names
}

// typeList returns the type of each parameter or result, which is all that a caller depends on.
func typeList(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var list []string
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			list = append(list, types.ExprString(field.Type))
		}
	}
	return strings.Join(list, ", ")
}
