package main

import (
	"go/parser"
	"go/token"
	"testing"
)

func TestOnlyATestedDeclarationMayStandInAHeader(t *testing.T) {
	for statement, wanted := range map[string]int{
		"if ok {}":                       0,
		"if err := f(); err != nil {}":   0,
		"switch kind := f(); kind {}":    0,
		"if err = f(); err != nil {}":    1,
		"if box := f(); other {}":        1,
		"if stop(); other {}":            1,
		"if ok {} else if n++; n > 1 {}": 1,
		"switch kind := f(); {}":         1,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p\nfunc _() { "+statement+" }", 0)
		if err != nil {
			t.Fatal(err)
		}
		if found := len(hiddenSteps(file)); found != wanted {
			t.Errorf("%s: found %d hidden steps, want %d", statement, found, wanted)
		}
	}
}
