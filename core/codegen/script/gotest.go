package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// golang writes a file for go test, as gofmt would format it.
type golang struct {
	page
	secrets []string
	// imports has the packages of the standard library that the file uses.
	imports map[string]bool
}

const (
	goWidth = 110
	// wholeHistory is the number of rows that a terminal keeps by default.
	wholeHistory = 10_000
)

// staleProgramWarning is for a program in the package's own directory, which is likely to be built from it.
const staleProgramWarning = "go test does not build this program. If it is this package's own, use tuitest.SpawnMain."

func writeGo(s Script) string {
	g := &golang{page: page{width: goWidth, indent: "\t", commentMark: "//"}, secrets: s.Secrets()}
	g.imports = map[string]bool{"testing": true}
	g.line(0, "func "+s.goName()+"(t *testing.T) {")
	// gofmt would rewrite the lists and quotes of a comment above the function.
	g.comment(1, s.Comment)
	for _, name := range g.secrets {
		g.imports["os"] = true
		local := secretLocal(g.secrets, secret(name))
		g.line(1, fmt.Sprintf("%s := os.Getenv(%q)", local, name))
		g.line(1, fmt.Sprintf(`if %s == "" {`, local))
		g.line(2, fmt.Sprintf(`t.Fatal("%s is not set")`, name))
		g.line(1, "}")
	}
	if strings.HasPrefix(s.Command, "./") {
		g.comment(1, staleProgramWarning)
	}
	g.write(1, g.spawn(s))
	g.steps(1, s.Steps, g.step)
	g.line(0, "}")

	head := "package " + cmp.Or(s.GoPackage, "main_test") + "\n\nimport (\n"
	for _, name := range slices.Sorted(maps.Keys(g.imports)) {
		head += "\t" + strconv.Quote(name) + "\n"
	}
	return head + "\n\t\"github.com/tuiharness/tuiharness/bindings/go/tuitest\"\n)\n\n" + g.String()
}

func (s Script) goName() string {
	if s.identifier() == "main" {
		return "TestMainProgram" // TestMain means something else to go test.
	}
	return "Test" + pascalCase(s.identifier())
}

func (g *golang) step(step Step) {
	c := step.call()
	if c.output == nil {
		g.write(1, g.statement(c))
		return
	}
	g.line(1, "if got := "+g.statement(c).flat()+".Output; got != "+goString(*c.output)+" {")
	g.line(2, `t.Fatalf("the output is %q", got)`)
	g.line(1, "}")
}

func (g *golang) spawn(s Script) expression {
	var env list
	for _, name := range sortedNames(s.Env) {
		env = append(env, name+"="+s.Env[name])
	}
	// A Go test runs in the directory of its file.
	spawn := g.arguments("tuitest", call{name: "spawn", args: list{source("t"), s.Command}}.
		with("args", listOf(s.Args), len(s.Args) > 0).
		with("dir", s.Dir, s.Dir != "" && s.Dir != ".").
		with("env", env, len(env) > 0).
		with("size", list{s.Cols, s.Rows}, !s.hasDefaultSize()))
	if s.usesTerminal() {
		return spawn.between("term := ", "")
	}
	return spawn
}

func (g *golang) statement(c call) expression {
	receiver := "term"
	for _, link := range c.on.calls() {
		receiver = g.arguments(receiver, link).flat()
	}
	if c.asserts {
		subject := []expression{atom("t"), atom(receiver)}
		var own []option
		for _, option := range c.options {
			if option.name == "timeout" || option.name == "scrollback" {
				subject = append(subject, g.option(option))
			} else {
				own = append(own, option)
			}
		}
		c.options = own
		receiver = "tuitest.Expect(" + joinFlat(subject) + ")"
	}
	if c.not {
		receiver += ".Not()"
	}
	return g.arguments(receiver, inGo(c))
}

// inGo changes the calls that tuitest has in another shape than Python.
func inGo(c call) call {
	switch c.name {
	case "resize":
		return call{name: c.name, args: list{c.options[0].value, c.options[1].value}}
	case "to_match_screen_snapshot":
		c.name = "to_match_snapshot"
	}
	return c
}

func (g *golang) arguments(receiver string, c call) expression {
	items := g.values(c.args)
	options := c.options
	if c.name == "get_by_role" && len(options) == 2 { // Go has one filter for a label together with exact.
		options = []option{{"exact_label", options[0].value}}
	}
	for _, option := range options {
		items = append(items, g.option(option))
	}
	return expression{open: receiver + "." + pascalCase(c.name) + "(", items: items, close: ")"}
}

// goFilters has the options whose function is not called With….
var goFilters = map[string]string{
	"fg": "FG", "bg": "BG", "bold": "Bold", "underline": "Underline", "reverse": "Reverse",
	"label": "Label", "exact_label": "ExactLabel", "exact": "Exact",
}

func (g *golang) option(o option) expression {
	args, isList := o.value.(list)
	switch {
	case o.name == "secret" || o.name == "exact":
		args = nil
	case o.name == "scrollback":
		args = list{wholeHistory}
	case !isList:
		args = list{o.value}
	}
	function := cmp.Or(goFilters[o.name], "With"+pascalCase(o.name))
	return expression{open: "tuitest." + function + "(", items: g.values(args), close: ")"}
}

func (g *golang) values(values []any) []expression {
	var items []expression
	for _, value := range values {
		items = append(items, atom(g.value(value)))
	}
	return items
}

func (g *golang) value(value any) string {
	switch value := value.(type) {
	case string:
		return goString(value)
	case time.Duration:
		g.imports["time"] = true
		if value%time.Second == 0 {
			return fmt.Sprintf("%d*time.Second", value/time.Second)
		}
		return fmt.Sprintf("%d*time.Millisecond", value.Milliseconds())
	case []byte:
		return "[]byte(" + quoteBytes(value) + ")"
	case pattern:
		g.imports["regexp"] = true
		return "regexp.MustCompile(" + goString(string(value)) + ")"
	case secret:
		return secretLocal(g.secrets, value)
	case repeated:
		g.imports["slices"] = true
		return fmt.Sprintf("slices.Repeat([]string{%q}, %d)...", value.key, value.count)
	case perCharacter:
		g.imports["slices"] = true
		return fmt.Sprintf("slices.Repeat([]string{%q}, len([]rune(%s)))...", value.key, g.value(value.of))
	case rowRange:
		return fmt.Sprintf("tuitest.Region{Row: %d, Height: new(%d)}", value.first, value.count)
	case cell:
		return fmt.Sprintf("tuitest.Position{Row: %d, Col: %d}", value.row, value.col)
	default:
		return fmt.Sprint(value)
	}
}

func goString(text string) string {
	if strings.ContainsAny(text, `"\`) && isPrintable(text) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
