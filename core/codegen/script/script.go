// Package script writes a list of steps as a test for pytest, vitest, Go or a POSIX shell. It does no I/O.
//
// A step describes itself twice: as a call, which Python, TypeScript and Go each spell in their own way, and as a
// command of the CLI. To add a kind of step, give a type those two methods, as inputs.go and assertions.go do.
package script

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// The size of a terminal for which a test names none.
const (
	defaultCols = 80
	defaultRows = 24
)

// Script is one test of one program.
type Script struct {
	// Name is a few words, of which the test's name is made. The default is taken from the file's name.
	Name string
	// Comment stands above the test. It may have several lines, and long ones are wrapped.
	Comment string
	// GoPackage is the package of a Go test. The default is main_test.
	GoPackage string

	Command string
	Args    []string
	// Dir is the program's directory. A relative one starts from the directory of the test's file.
	Dir string
	// Env has the variables that the program gets on top of the test's own.
	Env map[string]string
	// Cols and Rows are the terminal's size. Zero is the default.
	Cols, Rows int

	Steps []Step
}

// Step is one statement of a test.
type Step interface {
	// call returns the step as the libraries have it.
	call() call
	// command returns the step as a line of a shell script.
	command() string
}

// languages has each ending of a file's name, with the function that writes such a file.
var languages = []language{
	{".py", writePytest},
	{".test.ts", writeVitest},
	{".test.mts", writeVitest},
	{"_test.go", writeGo},
	{".sh", writeShell},
}

type language struct {
	ending string
	write  func(Script) string
}

// CheckName refuses the path of a file that [Render] cannot write.
func CheckName(path string) error {
	_, err := languageOf(path)
	return err
}

func languageOf(path string) (language, error) {
	index := slices.IndexFunc(languages, func(l language) bool { return strings.HasSuffix(path, l.ending) })
	if index < 0 {
		return language{}, fault.New(fault.Validation, "cannot tell the kind of test from %s", fault.Quote(path)).
			Suggest("End the name in .py for pytest, .test.ts for vitest, _test.go for Go, or .sh for a shell.")
	}
	return languages[index], nil
}

// Render returns the text of the test, in the language that the name of its file calls for.
func Render(path string, s Script) (string, error) {
	chosen, err := languageOf(path)
	if err != nil {
		return "", err
	}
	s.Name = s.nameIn(path)
	s.Cols = cmp.Or(s.Cols, defaultCols)
	s.Rows = cmp.Or(s.Rows, defaultRows)
	s.Dir = filepath.ToSlash(s.Dir)
	return chosen.write(s), nil
}

// nameIn returns the test's name in a file.
func (s Script) nameIn(path string) string {
	chosen, _ := languageOf(path)
	stem := strings.TrimSuffix(filepath.Base(path), chosen.ending)
	return cmp.Or(s.Name, strings.TrimPrefix(stem, "test_"), "program")
}

// SnapshotHome returns the directory in which the test's runner keeps its snapshots, and the name that their files
// start with.
func SnapshotHome(path string, s Script) (dir, name string) {
	s.Name = s.nameIn(path)
	dir, file := filepath.Split(path)
	switch filepath.Ext(file) {
	case ".py":
		return filepath.Join(dir, "__snapshots__", strings.TrimSuffix(file, ".py")), "test_" + s.identifier()
	case ".go":
		return filepath.Join(dir, "testdata", "snapshots"), s.goName()
	case ".sh":
		return filepath.Join(dir, "snapshots"), s.identifier()
	default:
		return filepath.Join(dir, "__snapshots__", file), s.Name
	}
}

// Describe returns a step in a few words, for a message.
func Describe(step Step) string { return strings.TrimPrefix(step.command(), "tuiharness ") }

var asciiWord = regexp.MustCompile(`[a-z0-9]+`)

// identifier returns the test's name in snake case.
func (s Script) identifier() string {
	words := asciiWord.FindAllString(strings.ToLower(s.Name), -1)
	return cmp.Or(strings.Join(words, "_"), "program")
}

func (s Script) hasDefaultSize() bool { return s.Cols == defaultCols && s.Rows == defaultRows }

func (s Script) hasRelativeDir() bool { return s.Dir != "" && !filepath.IsAbs(s.Dir) }

// Secrets returns the names of the environment variables that the steps read, in the order of their first use.
func (s Script) Secrets() []string {
	var names []string
	for _, step := range s.Steps {
		for _, argument := range step.call().args {
			name, isSecret := argument.(secret)
			if isSecret && !slices.Contains(names, string(name)) {
				names = append(names, string(name))
			}
		}
	}
	return names
}

func (s Script) usesTerminal() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.call().name != "" })
}

func (s Script) asserts() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.call().isAssertion() })
}

// spawnIn returns the call that starts the program in Python and TypeScript, each of which has its code for dir.
func (s Script) spawnIn(dir any) call {
	command := listOf(append([]string{s.Command}, s.Args...))
	return call{name: "spawn", args: list{command}}.
		with("cwd", dir, s.Dir != "").
		with("env", s.Env, len(s.Env) > 0).
		with("cols", s.Cols, !s.hasDefaultSize()).
		with("rows", s.Rows, !s.hasDefaultSize())
}
