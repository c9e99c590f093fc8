package layout

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
)

// frameOf draws rows that are separated by "|". Text between { and } is reversed, and between ‹ and › it is red.
func frameOf(text string) *screen.Frame {
	frame := &screen.Frame{Cols: 60}
	styles := map[rune]screen.Style{'{': {Attrs: screen.Reverse}, '}': {}, '‹': {FG: screen.Named(1)}, '›': {}}
	var row screen.RowBuilder
	for line := range strings.SplitSeq(text+"|||", "|") {
		for _, char := range line {
			if style, ok := styles[char]; ok {
				row.SetStyle(style)
			} else {
				row.AddRune(char, 1)
			}
		}
		frame.Rows = append(frame.Rows, row.Finish(false))
	}
	return frame
}

func TestLabelFit(t *testing.T) {
	for _, test := range []struct {
		label, shown string
		want         Fit
	}{
		{"Save", "❯ [x] 2. Save", Exact},
		{"Save", "< Save >", Exact},
		{"Save", "(S)ave", Exact},
		{"C++", "> C++", Exact},
		{"save", "Save", Decorated},
		{"Save", "Save...", Decorated},
		{"Save", "Save (Ctrl+S)", Decorated},
		{"Save", "Save - write the file", Decorated},
		{"main", "3d main ✓", Decorated},
		{"tea", "Green tea", Keyword},
		{"Save", "Don't save", Fragment},
		{"save", "Don't save", Fragment},
		{"save", "Never save", Fragment},
		{"push", "Force push", Fragment},
		{"Save", "Save as", Fragment},
		{"Save", "Save & quit", Fragment},
		{"Yes", "Yes, and don't ask again", Fragment},
		{"install", "Uninstall", Fragment},
		{"TypeScript", "TypeScript + SWC", Fragment},
		{"C", "C++", Fragment},
		{"env", ".env", Fragment},
		{"5", "1.5", Fragment},
		{"Item 1", "Item 10", Fragment},
		{"yarn", "- yarn (disabled)", Fragment},
		{"Save everything", "Save…", NoFit},
	} {
		scene := Read(frameOf(test.shown), nil)
		if got := NewLabel(test.label, false).Fit(scene.PhraseAt(scene.Segments[0])); got != test.want {
			t.Errorf("%q fits %q as %d, want %d", test.label, test.shown, got, test.want)
		}
	}
}

func TestAColumnOfATableIsALabel(t *testing.T) {
	const table = "‹09:30› Ada ‹o› Add Date|‹09:31› Ada ‹o› Add Lime|‹09:32› Ada ‹o› Add Kiwi|{09:33 Ada o Add Fig}"
	for shown, label := range map[string]string{
		table:                          "Add Fig",
		table + "|commit-4-of-a-total": "Add Fig",
		"|||{8 KiB [######] /Fig}":     "Fig",
	} {
		scene := Read(frameOf(shown), nil)
		if got := NewLabel(label, false).Fit(scene.markedItem(scene.inRow(3), false)); got != Decorated {
			t.Errorf("%q fits the marked row of %q as %d", label, shown, got)
		}
	}
}

func TestRowsThatShareAColumnAreOtherItems(t *testing.T) {
	first := Read(frameOf("8 KiB  aa|8 KiB  bb"), nil)
	second := Read(frameOf("8 KiB  cc|8 KiB  dd"), first)
	if first.markedItem(first.inRow(0), false).Includes(second.markedItem(second.inRow(0), false)) {
		t.Error("the rows of two pages are taken for one item")
	}
}

func TestATickIsOnOnlyBesideABoxThatIsOff(t *testing.T) {
	for shown, want := range map[string]State{
		"• Eggs|✔ Ham":     On,
		"✔ Eggs|✔ Ham":     Unknown,
		"? Toppings|✔ Ham": Unknown,
	} {
		scene := Read(frameOf(shown), nil)
		if got := scene.BoxOf(scene.Items()[1]).State(); got != want {
			t.Errorf("in %q, the state is %d, want %d", shown, got, want)
		}
	}
}

