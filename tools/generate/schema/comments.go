package schema

import (
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const module = "github.com/tuiharness/tuiharness/"

// declarationOf returns a named type's declaration and its doc comment, or nil for a type without a name.
func declarationOf(named reflect.Type) (*ast.TypeSpec, *ast.CommentGroup) {
	if named.Name() == "" {
		return nil, nil
	}
	for _, file := range Parse(strings.TrimPrefix(named.PkgPath(), module)) {
		for node := range ast.Preorder(file) {
			group, ok := node.(*ast.GenDecl)
			if !ok || group.Tok != token.TYPE {
				continue
			}
			index := slices.IndexFunc(group.Specs, func(spec ast.Spec) bool {
				return spec.(*ast.TypeSpec).Name.Name == named.Name()
			})
			if index >= 0 {
				return group.Specs[index].(*ast.TypeSpec), group.Doc
			}
		}
	}
	return nil, nil
}

func oneLine(comment *ast.CommentGroup) string {
	return strings.Join(strings.Fields(comment.Text()), " ")
}

func typeComment(structType reflect.Type) string {
	_, comment := declarationOf(structType)
	return oneLine(comment)
}

func fieldComment(structType reflect.Type, name string) string {
	spec, _ := declarationOf(structType)
	if spec == nil {
		return ""
	}
	for node := range ast.Preorder(spec) {
		if field, ok := node.(*ast.Field); ok && len(field.Names) == 1 && field.Names[0].Name == name {
			return oneLine(field.Doc)
		}
	}
	return ""
}

var subject = regexp.MustCompile(`^\w+ (is |are )?`)

// withoutSubject drops the Go name that a doc comment starts with: "Row is the top row" becomes "The top row".
func withoutSubject(comment string) string {
	rest := subject.ReplaceAllString(comment, "")
	if rest == "" {
		return ""
	}
	return strings.ToUpper(rest[:1]) + rest[1:]
}

var capitalised = regexp.MustCompile(`\b[A-Z]\w+`)

// GoComment returns the field's doc comment as it stands in the core.
func (f Field) GoComment() string { return f.comment }

// Describe returns the field's description. nameOf spells the other fields that it mentions.
func (f Field) Describe(nameOf func(Field) string) string {
	first, rest, _ := strings.Cut(withoutSubject(f.comment), " ")
	rest = capitalised.ReplaceAllStringFunc(rest, func(word string) string {
		index := slices.IndexFunc(f.owner.Fields, func(other Field) bool { return other.GoName == word })
		if index < 0 {
			return word
		}
		return "`" + nameOf(f.owner.Fields[index]) + "`"
	})
	return strings.TrimSpace(first + " " + rest)
}

// Undocumented lists the fields of the table that have no doc comment that starts with their name.
func Undocumented() []string {
	roots := ParamObjects()
	for _, method := range Methods() {
		roots = append(roots, method.Result)
	}
	var missing []string
	for _, object := range Reachable(roots...) {
		for _, field := range object.Fields {
			if !strings.HasPrefix(field.comment, field.GoName+" ") {
				missing = append(missing, fmt.Sprintf("%v.%s", object.Go, field.GoName))
			}
		}
	}
	return missing
}
