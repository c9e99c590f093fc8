package proc

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/sys/windows"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Windows gives a program one line, which the program splits itself. Nearly all do so as the C runtime does, but
// cmd.exe, which also runs batch files, has rules of its own.

// The longest lines, in UTF-16 units, that the system and cmd.exe take.
const (
	maxCommandLine = 32766
	maxShellLine   = 8191
)

// commandLine returns the executable that runs the file at path, and the line that gives it the arguments.
func (c Command) commandLine(path string) (executable, line string, err error) {
	extension := extensionOf(path)
	switch {
	case extension == ".bat" || extension == ".cmd":
		executable = filepath.Join(systemDir(), "cmd.exe")
		line = batchLine(executable, path, c.Args)
		return executable, line, c.checkShellLine(line)
	case strings.EqualFold(filepath.Base(path), "cmd.exe") && endsInShellLine(c.Args):
		line = shellLine(path, c.Args)
		return path, line, c.checkShellLine(line)
	default:
		line = windows.ComposeCommandLine(append([]string{path}, c.Args...))
		return path, line, c.checkLength(line, maxCommandLine)
	}
}

func (c Command) checkShellLine(line string) error {
	if strings.ContainsAny(line, "\r\n") {
		return fault.New(fault.Validation, "%s cannot take an argument with a line end, where cmd.exe stops reading",
			fault.Quote(c.Name))
	}
	return c.checkLength(line, maxShellLine)
}

func (c Command) checkLength(line string, limit int) error {
	if len(utf16.Encode([]rune(line))) > limit {
		return fault.New(fault.Validation, "the command line of %s is longer than %d characters",
			fault.Quote(c.Name), limit)
	}
	return nil
}

// endsInShellLine reports whether cmd.exe is given one argument after /c or /k. As with sh -c, that is code.
func endsInShellLine(args []string) bool {
	index := slices.IndexFunc(args, func(arg string) bool {
		return strings.EqualFold(arg, "/c") || strings.EqualFold(arg, "/k")
	})
	return index >= 0 && index == len(args)-2
}

// shellLine leaves the last argument as it is. With /s, cmd.exe removes just the pair of quotes around it.
func shellLine(shell string, args []string) string {
	flag := len(args) - 2
	words := slices.Concat([]string{shell}, args[:flag], []string{"/s", args[flag]})
	return windows.ComposeCommandLine(words) + ` "` + args[flag+1] + `"`
}

// batchLine turns off AutoRun commands (/d) and the expansion of !name! (/v), and turns on the extensions (/e) that
// batchWord relies on.
func batchLine(shell, script string, args []string) string {
	words := []string{batchWord(script)}
	for _, arg := range args {
		words = append(words, batchWord(arg))
	}
	return shellLine(shell, []string{"/d", "/e:on", "/v:off", "/c", strings.Join(words, " ")})
}

var (
	// plainWord has nothing that cmd.exe acts on or splits at. A script may compare it with a word of its own, so
	// it gets no quotes.
	plainWord = regexp.MustCompile(`^[\w#$*+./:?@\\-]*[\w#$*+./:?@-]$`)
	// backslashesBeforeQuote also matches at the end, where the closing quote will be.
	backslashesBeforeQuote = regexp.MustCompile(`(\\+)("|$)`)
)

// batchWord makes a text one argument of a batch file, which the script can pass on to a program with %*.
func batchWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	// The C runtime halves the backslashes before a quote.
	text = backslashesBeforeQuote.ReplaceAllString(text, "$1$1$2")
	// cmd.exe knows no escape for a quote. Two keep it inside the quoted text, and are one to the C runtime.
	text = strings.ReplaceAll(text, `"`, `""`)
	// Variables are expanded even inside quotes. An empty substring of one, after each %, keeps a name from forming.
	text = strings.ReplaceAll(text, "%", "%%cd:~,%")
	return `"` + text + `"`
}