func TestOnlyItemStandsAlone(t *testing.T) {
	for _, test := range []struct {
		name, shown string
		cursorRow   int
		want        bool
	}{
		{"below its filter", "> 1/1|> Keep", 0, true},
		{"an earlier command", "|> Keep|> ", 2, false},
		{"after its shortcut", "|(a) {Keep}", 3, true},
	} {
		frame := frameOf(test.shown)
		frame.Cursor.Visible = true
		frame.Cursor.Position = screen.Position{Row: test.cursorRow, Col: 2}
		scene := Read(frame, nil)
		if got := scene.StandsAlone(scene.PhraseAt(scene.inRow(1)[0])); got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestTrackerNamesTheMarkedItemOnlyOnEvidence(t *testing.T) {
	for _, test := range []struct {
		name string
		// frames follow one another with Down between them.
		frames []string
		want   string
	}{
		{"a pointer at once", []string{"> aa|  bb", "  aa|> bb"}, "bb"},
		{"one swap proves nothing", []string{"{aa}|bb|cc", "aa|{bb}|cc"}, ""},
		{"a mark that moves on", []string{"{aa}|bb|cc", "aa|{bb}|cc", "aa|bb|{cc}"}, "cc"},
		{"a plain mark among coloured items", []string{"aa|‹bb›|‹cc›", "‹aa›|bb|‹cc›", "‹aa›|‹bb›|cc"}, "cc"},
		{"a mark that stops", []string{"aa|‹bb›", "‹aa›|bb", "‹aa›|bb"}, "bb"},
		{"a toggle", []string{"{Yes}  No", "Yes  {No}", "{Yes}  No"}, "Yes"},
		{"a toggle of two equal looks", []string{"~ aa|+ bb", "+ aa|~ bb", "~ aa|+ bb"}, ""},
		{"scrolling under the mark", []string{"aa|{bb}|cc", "bb|{cc}|dd", "cc|{dd}|ee"}, "dd"},
		{"a new page", []string{"> aa|  bb", "  aa|> bb", "> cc|  dd"}, "cc"},
		{"a cell like one that scrolls out", []string{"{aa  x}|bb  y|cc  z", "aa  x|{bb  y}|cc  z",
			"aa  x|bb  y|{cc  z}", "bb  y|cc  z|{dd  x}"}, "dd x"},
		{"a cell like one of the last page", []string{"{aa  x}|bb  y|cc  z", "aa  x|{bb  y}|cc  z",
			"aa  x|bb  y|{cc  z}", "{dd  x}|ee  v|ff  w"}, "dd x"},
		{"a preview and a counter", []string{"> aa │ {cc}|  bb │ 1/2", "  aa │ {dd}|> bb │ 2/2"}, "bb"},
		{"a description", []string{"> aa|  bb||‹cc›", "  aa|> bb||‹aa›"}, "bb"},
		{"the history of a shell", []string{"> aa", "> bb", "> cc"}, ""},
		{"a part of a phrase", []string{"1. {aa}|2. bb|3. cc", "1. aa|2. {bb}|3. cc", "1. aa|2. bb|3. {cc}"}, "3. cc"},
		{"words in a row", []string{"{aa} bb cc", "aa {bb} cc", "aa bb {cc}"}, "cc"},
		{"brackets in a row", []string{"[aa]  bb   cc", " aa  [bb]  cc", " aa   bb  [cc]"}, "cc"},
		{"a grid", []string{"> aa    cc|  bb    dd", "  aa    cc|> bb    dd"}, "bb"},
	} {
		var tracker Tracker
		scene := Read(frameOf(test.frames[0]), nil)
		for _, text := range test.frames[1:] {
			next := Read(frameOf(text), scene)
			tracker.Observe(scene, next, Direction{Rows: 1})
			scene = next
		}
		got := ""
		if item := tracker.Current(scene); item != nil {
			got = item.Name
		}
		if got != test.want {
			t.Errorf("%s: the mark is on %q, want %q", test.name, got, test.want)
		}
	}
}

func TestCaptionOwnsOnlyItsOwnField(t *testing.T) {
	for shown, want := range map[string]bool{
		"Name: Ada{ }":                 true,
		"Name|> { }":                   true,
		"Name|┌────┐|│ { }  │":         true,
		"Name: Ada   City: { }":        false,
		"Name: Ada|City: { }":          false,
		"Name|City|> { }":              false,
		"Name|> Ada||> { }":            false,
		"Name:      █|           ░":    false,
		"Last name: { }|Name:":         false,
		"Name|                    { }": false,
	} {
		scene := Read(frameOf(shown), nil)
		carets := scene.Carets()
		got := len(carets) == 1 && scene.Owns(scene.Captions(NewLabel("Name", false))[0], carets[0])
		if got != want {
			t.Errorf("in %q, the caret is in the field: %v, want %v", shown, got, want)
		}
	}
}

func TestEcho(t *testing.T) {
	for shown, want := range map[string]Echo{
		"│ Key: secret    │": TextEcho,
		"│ Key: ******    │": MaskEcho,
		"│ Key:           │": NoEcho,
		"│ Key: secretold │": WrongEcho,
		"│ Key: oldsecret │": WrongEcho,
		"│ Key: sec       │": WrongEcho,
		"│ Key: ret       │": CutEcho,
		"│ Key: ***       │": CutEcho,
		"│ Key: cret │":      PartEcho,
	} {
		field := Field{Scene: Read(frameOf("│ Key:           │"), nil), Start: screen.Position{Col: 7}}
		if got := field.Echo(Read(frameOf(shown), field.Scene), "secret"); got != want {
			t.Errorf("%q is the echo %d, want %d", shown, got, want)
		}
	}
}

func TestEchoTellsLeftoversFromHints(t *testing.T) {
	for _, test := range []struct {
		before, after string
		want          Echo
	}{
		{"Tag: {t}", "Tag: next{t}", LeftoverEcho},
		{"Tag: {e}st", "Tag: next{e}st", LeftoverEcho},
		{"Tag: { }    old", "Tag: next{ }    old", LeftoverEcho},
		{"Tag: {l}‹atest›", "Tag: next{ }", TextEcho},
		{"Tag: { }", "Tag: next{-}‹major›", TextEcho},
		{"Tag: { } ‹required›", "Tag: next{ } ‹required›", TextEcho},
		{"Tag: { }         Help", "Tag: next{ }     Help", TextEcho},
	} {
		field := Field{Scene: Read(frameOf(test.before), nil), Start: screen.Position{Col: 5}}
		if got := field.Echo(Read(frameOf(test.after), field.Scene), "next"); got != test.want {
			t.Errorf("%q after %q is the echo %d, want %d", test.after, test.before, got, test.want)
		}
	}
}

func TestWhatCountsAsAKeysDoing(t *testing.T) {
	for name, test := range map[string]struct {
		before, after string
		want          bool
	}{
		"a clock":                  {"Tea|at 12:00:09", "Tea|at 12:00:10", false},
		"a caret over a letter":    {"Title: {M}y site", "Title: My site", false},
		"a spinner":                {"⠋ Tea", "⠙ Tea", false},
		"numbers that scroll":      {"City 1|City 2", "City 2|City 3", true},
		"times that scroll":        {"12:00:01|12:00:02", "12:00:02|12:00:03", true},
		"a counter":                {"Cups: 1", "Cups: 2", true},
		"a mark on a lone letter":  {"a|b", "{a}|b", true},
		"a mark that has moved on": {"{Tea}|Milk", "Tea|{Milk}", true},
	} {
		before := Read(frameOf(test.before), nil)
		after := Read(frameOf(test.after), before)
		if got := after.HasChangedSince(before); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
