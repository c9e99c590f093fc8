package render_test

import (
	"html"
	"strings"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/render"
)

func TestATraceListsItsStepsAndStoresEachScreenOnce(t *testing.T) {
	steps := []render.Step{
		{
			Program: "sh", Label: "spawn", Result: "ok", Duration: 1500 * time.Microsecond,
			After: play(4, 1, "one"), Theme: dark,
		},
		{
			Program: "sh", Label: "wait", Result: "TIMEOUT", Failure: "no match",
			Before: play(4, 1, "one"), After: play(4, 1, "two"), Theme: dark,
		},
	}
	page := render.Trace("my test", steps, 7)
	for _, want := range []string{
		"<title>my test</title>",
		"The first 7 were not kept.",
		`class="passed" data-before="0" data-after="1" data-failure=""><span class="number">8</span>`,
		`<span class="label">spawn</span><span class="time">1.5 ms</span><span class="result">sh · ok</span>`,
		`class="failed" data-before="1" data-after="2" data-failure="no match"><span class="number">9</span>`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	pictures := strings.Split(page, "<template>")[1:]
	if len(pictures) != 3 {
		t.Fatalf("got %d pictures, want 3", len(pictures))
	}
	for index, want := range []string{"No screen yet.", ">one<", ">two<"} {
		if !strings.Contains(pictures[index], want) {
			t.Errorf("picture %d lacks %s", index, want)
		}
	}
}

func TestTextStaysTextInATrace(t *testing.T) {
	// The text also has the template's own placeholders.
	const text = markup + "{{note}}<!--steps-->"
	step := render.Step{Program: text, Label: text, Result: text, Failure: text, After: play(80, 1, text), Theme: dark}
	page := render.Trace(text, []render.Step{step}, 0)
	if got := strings.Count(page, "<script"); got != 1 {
		t.Errorf("got %d scripts, want only the page's own", got)
	}
	// The title is on the page twice, and the step's four texts and its screen once each.
	if got := strings.Count(page, html.EscapeString(text)); got != 7 {
		t.Errorf("got the escaped text %d times, want 7", got)
	}
}

func TestATraceDrawsEachScreenInItsOwnPalette(t *testing.T) {
	const changed = "\x1b]4;1;#123456\a\x1b[31mred"
	step := render.Step{Before: play(4, 1, changed), After: play(4, 1, changed+"\x1b]104\a"), Theme: dark}
	page := render.Trace("colours", []render.Step{step}, 0)
	for _, color := range []string{"#123456", dark.Palette(1).String()} {
		if count := strings.Count(page, `fill="`+color+`" textLength`); count != 1 {
			t.Errorf("%d texts are drawn in %s", count, color)
		}
	}
}
