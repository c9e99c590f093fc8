package script

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// typeScript writes a file for vitest, as Biome would format it.
type typeScript struct {
	page
	secrets []string
}

const typeScriptWidth = 110

func writeVitest(s Script) string {
	t := &typeScript{page: page{width: typeScriptWidth, indent: "  ", commentMark: "//"}, secrets: s.Secrets()}
	t.imports(s)
	t.comment(0, s.Comment)
	// vitest's own limit is no longer than that of one assertion, whose message would then be lost.
	t.line(0, "test("+javaScriptString(s.Name)+", { timeout: 60_000 }, async ({ tui }) => {")
	for _, name := range t.secrets {
		local := secretLocal(t.secrets, secret(name))
		t.line(1, fmt.Sprintf("const %s = process.env.%s;", local, name))
		t.line(1, fmt.Sprintf(`if (!%s) throw new Error("%s is not set");`, local, name))
	}
	spawn := t.arguments("await tui", t.spawn(s)).between("", ";")
	if s.usesTerminal() {
		spawn = spawn.between("const term = ", "")
	}
	t.write(1, spawn)
	t.steps(1, s.Steps, func(step Step) { t.write(1, t.statement(step.call())) })
	t.line(0, "});")
	return t.String()
}

func (t *typeScript) imports(s Script) {
	if s.hasRelativeDir() && s.Dir != "." {
		t.line(0, `import { join } from "node:path";`)
	}
	if s.asserts() {
		t.line(0, `import { expect, test } from "tuiharness/vitest";`)
	} else {
		t.line(0, `import { test } from "tuiharness/vitest";`)
	}
	t.line(0, "")
}

func (t *typeScript) spawn(s Script) call {
	var dir any = s.Dir
	switch {
	case s.Dir == ".":
		dir = source("import.meta.dirname")
	case s.hasRelativeDir():
		dir = source("join(import.meta.dirname, " + javaScriptString(s.Dir) + ")")
	}
	return s.spawnIn(dir)
}

func (t *typeScript) statement(c call) expression {
	receiver := "term"
	for _, link := range c.on.calls() {
		receiver = t.arguments(receiver, link).flat()
	}
	if c.asserts {
		receiver = "expect(" + receiver + ")"
	}
	if c.output != nil {
		result := "(await " + t.arguments(receiver, c).flat() + ")"
		return atom("expect(" + result + ".output).toBe(" + javaScriptString(*c.output) + ");")
	}
	if c.not {
		receiver += ".not"
	}
	return t.arguments(receiver, c).between("await ", ";")
}

func (t *typeScript) arguments(receiver string, c call) expression {
	items := t.values(c.args)
	if len(c.options) > 0 {
		object := expression{open: "{", close: "}", padded: true}
		for _, option := range c.options {
			object.items = append(object.items, t.value(option.value).between(camelCase(option.name)+": ", ""))
		}
		items = append(items, object)
	}
	isOneList := len(items) == 1 && len(items[0].items) > 0
	hugs := len(c.options) > 0 || isOneList
	return expression{open: receiver + "." + camelCase(c.name) + "(", items: items, close: ")", hugs: hugs}
}

func (t *typeScript) values(values []any) []expression {
	var items []expression
	for _, value := range values {
		items = append(items, t.value(value))
	}
	return items
}

func (t *typeScript) value(value any) expression {
	switch value := value.(type) {
	case string:
		return atom(javaScriptString(value))
	case time.Duration:
		return atom(fmt.Sprint(value.Milliseconds()))
	case []byte:
		return atom("Buffer.from(" + quoteBytes(value) + `, "latin1")`)
	case pattern:
		return atom(javaScriptPattern(string(value)))
	case secret:
		return atom(secretLocal(t.secrets, value))
	case repeated:
		return atom(fmt.Sprintf("Array(%d).fill(%s)", value.count, javaScriptString(value.key)))
	case perCharacter:
		return atom(fmt.Sprintf("Array.from(%s, () => %s)", t.value(value.of).flat(), javaScriptString(value.key)))
	case rowRange:
		return atom(fmt.Sprintf("{ row: %d, height: %d }", value.first, value.count))
	case cell:
		return atom(fmt.Sprintf("[%d, %d]", value.row, value.col))
	case list:
		return expression{open: "[", items: t.values(value), close: "]"}
	case map[string]string:
		object := expression{open: "{", close: "}", padded: true}
		for _, name := range sortedNames(value) {
			object.items = append(object.items, t.value(value[name]).between(propertyName(name)+": ", ""))
		}
		return object
	default:
		return atom(fmt.Sprint(value))
	}
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func propertyName(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return javaScriptString(name)
}

// javaScriptString spells out the dollar of "${", which linters take for a template with the wrong quotes.
func javaScriptString(text string) string {
	return strings.ReplaceAll(quote(text, javaScriptEscape), "${", `\x24{`)
}

var (
	leadingFlags = regexp.MustCompile(`^\(\?([ims]+)\)`)
	// literalParts finds what a literal spells in another way. It takes escapes too, so that they are skipped whole.
	literalParts = regexp.MustCompile(`\\.|/| {2,}`)
)

func javaScriptPattern(regex string) string {
	flags := ""
	if match := leadingFlags.FindStringSubmatch(regex); match != nil {
		flags = match[1]
		regex = regex[len(match[0]):]
	}
	regex = literalParts.ReplaceAllStringFunc(regex, func(part string) string {
		switch part[0] {
		case '/':
			return `\/`
		case ' ':
			return fmt.Sprintf(" {%d}", len(part))
		default:
			return part
		}
	})
	return "/" + escapeUnprintable(regex, javaScriptEscape) + "/" + flags
}
