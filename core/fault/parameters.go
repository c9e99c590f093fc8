package fault

import (
	"regexp"
	"slices"
)

// parametersKey is the entry of an error's context that lists the parameters which its texts name. Each front end has
// its own spelling of them, such as settleTimeout or --timeout, and the list tells it which words to replace.
const parametersKey = "parameters"

// parameters has the type that a list has after a trip through JSON.
func (e *Error) parameters() []any {
	names, _ := e.Context[parametersKey].([]any)
	return names
}

// Naming says that some words of the message or the suggestion are the names of parameters.
func (e *Error) Naming(names ...string) *Error {
	for _, name := range names {
		e.Context[parametersKey] = append(e.parameters(), name)
	}
	return e
}

// NamingNone undoes Naming, for names that the caller has written in a file, where they have only one spelling.
func (e *Error) NamingNone() *Error {
	delete(e.Context, parametersKey)
	return e
}

// word takes a leading dot along, since a field inside another parameter is neither a flag nor an option of Go's.
var word = regexp.MustCompile(`\.?\w+`)

// Respelled returns a copy of the error that has each parameter as spell returns it.
func (e *Error) Respelled(spell func(parameter string) string) *Error {
	replace := func(name string) string {
		if slices.Contains(e.parameters(), any(name)) {
			return spell(name)
		}
		return name
	}
	respelled := *e
	respelled.Message = word.ReplaceAllStringFunc(e.Message, replace)
	respelled.Suggestion = word.ReplaceAllStringFunc(e.Suggestion, replace)
	return &respelled
}
