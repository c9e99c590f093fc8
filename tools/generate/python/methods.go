package python

import (
	"log"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

func methodsModule() string {
	module := newModule("The methods that come straight from the method table.",
		`from collections.abc import Mapping, Sequence
from typing import Any, Literal

from .._generated import values
from .._generated.values import Region
from .._types import Color, StrPath, Text
from .caller import Caller

__tracebackhide__ = True`)
	module.Line("\n\nclass TerminalMethods(Caller):\n    \"\"\"The generated methods of every terminal.\"\"\"")
	for _, method := range schema.BoundMethods() {
		if !method.NeedsAgent {
			writeMethod(module, method)
		}
	}
	module.Line("\n\nclass AgentMethods(Caller):\n    \"\"\"The generated methods of an agent.\"\"\"")
	for _, method := range schema.BoundMethods() {
		if method.NeedsAgent {
			writeMethod(module, method)
		}
	}
	return module.String()
}

// checkNameIsFree refuses a bound method that a hand-written one would hide.
func checkNameIsFree(name string) {
	for module, source := range asyncioSources() {
		isOfTerminal := !slices.Contains([]string{"methods.py", "locator.py", "assertions.py"}, module)
		if isOfTerminal && strings.Contains(source, " def "+name+"(") {
			log.Fatalf("the bound method %s is also written by hand, in aio/%s", name, module)
		}
	}
}

func writeMethod(module *text.File, method schema.Method) {
	checkNameIsFree(method.Binding)
	required, optional := method.Arguments()
	arguments := slices.Concat(required, optional)
	result := "values." + className(method.Result)
	if len(method.Result.Fields) == 0 {
		result = "None"
	}

	module.Line("\n    async def %s(\n        self,", method.Binding)
	for _, field := range required {
		writeAnnotation(module, "        ", field.OptionName(), argumentType(field.Type), ",")
	}
	if len(optional) > 0 {
		module.Line("        *,")
	}
	for _, field := range optional {
		ending := " | None = None,"
		if field.Default != "" {
			ending = " = " + defaultLiteral(field) + ","
		}
		writeAnnotation(module, "        ", field.OptionName(), argumentType(field.Type), ending)
	}
	module.Line("    ) -> %s:", result)
	writeMethodDocstring(module, method.Summary, arguments)

	assignment := "result = "
	if result == "None" {
		assignment = ""
	}
	module.Line("        %sawait self._call(\n            %q,", assignment, method.Name)
	for _, field := range arguments {
		module.Line("            %s=%[1]s,", field.OptionName())
	}
	module.Line("        )")
	if result != "None" {
		module.Line("        return %s.from_json(result)", result)
	}
}

func writeMethodDocstring(module *text.File, summary string, arguments []schema.Field) {
	module.Line(`        """`)
	module.Paragraph("        ", summary)
	if len(arguments) > 0 {
		module.Line("\n        Args:")
	}
	for _, field := range arguments {
		module.Line("            %s:", field.OptionName())
		module.Paragraph("                ", strings.ReplaceAll(describeArgument(field), `\`, `\\`))
	}
	module.Line(`        """`)
}
