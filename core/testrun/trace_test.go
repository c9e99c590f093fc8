package testrun

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

func newMember() *Member {
	return &Member{program: Program{Command: []string{"app"}, Theme: screen.Themes["dark"]}}
}

func TestAScreenThatIsDrawnAgainTakesMemoryOnlyForItsChanges(t *testing.T) {
	terminal := xterm.New(term.Options{Cols: 200, Rows: 60, Theme: screen.Themes["dark"]})
	member := newMember()
	var recorded trace
	var sizes []int
	for count := range 2 {
		terminal.Write([]byte("\x1b[H\x1b[2J"))
		for row := range 59 {
			terminal.Write(fmt.Appendf(nil, "\x1b[32m│ row %d\r\n", row))
		}
		terminal.Write(fmt.Append(nil, count))
		recorded.add(step{member: member, after: terminal.Frame()})
		sizes = append(sizes, recorded.steps[count].size)
	}
	changed := recorded.steps[1].after.Rows[59]
	if want := 60*pointerBytes + changed.Size(); sizes[1] != want || changed.Text() != "1" {
		t.Errorf("the steps take %v bytes, want %d for the second", sizes, want)
	}
}

func TestATraceDropsItsOldestStepsAndCountsThem(t *testing.T) {
	var many, large trace
	for range maxTraceSteps + 7 {
		many.add(step{})
	}
	message := strings.Repeat("x", maxMessageBytes)
	for range maxTraceBytes/maxMessageBytes + 3 {
		large.add(step{failure: message})
	}
	if many.dropped != 7 || large.dropped != 3 {
		t.Errorf("%d and %d steps were dropped, want 7 and 3", many.dropped, large.dropped)
	}
	text := string(many.present("long", nil, nil, nil).Markdown())
	if !strings.Contains(text, "(9977 earlier steps)\n9978. ") {
		t.Errorf("the steps are not numbered from the first:\n%s", text)
	}
}

func TestOnlyAHugeMessageIsCutAndThenItSaysSo(t *testing.T) {
	const line = "- a row that differs\n"
	if long := strings.Repeat(line, 10_000); shortened(long) != long {
		t.Error("a long diff was cut")
	}
	if cut := shortened(strings.Repeat(line, 50_000)); !strings.HasSuffix(cut, line+"(1428 more bytes were not kept)") {
		t.Errorf("a huge one ends in %q", cut[len(cut)-60:])
	}
}

func TestTheCauseIsTheLastStepWhoseErrorTheFailureQuotes(t *testing.T) {
	recorded := trace{steps: []step{{failure: "no a"}, {failure: "no b\nat all"}, {failure: "no a"}, {}}}
	for failure, want := range map[string]int{"Error: no a": 2, "Error: no b": 1, "assert 1 == 2": -1, "": -1} {
		if got := recorded.causeOf(failure); got != want {
			t.Errorf("%q: got step %d, want %d", failure, got, want)
		}
	}
}

func TestSourceIsReadAsEditorsSaveItAndHidesSecrets(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a:b.py")
	code := "\ufeffword = 'it\\'s'\r\nsend(word)\r\n" + strings.Repeat("far\r\n", 20)
	if err := os.WriteFile(path, []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	found := newExcerpts([]string{"it's"})
	lines := found.shown[found.add(path+":2").File]
	if lines[1] != "word = '****'" || lines[2] != "send(word)" || len(lines) != 2+linesAround {
		t.Errorf("got the lines %v", lines)
	}
	if missing := found.add(path + ".gone:3"); missing.Line != 3 || len(found.shown[missing.File]) != 0 {
		t.Errorf("a missing file gives %v", missing)
	}
	for _, malformed := range []string{"", "7", ":7", path, path + ":0"} {
		if location := found.add(malformed); location.File != "" {
			t.Errorf("%q gives %v", malformed, location)
		}
	}
}
