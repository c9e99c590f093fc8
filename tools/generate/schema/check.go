package schema

import (
	"fmt"
	"slices"
)

// Problems says what is wrong with some methods, as far as that would make the bindings misbehave.
func Problems(methods []Method) []string {
	var params []*Object
	var problems []string
	for _, method := range methods {
		params = append(params, method.Params)
		if method.Binding != "" {
			problems = append(problems, bindingProblems(method)...)
		}
	}
	return append(problems, durationClashes(Reachable(params...))...)
}

func bindingProblems(method Method) []string {
	var problems []string
	for _, field := range method.Params.Fields {
		if field.Type.Innermost().Format == "pattern" {
			problem := fmt.Sprintf("%s takes the pattern %s: wrap it by hand", method.Name, field.Name)
			problems = append(problems, problem)
		}
		if field.Name == "signal" && !field.Required {
			problems = append(problems, method.Name+" has an option signal, which in Node is the AbortSignal")
		}
	}
	return problems
}

// durationClashes finds a parameter that is named as a duration is without its unit. The bindings would take it for
// that duration, in every method.
func durationClashes(objects []*Object) []string {
	var fields []Field
	for _, object := range objects {
		fields = append(fields, object.Fields...)
	}
	var problems []string
	for _, field := range fields {
		index := slices.IndexFunc(fields, func(other Field) bool {
			return other.Type.Kind == Duration && other.OptionName() == field.OptionName() && other.Name != field.Name
		})
		if index >= 0 {
			problem := fmt.Sprintf("the bindings cannot tell %s from %s", fields[index].Name, field.Name)
			problems = append(problems, problem)
		}
	}
	return slices.Compact(problems)
}
