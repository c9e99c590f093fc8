package schema

import (
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"path/filepath"
	"strings"
)

var parsedPackages = map[string][]*ast.File{}

// Parse returns the files of the package in a directory, apart from its tests.
func Parse(dir string) []*ast.File {
	if files, ok := parsedPackages[dir]; ok {
		return files
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*.go")) // It fails only for a malformed pattern.
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		parsedPackages[dir] = append(parsedPackages[dir], file)
	}
	return parsedPackages[dir]
}

// HandWritten returns the functions and methods of the package in a directory that are not generated.
func HandWritten(dir string) []*ast.FuncDecl {
	var functions []*ast.FuncDecl
	for _, file := range Parse(dir) {
		if ast.IsGenerated(file) {
			continue
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				functions = append(functions, function)
			}
		}
	}
	return functions
}
