package tuitest

import (
	"cmp"
	"maps"
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/api/param"
)

// The options and filters that only set one parameter are generated.

// Option sets a parameter of a call. A later one replaces an earlier one, so a helper can put its defaults first.
// A call fails if it is given an option that it does not take.
type Option func(parameters map[string]any)

// Text is what to look for: a string, or a [*regexp.Regexp] in which ^ and $ match at the ends of each row.
type Text = any

// Area is a part of the screen: a [Region], or the matches of a [Text].
type Area = any

// Region is a rectangle of cells, counted from 0. Without a Width or a Height, it reaches to the edge of the screen.
type Region = param.Region

// handWrittenOptions has the option that sets each of the parameters that generatedOptions lacks.
var handWrittenOptions = map[string]string{
	"env": "WithEnv", "base_env": "WithCleanEnv", "wait_text": "WithWaitFor", "wait_regex": "WithWaitFor",
	"region": "WithRegion", "mask": "WithMask", "ignore": "WithIgnore", "quit": "WithQuit", "checks": "WithChecks",
	"seed": "WithSeed", "time_ms": "WithSearchTime", "inputs": "WithInputs", "forbid": "WithForbidden",
	"avoid": "WithAvoided", "copy": "WithCopied", "unconfined": "WithoutConfinement",
}

// optionFor returns the name of the option that sets a parameter, or else the parameter's own.
func optionFor(parameter string) string {
	return cmp.Or(generatedOptions[parameter], handWrittenOptions[parameter], parameter)
}

// set returns an Option or a filter that sets one field.
func set(name string, value any) func(map[string]any) {
	return func(fields map[string]any) { fields[name] = value }
}

// setText sets the one of two fields that goes with the text's type. The table refuses a value of any other type.
func setText(text Text, literalName, regexName string) func(map[string]any) {
	switch text := text.(type) {
	case *regexp.Regexp:
		return set(regexName, text.String())
	case []byte:
		return set(literalName, string(text))
	default:
		return set(literalName, text)
	}
}

// collect returns the fields that options or filters set.
func collect[F ~func(map[string]any)](setters ...F) params {
	fields := params{}
	for _, apply := range setters {
		apply(fields)
	}
	return fields
}

func withOptions(own params, options []Option) params {
	all := collect(options...)
	maps.Copy(all, own)
	return all
}

func join(options ...Option) Option {
	return func(parameters map[string]any) {
		for _, apply := range options {
			apply(parameters)
		}
	}
}

// WithSize sets the width and the height of a new terminal, which are 80 and 24 by default.
func WithSize(cols, rows int) Option { return join(set("cols", cols), set("rows", rows)) }

// WithEnv adds variables, each as NAME=VALUE, to the environment that a program inherits from the test. A NAME alone
// removes that variable.
func WithEnv(variables ...string) Option {
	return func(parameters map[string]any) {
		env, ok := parameters["env"].(params)
		if !ok {
			env = params{}
			parameters["env"] = env
		}
		for _, variable := range variables {
			name, value, hasValue := strings.Cut(variable, "=")
			env[name] = value
			if !hasValue {
				env[name] = nil
			}
		}
	}
}

// WithCleanEnv starts a program without the test's environment. It still gets TERM, LANG and what [WithEnv] adds.
func WithCleanEnv() Option { return set("base_env", params{}) }

// WithWaitFor makes [Terminal.Exec] return as soon as a text is in the output, as a server's is when it is ready.
func WithWaitFor(text Text) Option { return setText(text, "wait_text", "wait_regex") }

// WithRegion narrows a snapshot or a screenshot to a part of the screen.
func WithRegion(region Region) Option { return set("region", region) }

// WithMask hides the parts of a snapshot that change from run to run. It adds to an earlier WithMask.
func WithMask(areas ...Area) Option { return addAreas("mask", areas) }

// WithIgnore names the parts of the screen that do not count for [Terminal.WaitForStable] and
// [Terminal.WaitForChange]. It adds to an earlier WithIgnore.
func WithIgnore(areas ...Area) Option { return addAreas("ignore", areas) }

func addAreas(name string, areas []Area) Option {
	return func(parameters map[string]any) {
		all, _ := parameters[name].([]any)
		for _, area := range areas {
			all = append(all, encodeArea(area))
		}
		parameters[name] = all
	}
}

// encodeArea follows the table, to which a string is a regular expression.
func encodeArea(area Area) any {
	switch area := area.(type) {
	case *regexp.Regexp:
		return area.String()
	case string:
		return params{"text": area}
	default:
		return area
	}
}
