package locate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// panes has two boxes side by side. The right one breaks a message between words, and a path inside a word.
var panes = []string{
	"┌─ Jobs ──────────┐┌─ Log ─────────┐",
	"│ [x] Build   12s ││ Error: disk   │",
	"│ [ ] Test     3s ││ full in /var/ │",
	"│ [ ] Test all 9s ││ cache  Build  │",
	"└─────────────────┘└───────────────┘",
	"Save as   \x1b[1mSave\x1b[m",
}

func draw(lines []string) *screen.Frame {
	terminal := xterm.New(term.Options{Cols: 40, Rows: 8, Theme: screen.Themes["dark"]})
	terminal.Write([]byte("\x1b[?1049h" + strings.Join(lines, "\r\n")))
	return terminal.Frame()
}

// names shortens the tables below.
var names = strings.NewReplacer(
	"JOBS", `{"element": {"role": "group", "label": "Jobs"}}`,
	"LOG", `{"element": {"role": "group", "label": "Log"}}`,
	"PANES", `{"element": {"role": "group"}}`,
	"BOXES", `{"element": {"role": "checkbox"}}`,
)

func parse(t *testing.T, fields string) param.Claim {
	t.Helper()
	var claim param.Claim
	if err := decode.Params("expect", []byte("{"+names.Replace(fields)+"}"), &claim); err != nil {
		t.Fatal(err)
	}
	return claim
}

