package script

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"
)

// python writes a file for pytest, as ruff would format it.
type python struct {
	page
	// imports has the lines that import from the standard library.
	imports                []string
	usesRegion, usesExpect bool
}

// pythonWidth is ruff's default. A list that is spread at this width keeps its last comma, and so stays spread at any.
const pythonWidth = 88

func writePytest(s Script) string {
	p := &python{page: page{width: pythonWidth, indent: "    ", commentMark: "#"}}
	p.comment(0, s.Comment)
	p.line(0, "def test_"+s.identifier()+"(tui):")
	spawn := p.arguments("tui", p.spawn(s))
	if s.usesTerminal() {
		spawn = spawn.between("term = ", "")
	}
	p.write(1, spawn)
	p.steps(1, s.Steps, func(step Step) { p.write(1, p.statement(step.call())) })

	var blocks []string
	if len(p.imports) > 0 {
		order := []string{"import os", "import re", "from pathlib import Path"}
		used := slices.DeleteFunc(order, func(line string) bool { return !slices.Contains(p.imports, line) })
		blocks = append(blocks, strings.Join(used, "\n"))
	}
	if p.usesRegion {
		blocks = append(blocks, "from tuiharness import Region, expect")
	} else if p.usesExpect {
		blocks = append(blocks, "from tuiharness import expect")
	}
	if len(blocks) == 0 {
		return p.String()
	}
	return strings.Join(blocks, "\n\n") + "\n\n\n" + p.String()
}

func (p *python) spawn(s Script) call {
	var dir any = s.Dir
	if s.hasRelativeDir() {
		dir = p.pathFromHere(s.Dir)
	}
	return s.spawnIn(dir)
}

func (p *python) pathFromHere(dir string) source {
	p.imports = append(p.imports, "from pathlib import Path")
	path := "Path(__file__).parent"
	for dir == ".." || strings.HasPrefix(dir, "../") {
		path += ".parent"
		dir = strings.TrimPrefix(dir[len(".."):], "/")
	}
	if dir != "" && dir != "." {
		path += " / " + quote(dir, pythonEscape)
	}
	return source(path)
}

func (p *python) statement(c call) expression {
	receiver := "term"
	for _, link := range c.on.calls() {
		receiver = p.arguments(receiver, link).flat()
	}
	if c.asserts {
		p.usesExpect = true
		receiver = "expect(" + receiver + ")"
	}
	if c.output != nil {
		return atom("assert " + p.arguments(receiver, c).flat() + ".output == " + quote(*c.output, pythonEscape))
	}
	if c.not {
		c.name = "not_" + c.name
	}
	return p.arguments(receiver, c)
}

func (p *python) arguments(receiver string, c call) expression {
	items := p.values(c.args)
	for _, option := range c.options {
		items = append(items, p.named(option.name+"=", option.value))
	}
	return expression{open: receiver + "." + c.name + "(", items: items, close: ")"}
}

// named returns a value after its name. There, a long text stays in one piece.
func (p *python) named(name string, value any) expression {
	named := p.value(value).between(name, "")
	named.parts = nil
	return named
}

func (p *python) values(values []any) []expression {
	var items []expression
	for _, value := range values {
		items = append(items, p.value(value))
	}
	return items
}

func (p *python) value(value any) expression {
	switch value := value.(type) {
	case string:
		return pythonString(value)
	case bool:
		return atom(pascalCase(fmt.Sprint(value)))
	case time.Duration:
		return atom(fmt.Sprint(value.Seconds()))
	case []byte:
		return atom("b" + quoteBytes(value))
	case pattern:
		p.imports = append(p.imports, "import re")
		return expression{open: "re.compile(", items: []expression{pythonPattern(string(value))}, close: ")"}
	case secret:
		p.imports = append(p.imports, "import os")
		return atom("os.environ[" + quote(string(value), pythonEscape) + "]")
	case repeated:
		return atom(fmt.Sprintf("*[%s] * %d", quote(value.key, pythonEscape), value.count))
	case perCharacter:
		return atom(fmt.Sprintf("*[%s] * len(%s)", quote(value.key, pythonEscape), p.value(value.of).flat()))
	case rowRange:
		p.usesRegion = true
		return atom(fmt.Sprintf("Region(row=%d, height=%d)", value.first, value.count))
	case cell:
		return atom(fmt.Sprintf("(%d, %d)", value.row, value.col))
	case list:
		return expression{open: "[", items: p.values(value), close: "]"}
	case map[string]string:
		dict := expression{open: "{", close: "}"}
		for _, name := range sortedNames(value) {
			dict.items = append(dict.items, p.named(quote(name, pythonEscape)+": ", value[name]))
		}
		return dict
	default:
		return atom(fmt.Sprint(value))
	}
}

// A literal that is wider than longLiteral is written in parts, which end at a space after partWidth or at widestPart.
const (
	longLiteral = 94
	partWidth   = 60
	widestPart  = 76
)

func pythonString(text string) expression {
	literal := atom(quote(text, pythonEscape))
	if runewidth.StringWidth(literal.open) <= longLiteral {
		return literal
	}
	part := ""
	for _, r := range text {
		width := runewidth.StringWidth(quote(part, pythonEscape))
		followsWord := strings.HasSuffix(part, " ") && width >= partWidth
		if followsWord || width >= widestPart || strings.HasSuffix(part, "\n") {
			literal.parts = append(literal.parts, quote(part, pythonEscape))
			part = ""
		}
		part += string(r)
	}
	literal.parts = append(literal.parts, quote(part, pythonEscape))
	return literal
}

func pythonPattern(regex string) expression {
	if !isPrintable(regex) || strings.Contains(regex, `"`) {
		return pythonString(regex)
	}
	return atom(`r"` + regex + `"`)
}
