package script

import (
	"flag"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

// hostile means something in each of the languages, unless it is quoted well.
const hostile = "-a \"b\" 'c' \\n $(d) `e` ${f} */ é日本😀 “g” \t\x01\u2028\\"

var everyStep = Script{
	Name:    `every "step"`,
	Comment: "A comment with \"\"\" and */ and \u2028 and \x1b.\nshellcheck " + strings.Repeat("and so on ", 12),
	Command: "python3",
	Args:    []string{"../listener.py", hostile, "~/x", "", "done", "two\nlines\n"},
	Dir:     "work dir",
	Env:     map[string]string{"GREETING": hostile, "A-B": "c"},
	Cols:    60,
	Rows:    10,
	Steps: []Step{
		Show{Text: `It's "$(here)"`, Style: Style{FG: "red", Bold: true}, Timeout: 30 * time.Second},
		Show{Regex: `(?i)A/B  \w`},
		Show{Regex: `panic: "\d+"`, Not: true, History: true},
		Show{Text: "Podman", Exact: true},
		Snapshot{Name: "first", Masks: []string{`\d+ ms`, `a/b`}, MaskedRows: []int{1, 2, 7}},
		Comment{"Text\nstays text."},
		Type{Text: hostile},
		Type{Text: strings.Repeat("long ", 30)},
		Paste{Text: "one\ntwo\n"},
		Submit{Text: "--help"},
		Type{Secret: "FIRST_SECRET"},
		Show{Secret: "FIRST_SECRET", Not: true},
		Erase{Key: "Backspace", Secret: "FIRST_SECRET"},
		Submit{Secret: "SECOND_SECRET"},
		Press{[]string{"Down", "-", "Ctrl+A"}},
		Press{slices.Repeat([]string{"Up"}, 5)},
		Bytes{[]byte("\x1b[99~\xff\"$")},
		Running{},
		Click{Row: 1, Col: 2},
		Click{Row: 1, Col: 2, Button: "right", Count: 2, Modifiers: []string{"Ctrl", "Alt"}},
		Click{On: &Locator{Role: "checkbox", Text: "Podman", Exact: true}},
		Click{On: &Locator{Text: "[", Nth: new(1)}, Button: "middle"},
		Drag{Row: 1, Col: 2, ToRow: 1, ToCol: 3},
		Scroll{Row: 3, Col: 4, Direction: "down", Count: 2},
		Resize{Cols: 70, Rows: 12},
		Press{[]string{"Ctrl+D"}},
		ExitCode{Code: 3},
		ExitCode{Code: 0, Not: true},
		Running{Not: true},
	},
}

// tests/test_codegen_languages.py lints and runs the files that this test compares with.
func TestEveryStepInEveryLanguage(t *testing.T) {
	for _, name := range []string{"every_step.py", "every_step.test.ts", "every_step_test.go", "every_step.sh"} {
		got, err := Render(name, everyStep)
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join("testdata", name+".golden")
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if err != nil || got != string(want) {
			t.Errorf("%s differs (%v), and -update rewrites it:\n%s", path, err, got)
		}
	}
}

func TestGoIsFormatted(t *testing.T) {
	for _, s := range []Script{everyStep, {Command: "true"}} {
		got, _ := Render("a_test.go", s)
		formatted, err := format.Source([]byte(got))
		if err != nil || string(formatted) != got {
			t.Errorf("gofmt changes the file (%v):\n%s", err, got)
		}
	}
}

func TestTheFileNamesTheTest(t *testing.T) {
	for path, want := range map[string]string{
		"tests/test_sign-up.py": "def test_sign_up(tui):\n    tui.spawn([\"true\"])\n",
		"日本.py":                 "def test_program(tui):",
		"main_test.go":          "func TestMainProgram(t ",
		"sign up.test.ts":       `test("sign up", `,
	} {
		got, err := Render(path, Script{Command: "true"})
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("%s lacks %q (%v):\n%s", path, want, err, got)
		}
	}
}

func TestOtherNamesAreRefused(t *testing.T) {
	for _, path := range []string{"", "test.go", "test.ts", "test.py/", "notes.txt"} {
		if CheckName(path) == nil {
			t.Errorf("%q was accepted", path)
		}
	}
}

func TestAGoTestWarnsThatItsOwnProgramIsNotBuilt(t *testing.T) {
	for command, warns := range map[string]bool{"./notes": true, "vim": false} {
		if code := writeGo(Script{Name: "a", Command: command}); strings.Contains(code, "SpawnMain") != warns {
			t.Errorf("the test of %s is\n%s", command, code)
		}
	}
}