func TestMatches(t *testing.T) {
	frame := draw(panes)
	for locator, want := range map[string][]string{
		`{"text": "Build", "within": LOG}`:                           {"Build"},
		`{"text": "disk full"}`:                                      {"disk full"},
		`{"text": "/var/cache"}`:                                     {"/var/cache"},
		`{"text": "Log Error"}`:                                      nil,
		`{"text": "Error", "within": JOBS}`:                          nil,
		`{"text": "Build", "within": {"text": "absent"}}`:            nil,
		`{"text": "disk full", "within": LOG}`:                       {"disk full"},
		`{"text": "/var/cache", "within": LOG}`:                      {"/var/cache"},
		`{"regex": "^Error.*", "within": LOG}`:                       {"Error: disk"},
		`{"regex": "Build.*s", "region": {"width": 18}}`:             {"Build   12s"},
		`{"element": {"role": "group"}, "within": LOG}`:              nil,
		`{"element": {"role": "checkbox"}, "within": LOG}`:           nil,
		`{"bold": true, "within": {"regex": "Save as.*"}}`:           {"Save"},
		`{"text": "Save", "exact": true, "bold": false}`:             nil,
		`{"text": "Save", "exact": true}`:                            {"Save"},
		`{"regex": "\\d+s", "right_of": {"text": "Test", "nth": 0}}`: {"3s"},
		`{"regex": "[A-Z]\\w+", "left_of": {"text": "Error"}}`:       {"Build"},
		`{"regex": "\\d+s", "below": {"text": "12s"}}`:               {"3s", "9s"},
		`{"regex": "\\d+s", "above": {"text": "9s"}}`:                {"3s", "12s"},
		`{"of": {"text": "9s"}, "or": {"regex": "12s|9s"}}`:          {"12s", "9s"},
		`{"of": {"regex": "\\d+s|disk"}, "and": LOG}`:                {"disk"},
		`{"regex": "Test.*?s ", "has_not_text": "all"}`:              {"Test     3s "},

		`{"regex": "Log|Jobs", "within": {"of": PANES, "has_text": "disk full"}}`: {"Log"},
		`{"regex": "Log|Jobs", "within": {"of": PANES, "has": BOXES}}`:            {"Jobs"},
		`{"regex": "Log|Jobs", "within": {"of": PANES, "has_not": BOXES}}`:        {"Log"},
	} {
		matches, err := parse(t, `"locator": `+locator).Locator.Find(frame)
		var got []string
		for _, match := range matches {
			got = append(got, match.Text)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q and %v, want %q", locator, got, err, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	const holds, fails, undecided = "holds", "fails", "is undecided"
	view := session.View{Frame: draw(panes)}
	for fields, want := range map[string]string{
		`"locator": LOG, "text": "Error: disk full"`:                      holds,
		`"locator": LOG, "text": "disk\nfull"`:                            holds,
		`"locator": LOG, "regex": "^Log$"`:                                holds,
		`"locator": LOG, "text": "12s"`:                                   fails,
		`"locator": JOBS, "text": "Error"`:                                fails,
		`"locator": LOG, "whole_text": "Log"`:                             fails,
		`"locator": {"of": JOBS, "region": {"width": 19}}, "shown": true`: holds,
		`"locator": {"regex": "\\d+s"}, "texts": ["12s", "3s", "9s"]`:     holds,
		`"locator": {"regex": "\\d+s"}, "texts": ["12s", "3s"]`:           fails,
		`"locator": {"of": BOXES, "nth": 0}, "checked": true`:             holds,
		`"locator": {"text": "Test", "nth": 0}, "checked": false`:         holds,
		`"locator": BOXES, "checked": true`:                               undecided,
		`"locator": LOG, "checked": true`:                                 undecided,
		`"locator": {"text": "disk"}, "enabled": true`:                    undecided,
		`"locator": LOG, "value": "x"`:                                    undecided,
		`"locator": {"text": "Save as"}, "enabled": true`:                 undecided,
		`"locator": {"of": BOXES, "nth": 0}, "focused": false`:            undecided,
	} {
		claim := parse(t, fields)
		assertion, err := claim.Assertion(0)
		if err != nil {
			t.Fatal(err)
		}
		finding, err := assertion.Check(view)
		got := fails
		if finding.Undecided {
			got = undecided
		} else if finding.Holds {
			got = holds
		}
		if err != nil || got != want {
			t.Errorf("%s %s (%v): %s", fields, got, err, finding.Found)
		}
	}
}

func TestTheMouseGoesToThePartOfALabelThatWasAskedFor(t *testing.T) {
	frame := draw([]string{"▔▔▔▔▔▔▔▔▔▔▔▔▔▔", " Yes please No", "▁▁▁▁▁▁▁▁▁▁▁▁▁▁"})
	for label, want := range map[string]string{"No": "No", "Yes": "Yes", "Yes please No": "please"} {
		claim := parse(t, `"locator": {"element": {"role": "button", "label": "`+label+`"}}`)
		matches, err := claim.Locator.Find(frame)
		if err != nil || len(matches) != 1 {
			t.Fatalf("%s: got %v, %v", label, matches, err)
		}
		at := matches[0].Centre()
		start := strings.Index(frame.Rows[1].Text(), want)
		if at.Row != 1 || at.Col < start || at.Col >= start+len(want) {
			t.Errorf("%s: the mouse goes to %v, want it on %q", label, at, want)
		}
	}
}

func TestAFindingMustOutlastACaretThatMayHaveBlinkedOff(t *testing.T) {
	view := session.View{Frame: draw([]string{"\x1b[?25lTitle: Hi"})}
	for filter, want := range map[string]bool{
		`"role": "textbox", "label": "Title"`: true,
		`"role": "textbox", "label": "Town"`:  false,
		`"role": "button"`:                    false,
	} {
		claim := parse(t, `"locator": {"element": {`+filter+`}}, "shown": true`)
		assertion, err := claim.Assertion(0)
		if err != nil {
			t.Fatal(err)
		}
		finding, err := assertion.Check(view)
		if err != nil || finding.Holds || (finding.MustLast > 0) != want {
			t.Errorf("%s: got %+v and %v", filter, finding, err)
		}
	}
}

func TestATickAfterAnOptionChecksIt(t *testing.T) {
	view := session.View{Frame: draw([]string{"\x1b[?25l❯ Tea", "  Milk ✔"})}
	for label, want := range map[string]bool{"Tea": false, "Milk": true} {
		claim := parse(t, `"locator": {"text": "`+label+`"}, "checked": true`)
		assertion, err := claim.Assertion(0)
		if err != nil {
			t.Fatal(err)
		}
		finding, err := assertion.Check(view)
		if err != nil || finding.Undecided || finding.Holds != want {
			t.Errorf("%s: got %+v and %v", label, finding, err)
		}
	}
}
