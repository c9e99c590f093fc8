// Command plaincode finds the if and switch statements that hide a step in their header. It checks the Go
// files that are named on its command line, and exits with 1 if it finds any.
//
// A header may declare what its condition tests, as in "if err := f(); err != nil". Anything else, such as
// an assignment or a call for its effect, belongs on a line of its own.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"slices"
)

func main() {
	log.SetFlags(0)
	positions := token.NewFileSet()
	status := 0
	for _, path := range os.Args[1:] {
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		for _, step := range hiddenSteps(file) {
			fmt.Printf("%s: put this step on a line of its own\n", positions.Position(step.Pos()))
			status = 1
		}
	}
	os.Exit(status)
}

func hiddenSteps(file *ast.File) []ast.Stmt {
	var steps []ast.Stmt
	for node := range ast.Preorder(file) {
		switch statement := node.(type) {
		case *ast.IfStmt:
			if hidesStep(statement.Init, statement.Cond) {
				steps = append(steps, statement.Init)
			}
		case *ast.SwitchStmt:
			if hidesStep(statement.Init, statement.Tag) {
				steps = append(steps, statement.Init)
			}
		}
	}
	return steps
}

// hidesStep reports whether header does anything but declare a variable that condition tests.
func hidesStep(header ast.Stmt, condition ast.Expr) bool {
	if header == nil {
		return false
	}
	declaration, ok := header.(*ast.AssignStmt)
	if !ok || declaration.Tok != token.DEFINE || condition == nil {
		return true
	}
	return !slices.ContainsFunc(declaration.Lhs, func(variable ast.Expr) bool {
		return mentions(condition, variable.(*ast.Ident).Name)
	})
}

func mentions(expression ast.Expr, name string) bool {
	for node := range ast.Preorder(expression) {
		if identifier, ok := node.(*ast.Ident); ok && identifier.Name == name {
			return true
		}
	}
	return false
}
