package viewer

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// The app's modules use only these two forms: an import of names, and an export in front of a declaration.
var (
	importStatement = regexp.MustCompile(`(?m)^import (\{[^}]*\}) from "([^"]+)";$`)
	exportStatement = regexp.MustCompile(`(?m)^export ((?:async )?(?:function|class|const) (\w+))`)
)

// link joins an ES module and all that it imports into one script, since a page that is one file cannot import
// others. Each module becomes a function that returns its exports, so its names stay its own.
func link(entry string, read func(path string) string) string {
	l := linker{read: read, isAdded: map[string]bool{}}
	l.script.WriteString("\nconst modules = {};\n")
	l.add(entry)
	return l.script.String()
}

type linker struct {
	read    func(path string) string
	isAdded map[string]bool
	script  strings.Builder
}

// add writes a module after those that it imports.
func (l *linker) add(name string) {
	if l.isAdded[name] {
		return
	}
	l.isAdded[name] = true
	code := importStatement.ReplaceAllStringFunc(l.read(name), func(statement string) string {
		parts := importStatement.FindStringSubmatch(statement)
		imported := path.Join(path.Dir(name), parts[2])
		l.add(imported)
		return fmt.Sprintf("const %s = modules[%q];", parts[1], imported)
	})
	var exports []string
	for _, parts := range exportStatement.FindAllStringSubmatch(code, -1) {
		exports = append(exports, parts[2])
	}
	code = exportStatement.ReplaceAllString(code, "$1")
	const wrapper = "\nmodules[%q] = (() => {\n%s\nreturn { %s };\n})();\n"
	fmt.Fprintf(&l.script, wrapper, name, code, strings.Join(exports, ", "))
}
