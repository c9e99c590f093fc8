package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/api"
)

const module = "github.com/tuiharness/tuiharness/"

var (
	linkTarget = regexp.MustCompile(`\[(.*?)\]\(.*?\)`)
	goName     = regexp.MustCompile(`\b[A-Z]\w+`)
	parsed     = map[string][]*ast.File{}
)

// inspect visits the nodes of a package, apart from its tests.
func inspect(dir string, visit func(ast.Node) bool) {
	if parsed[dir] == nil {
		for _, path := range must(filepath.Glob(dir + "/*.go")) {
			if !strings.HasSuffix(path, "_test.go") {
				parsed[dir] = append(parsed[dir], must(parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)))
			}
		}
	}
	for _, file := range parsed[dir] {
		ast.Inspect(file, visit)
	}
}

// fieldComment returns a field's comment, with the JSON names of the fields that it mentions.
func fieldComment(object reflect.Type, field reflect.StructField) (comment string) {
	inspect(strings.TrimPrefix(object.PkgPath(), module), func(node ast.Node) bool {
		if spec, ok := node.(*ast.TypeSpec); ok {
			return spec.Name.Name == object.Name()
		}
		if declared, ok := node.(*ast.Field); ok && declared.Tag != nil && declared.Names[0].Name == field.Name {
			comment = strings.Join(strings.Fields(declared.Doc.Text()), " ")
		}
		return true
	})
	comment = goName.ReplaceAllStringFunc(comment, func(word string) string {
		if other, ok := object.FieldByName(word); ok && jsonName(other) != "" {
			return "`" + jsonName(other) + "`"
		}
		return word
	})
	return strings.NewReplacer("|", `\|`, " nil", " null").Replace(comment)
}

// listGoNames covers the SDK, the types that api.Invoke returns, and the keys of e2e.toml.
func listGoNames() {
	inspect("bindings/go", func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			receiver := ""
			if node.Recv != nil {
				receiver = strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*") + "."
			}
			if node.Name.IsExported() && (receiver == "" || ast.IsExported(receiver)) {
				public("go %s%s(%s) %s", receiver, node.Name, typesOf(node.Type.Params), typesOf(node.Type.Results))
			}
			return false
		case *ast.TypeSpec:
			listGoType(node)
		}
		return true
	})
	for _, method := range api.Methods() {
		public("go api.Invoke %s: %v", method.Name, method.Result)
	}
	for field := range reflect.TypeFor[agent.Profile]().Fields() {
		public("e2e.toml %s", field.Tag.Get("toml"))
	}
}

func listGoType(spec *ast.TypeSpec) {
	if !spec.Name.IsExported() {
		return
	}
	public("go %s", spec.Name)
	if object, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range object.Fields.List {
			for _, name := range field.Names {
				if name.IsExported() {
					public("go %s.%s: %s", spec.Name, name, types.ExprString(field.Type))
				}
			}
		}
	}
}

func typesOf(fields *ast.FieldList) string {
	var list []string
	if fields != nil {
		for _, field := range fields.List {
			for range max(1, len(field.Names)) {
				list = append(list, types.ExprString(field.Type))
			}
		}
	}
	return strings.Join(list, ", ")
}
