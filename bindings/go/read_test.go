package tuiharness_test

import (
	"iter"
	"slices"
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

const checkBoxes = `printf '\033[?25l[x] Tea\n[ ] Milk\n'; exec cat`

func TestTheFormatsOfAScreenshot(t *testing.T) {
	f := newFixture(t)
	id := f.script(checkBoxes, "Milk")
	screenshot := func(options ...sdk.Option) sdk.Screen {
		return must(f.client.Screenshot(t.Context(), id, options...))
	}
	plain := screenshot()
	f.shows(plain, "[x] Tea", "[ ] Milk")
	if plain.Rows != 24 || plain.Cols != 80 || plain.Elements != nil {
		t.Errorf("plain: %+v", plain)
	}
	if full := screenshot(sdk.WithFull()); len(full.Lines) == 0 || len(full.Elements) == 0 {
		t.Errorf("full: %+v", full)
	}
	if structured := screenshot(sdk.WithStructured()); structured.Lines != nil || len(structured.Elements) == 0 {
		t.Errorf("structured: %+v", structured)
	}

	screenshot(sdk.WithDiff())
	f.ok(f.client.Type(t.Context(), id, "new"))
	f.waitFor(id, "new")
	diff := screenshot(sdk.WithDiff())
	if len(diff.Changes) != 1 || diff.Changes[0].Row != 2 || diff.BaseHash != plain.Hash {
		t.Errorf("diff: %+v", diff)
	}
}

func TestDetect(t *testing.T) {
	f := newFixture(t)
	detected := must(f.client.Detect(t.Context(), f.script(checkBoxes, "Milk")))
	checked := map[string]bool{}
	for _, element := range detected.Elements {
		if element.Role == "checkbox" {
			checked[element.Label] = element.Checked
		}
	}
	if len(checked) != 2 || !checked["Tea"] || checked["Milk"] || len(detected.Tree) == 0 {
		t.Errorf("got %+v", detected)
	}
}

func TestAScreenshotAndAWaitGiveTheSameHistory(t *testing.T) {
	f := newFixture(t)
	id := f.script("seq 26; printf end; exec cat", "end")
	twoRows := sdk.WithScrollback(2)
	for name, screen := range map[string]sdk.Screen{
		"screenshot": must(f.client.Screenshot(t.Context(), id, twoRows)),
		"wait":       must(f.client.Wait(t.Context(), id, sdk.WaitText("end"), twoRows)),
	} {
		if !slices.Equal(screen.History, []string{"2", "3"}) || screen.Lines[0] != "4" {
			t.Errorf("%s: %+v", name, screen)
		}
	}
	if history := f.waitFor(id, "end").History; history != nil {
		t.Errorf("without the option there is the history %q", history)
	}
}

func TestTheConditionsOfAWait(t *testing.T) {
	f := newFixture(t)
	id := f.script(`printf 'Loading 12'; read line; printf '\033[H\033[2JReady'; read line; exit 3`, "Loading")
	wait := func(condition sdk.Option) sdk.Screen {
		return must(f.client.Wait(t.Context(), id, condition, patient))
	}
	f.shows(wait(sdk.WaitRegex(`g \d+$`)), "Loading 12")
	f.ok(f.client.Press(t.Context(), id, "Enter"))
	f.shows(wait(sdk.WaitGone("Loading")), "Ready")
	f.shows(wait(sdk.WaitStable()), "Ready")
	f.ok(f.client.Press(t.Context(), id, "Enter"))
	if exit := wait(sdk.WaitExit()).Exit; exit == nil || *exit.Code != 3 {
		t.Errorf("got %+v", exit)
	}
}

func TestWatchFollowsAProgramToItsEnd(t *testing.T) {
	f := newFixture(t)
	id := f.script(`printf '\033[?2004h\033[31mred'; read line; exit 4`, "red")
	var updates []sdk.Update
	for update, err := range f.client.Watch(t.Context(), id) {
		updates = append(updates, must(update, err))
		if len(updates) == 1 {
			f.ok(f.client.Press(t.Context(), id, "Enter"))
		}
	}
	first, last := updates[0], updates[len(updates)-1]
	f.shows(first.Screen, "red")
	if !strings.Contains(first.ANSI[0], "31m") || first.Modes["bracketed_paste"] != true {
		t.Errorf("the first is %+v", first)
	}
	if last.Screen.Exit == nil || *last.Screen.Exit.Code != 4 {
		t.Errorf("the last is %+v", last)
	}
}

func TestWatchStaysWithTheSessionThatHadTheName(t *testing.T) {
	f := newFixture(t)
	name := f.shell()
	next, stop := iter.Pull2(f.client.Watch(t.Context(), name))
	defer stop()
	_, err, _ := next()
	f.ok(err)

	must(f.client.Close(t.Context(), name))
	f.shell()
	must(f.client.Exec(t.Context(), name, "echo the second shell", patient))
	_, err, _ = next()
	wantCode(t, err, "SESSION_NOT_FOUND")
	if _, _, more := next(); more {
		t.Error("it goes on after an error")
	}
}

func TestWatchYieldsOneErrorForAnUnknownName(t *testing.T) {
	f := newFixture(t)
	var codes []string
	for _, err := range f.client.Watch(t.Context(), "nobody") {
		codes = append(codes, sdk.ErrorCode(err))
	}
	if !slices.Equal(codes, []string{"SESSION_NOT_FOUND"}) {
		t.Errorf("got %q", codes)
	}
}
