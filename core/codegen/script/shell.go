package script

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const ownDaemon = `# The test has a daemon of its own. Stopping it ends the program.
TUIHARNESS_STATE_DIR=$(mktemp -d)
export TUIHARNESS_STATE_DIR
unset TUIHARNESS_ADDR TUIHARNESS_SOCKET AWN_ADDR AWN_SOCKET
trap 'tuiharness daemon stop >/dev/null; rm -rf "$TUIHARNESS_STATE_DIR"' EXIT
trap 'exit 130' INT TERM
`

// writeShell writes a POSIX shell script, which ends at the first command that fails.
func writeShell(s Script) string {
	p := &page{commentMark: "#"}
	p.line(0, "#!/bin/sh")
	p.comment(0, s.Comment)
	p.line(0, "set -eu")
	p.line(0, `cd "$(dirname "$0")"`)
	for _, name := range s.Secrets() {
		p.line(0, fmt.Sprintf(`: "${%s:?is not set}"`, name))
	}
	if slices.ContainsFunc(s.Steps, isSnapshot) {
		p.line(0, "snapshots=snapshots/"+s.identifier())
	}
	p.line(0, "\n"+ownDaemon)

	create := cli("create").value("dir", s.Dir, s.Dir != "" && s.Dir != ".")
	for _, name := range sortedNames(s.Env) {
		create = create.value("env", name+"="+s.Env[name], true)
	}
	create = create.value("cols", strconv.Itoa(s.Cols), !s.hasDefaultSize()).
		value("rows", strconv.Itoa(s.Rows), !s.hasDefaultSize())
	p.line(0, create.operands()+" -- "+shellWords(append([]string{s.Command}, s.Args...)))
	p.steps(0, s.Steps, func(step Step) { p.line(0, step.command()) })
	return p.String()
}

func isSnapshot(step Step) bool {
	_, is := step.(Snapshot)
	return is
}

// words is the start of a command line. Each of them is already quoted.
type words []string

func cli(command string, more ...string) words { return append(words{"tuiharness", command}, more...) }

// flag adds a flag that takes no value, unless it is absent.
func (w words) flag(name string, present bool) words {
	if !present {
		return w
	}
	return append(slices.Clip(w), "--"+name)
}

// value adds a flag with its value, unless it is absent.
func (w words) value(name, value string, present bool) words {
	if !present {
		return w
	}
	return append(slices.Clip(w), "--"+name, shellWord(value))
}

// operands finishes the line.
func (w words) operands(operands ...string) string {
	line := strings.Join(w, " ")
	if len(operands) == 0 {
		return line
	}
	if slices.ContainsFunc(operands, func(operand string) bool { return strings.HasPrefix(operand, "-") }) {
		line += " --"
	}
	return line + " " + shellWords(operands)
}

// secretOperand finishes the line with the value of an environment variable.
func (w words) secretOperand(variable string) string { return w.operands() + ` -- "$` + variable + `"` }

func numbers(values ...int) []string {
	texts := make([]string, len(values))
	for index, value := range values {
		texts[index] = strconv.Itoa(value)
	}
	return texts
}

func shellWords(texts []string) string {
	quoted := make([]string, len(texts))
	for index, text := range texts {
		quoted[index] = shellWord(text)
	}
	return strings.Join(quoted, " ")
}

var (
	bareWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)
	// keywords look misplaced to shellcheck, unless they are quoted.
	keywords      = []string{"do", "done", "then", "fi", "esac"}
	doubleEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`")
)

// shellWord returns a word that the shell expands to exactly the text.
func shellWord(text string) string {
	if bareWord.MatchString(text) && !slices.Contains(keywords, text) {
		return text
	}
	if strings.HasPrefix(text, "~/") {
		return `\~` + shellWord(text[1:]) // shellcheck warns of a quoted tilde.
	}
	// In single quotes, shellcheck warns of what looks like an expansion or an escaped quote.
	looksExpanded := strings.Contains(text, "`") || strings.Contains(strings.TrimSuffix(text, "$"), "$")
	looksEscaped := strings.HasSuffix(text, `\`)
	fitsSingleQuotes := !strings.ContainsAny(text, "'\n") && spellOut(text) == text
	if looksExpanded || looksEscaped || !fitsSingleQuotes {
		return `"` + spellOut(doubleEscapes.Replace(text)) + `"`
	}
	return "'" + text + "'"
}

// spellOut has printf make the characters that a reader would not see, and the curly quotes that shellcheck takes
// for typing errors. A line feed stays, because a command substitution would drop it.
func spellOut(text string) string {
	var spelled strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		isPlain := unicode.IsPrint(r) && !strings.ContainsRune("‘’“”″‶\uFFFD", r)
		if isPlain || r == '\n' {
			spelled.WriteRune(r)
		} else {
			spelled.WriteString("$(printf '")
			for _, b := range []byte(text[:size]) {
				fmt.Fprintf(&spelled, `\%03o`, b)
			}
			spelled.WriteString("')")
		}
		text = text[size:]
	}
	return spelled.String()
}
