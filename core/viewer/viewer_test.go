package viewer_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/core/viewer"
)

var dark = screen.Themes["dark"]

func play(output string) *screen.Frame {
	terminal := xterm.New(term.Options{Cols: 40, Rows: 3, Theme: dark})
	terminal.Write([]byte(output))
	return terminal.Frame()
}

// traceOf returns a trace with a step for each output.
func traceOf(outputs ...string) *viewer.Trace {
	trace := &viewer.Trace{Terminals: []viewer.Terminal{{Theme: dark}}}
	for _, output := range outputs {
		trace.Steps = append(trace.Steps, viewer.Step{After: play(output)})
	}
	return trace
}

func dataOf(t *testing.T, trace *viewer.Trace) gjson.Result {
	t.Helper()
	page, err := trace.HTML()
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), `id="data">`)
	data, _, _ := strings.Cut(rest, "</script>")
	if !json.Valid([]byte(data)) {
		t.Fatalf("the data is not JSON: %s", data)
	}
	return gjson.Parse(data)
}

func expectJSON(t *testing.T, data gjson.Result, path, want string) {
	t.Helper()
	if got := data.Get(path).Raw; got != want {
		t.Errorf("%s is %s, want %s", path, got, want)
	}
}

func TestAFrameStoresOnlyTheRowsThatHaveChanged(t *testing.T) {
	data := dataOf(t, traceOf("one\r\ntwo", "one\r\n</script>", "one\r\ntwo"))
	expectJSON(t, data, "screens.frames.#.changes", `[{"0":0,"1":1,"2":2},{"1":3},{"1":1}]`)
	expectJSON(t, data, "screens.rows.#", "4")
}

func TestARowIsCutIntoLettersShapesAndGlyphs(t *testing.T) {
	data := dataOf(t, traceOf("aé──日e\u0301\x1b[1mb\x1b[m  "))
	expectJSON(t, data, "screens.rows.0.runs", "[[0,\"aé\"],[0,\"──\"],[0,\"日\",2],[0,\"e\u0301\",1],[1,\"b\"]]")
	expectJSON(t, data, "screens.shapes.@keys", `["─"]`)
}

func TestEachScreenHasItsOwnPalette(t *testing.T) {
	const changed = "\x1b]4;1;#123456\a\x1b[31mred"
	data := dataOf(t, traceOf(changed, changed+"\x1b]104\a"))
	expectJSON(t, data, `screens.styles.#(words=="fg=red")#.fg`, `["#123456","`+dark.Palette(1).String()+`"]`)
}

func TestTextCannotLeaveItsPlaceInTheMarkdown(t *testing.T) {
	trace := traceOf("")
	trace.Title = "a `b`\n# c"
	trace.Failure = &viewer.Failure{Message: "```\n\x1b[2J# heading" + strings.Repeat("\nmore", 100), Step: viewer.None}
	text := string(trace.Markdown())
	const start = "# Failed: `` a `b` # c ``\n\n````\n```\n\ufffd[2J# heading\n"
	if !strings.HasPrefix(text, start) || !strings.Contains(text, "more\n(42 more lines are on the page)\n````\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestAQuestionHasItsWholeCallWithoutSecrets(t *testing.T) {
	script := strings.Repeat("echo line\n", 1000) + "login hunter2"
	input, _ := json.Marshal(map[string]any{"command": script, "env": map[string]string{"KEY": "hunter2"}})
	call := thread.Part{Type: thread.ToolPart, ToolName: "Bash", Input: input}
	dialog := map[string]any{"kind": "permission", "options": []string{"Yes", "No"}, "tool": call}
	hide := strings.NewReplacer("hunter2", "***").Replace

	question := viewer.QuestionOf(&thread.Interrupt{ID: "1", Value: dialog}, hide)
	arguments := question.Tool.Input
	if arguments[0].Value != hide(script) || arguments[1].Value != "{\n  \"KEY\": \"***\"\n}" {
		t.Errorf("got the arguments %.80v", arguments)
	}
	if question.Tool.Text != "Bash" || len(question.Options) != 2 {
		t.Errorf("got the question %.80v", question)
	}
}
