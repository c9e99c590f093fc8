package typescript

import (
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// methodsClass is a generated base class of a hand-written one.
type methodsClass struct {
	name, base string
	// from is the module that has the base class.
	from      string
	forAgents bool
}

var (
	terminalMethods = methodsClass{name: "TerminalMethods", base: "Session", from: "../session.js"}
	agentMethods    = methodsClass{name: "AgentMethods", base: "Terminal", from: "../terminal.js", forAgents: true}
)

func methodsModule(class methodsClass) string {
	module := newModule("The methods that come straight from the method table.", "")
	module.Line(`
import { callOn } from "../calls.js";
import type { Json } from "../convert.js";
import { %s } from %q;
import type * as options from "./options.js";
import * as results from "./results.js";
import type * as values from "./values.js";
`, class.base, class.from)
	module.WriteString("export class " + class.name + " extends " + class.base + " {")
	for _, method := range schema.BoundMethods() {
		if method.NeedsAgent == class.forAgents {
			module.Line("")
			writeMethod(module, method)
		}
	}
	module.Line("}")
	return module.String()
}

func writeMethod(module *text.File, method schema.Method) {
	required, _ := method.Arguments()
	var parameters []string
	for _, field := range required {
		parameters = append(parameters, optionName(field)+": "+argumentType(field.Type))
	}
	parameters = append(parameters, "options?: options."+optionsName(method))
	call := fmt.Sprintf("await callOn<Json>(this, %q, %s, options)", method.Name, paramsLiteral(required))

	result := "values." + typeName(method.Result)
	body := "return " + call
	switch {
	case len(method.Result.Fields) == 0:
		result = "void"
		body = call
	case needsConversion(method.Result):
		body = "return results.to" + typeName(method.Result) + "(" + call + ")"
	}
	writeDoc(module, "  ", method.Summary)
	module.Line("  async %s(%s): Promise<%s> {", text.Camel(method.Binding), strings.Join(parameters, ", "), result)
	module.Line("    %s;\n  }", body)
}

// paramsLiteral returns the object that passes a method's arguments on under their JSON names.
func paramsLiteral(arguments []schema.Field) string {
	if len(arguments) == 0 {
		return "{}"
	}
	var properties []string
	for _, field := range arguments {
		property := optionName(field)
		if property != field.Name {
			property = field.Name + ": " + property
		}
		properties = append(properties, property)
	}
	return "{ " + strings.Join(properties, ", ") + " }"
}
