package element_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	hideCursor = "\x1b[?25l"
	fullScreen = "\x1b[?1049h"
	cyan       = "\x1b[36m"
	reverse    = "\x1b[7m"
	plain      = "\x1b[m"
)

func detect(text string) []element.Element {
	return element.Detect(play(40, 10, strings.ReplaceAll(text, "\n", "\r\n")))
}

func TestSmallScreens(t *testing.T) {
	menu := []string{"listbox", "option: Tea", "option current: Milk", "option: Water"}
	checklist := []string{"listbox", "checkbox checked: Tea", "checkbox current: Milk"}
	tabs := []string{"tablist", "tab: One", "tab current: Two", "tab: Three"}
	for _, c := range []struct {
		name, screen string
		want         []string
	}{
		{"pointer", hideCursor + "Drink\n  Tea\n❯ Milk\n  Water", menu},
		{"plain pointer", hideCursor + "  Tea\n> Milk\n  Water", menu},
		{"numbers and descriptions", hideCursor + "  1. Tea\n     Hot\n› 2. Milk\n  3. Water", menu},
		{"reverse video", hideCursor + "\nTea\n" + reverse + "Milk" + plain + "\nWater", menu},
		{"colour alone", hideCursor + "Drink?\nTea\n" + cyan + "Milk" + plain + "\nWater", menu},
		{"checklist", hideCursor + " ◉ Tea\n❯◯ Milk", checklist},
		{"boxed checklist that is all checked", "┌────────┐\n│[*] Tea │\n│[*] Milk│\n└────────┘\x1b[2;3H",
			[]string{"group", "listbox", "checkbox current checked: Tea", "checkbox checked: Milk"}},
		{"radios", hideCursor + "(*) Tea\n( ) Milk", []string{"listbox", "radio checked: Tea", "radio: Milk"}},
		{"tabs", hideCursor + "One  " + reverse + "Two" + plain + "  Three", tabs},
		{"breadcrumbs", hideCursor + "Home › Drinks › Tea", []string{"navigation: Home › Drinks › Tea"}},
		{"progress", "Copying [====>   ] 50%", []string{"progressbar: Copying"}},
		{"scroll bar", "▲\n█\n░\n▼", []string{"scrollbar"}},
		{"bar beside two rows", hideCursor + "  Tea\n  Hot\n\n│ Milk\n│ Cold\n\n  Water\n  Still", menu},
		{"bar beside the only item", hideCursor + cyan + "│ \x1b[35mMilk\n" + cyan + "│ Cold",
			[]string{"listbox", "option current: Milk"}},
		{"bar beside the only item, without colours", hideCursor + "  1 item\n\n│ Milk\n│ Cold",
			[]string{"listbox", "option current: Milk"}},
		{"bar beside a quotation", hideCursor + "  Ada wrote\n\n" + cyan + "│ It was said\n│ and denied", nil},
		{"ASCII box", "+- Note --+\n| Hello   |\n+---------+", []string{"group: Note"}},
		{"ASCII table", "+---+---+\n| a | b |\n+---+---+\n| 1 | 2 |\n+---+---+", []string{"table"}},
		{"shared border", "┌ One ─┬ Two ─┐\n│a     │      │\n│      │      │\n└──────┴──────┘",
			[]string{"group: One", "group: Two"}},
		{"plain buttons", hideCursor + reverse + "Save" + plain + "   Cancel",
			[]string{"button current: Save", "button: Cancel"}},
		{"tabs with dividers", hideCursor + "One │ " + cyan + "Two" + plain + " │ Three", tabs},
		{"mark of any shape", hideCursor + "  Tea\n" + reverse + "◆ Milk" + plain + "\n  Water", menu},
		{"shadowed button", hideCursor + "  " + reverse + " Open " + plain + "▄\n   ▀▀▀▀▀▀",
			[]string{"button current: Open"}},
		{"flat button", hideCursor + "▄▄▄▄▄▄▄▄\n  Save\n▀▀▀▀▀▀▀▀", []string{"button: Save"}},
		{"check boxes after their labels", hideCursor + "Tea [x]   Milk [ ]",
			[]string{"checkbox checked: Tea", "checkbox: Milk"}},
		{"horizontal scroll bar", "◄■▒▒▒▒▒▒▒▒►", []string{"scrollbar"}},
		{"question on a full screen", fullScreen + "Height [10]? ", []string{"textbox current: Height [10]?"}},
		{"shell on a full screen", fullScreen + "ada@demo:~$ ", nil},
		{"menu with a rule", hideCursor + "┌ Drink ──┐\n│ Tea     │\n├─────────┤\n│ " + reverse + "Milk" + plain +
			"    │\n│ Water   │\n└─────────┘", slices.Concat([]string{"group: Drink"}, menu, []string{"separator"})},
		{"button of two rows", hideCursor + "▔▔▔▔▔▔\n Copy\n path\n▁▁▁▁▁▁", []string{"button: Copy path"}},
		{"buttons that touch", hideCursor + strings.Repeat("▔", 27) + "\n   Yes      No     Not now\n" +
			strings.Repeat("▁", 27), []string{"button: Yes", "button: No", "button: Not now"}},
		{"buttons that touch and differ", hideCursor + "▔▔▔▔▔▔▔" + cyan + "▔▔▔▔▔▔\n   Yes  No\n" +
			strings.Repeat("▁", 13), []string{"button: Yes", "button: No"}},
		{"button with a gap in its label", hideCursor + strings.Repeat("▔", 14) + "\n   +  Add one\n" +
			strings.Repeat("▁", 14), []string{"button: + Add one"}},
		{"label over a boxed field", hideCursor + " Town\n▊▔▔▔▔▔▔▔▔▎\n▊ Leeds  ▎\n▊▁▁▁▁▁▁▁▁▎",
			[]string{"textbox: Town"}},
		{"one tab", hideCursor + " Notes\n╸" + cyan + "━━━━━" + plain + "╺━━━━━━",
			[]string{"tablist", "tab current: Notes"}},
		{"empty filter", fullScreen + hideCursor + "\x1b[2mSearch files…", []string{"textbox"}},
		{"hatching", hideCursor + "╱╱╱╱╱╱╱╱╱╱\n" + reverse + "╱╱╱╱╱╱╱╱╱╱" + plain + "\n╱╱╱╱╱╱╱╱╱╱", nil},
		{"log with one coloured entry", hideCursor + "10:01 up\n" + cyan + "10:02 down" + plain + "\n10:03 up", nil},
		{"brackets in prose", hideCursor + "Press [Enter] or <Esc> (twice) [x] now", nil},
		{"ticks", hideCursor + "✓ built\n✓ tested\n✗ shipped", nil},
		{"log", "[INFO] started\n[*] scanning\n[ OK ] done\n$ ", nil},
		{"settings file", "[Unit]\nAfter=network\n$ ", nil},
		{"task list in a file", "- [ ] wash\n- [x] dry\n[ ] fold\n$ ", nil},
		{"quotation", "> It was said\n  and then denied\n$ ", nil},
		{"diff", "1c1\n< old\n---\n> new\n$ ", nil},
		{"code frame", hideCursor + "  1 | let a\n" + cyan + ">" + plain + " 2 | let b\n  3 | let c", nil},
		{"coloured listing", "a.txt\n" + cyan + "docs" + plain + "\nz.txt\n$ ", nil},
	} {
		var got []string
		for _, e := range detect(c.screen) {
			got = append(got, describe(e))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestADialogHoldsItsButtons(t *testing.T) {
	got := detect(hideCursor + "┌─ 保存 ─────┐\n│ <Yes> " + reverse + "<No>" + plain + " │\n└────────────┘")
	want := []element.Element{
		{Role: "dialog", Label: "保存", Bounds: element.Bounds{Width: 14, Height: 3}, Enabled: true, Ref: "dialog[1]"},
		{
			Role: "button", Label: "Yes", Bounds: element.Bounds{Row: 1, Col: 2, Width: 5, Height: 1},
			Enabled: true, Ref: "dialog[1]/button[1]", Parent: "dialog[1]",
		},
		{
			Role: "button", Label: "No", Bounds: element.Bounds{Row: 1, Col: 8, Width: 4, Height: 1},
			Focused: true, Enabled: true, Ref: "dialog[1]/button[2]", Parent: "dialog[1]",
		},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestADropDownHasItsChoiceAsItsValue(t *testing.T) {
	got := detect(hideCursor + "Size: [ Large ▼]")
	want := []element.Element{{
		Role: "combobox", Label: "Size", Value: "Large", Bounds: element.Bounds{Col: 6, Width: 10, Height: 1},
		Enabled: true, Ref: "combobox[1]",
	}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestOnlyThePaneWithAListGivesOptions(t *testing.T) {
	for name, want := range map[string][]string{
		"lazygit-branches": {"* main", "58s feature", "58s hotfix"},
		"lazygit-commit":   nil,
		"posting-main":     {"GET create users", "GET delete users", "GET list users"},
		"lf":               {"one.txt", "three.txt", "two.txt"},
		"nvim-complete":    {"greet", "greeting", "green"},
	} {
		var got []string
		for _, e := range element.Detect(loadScreen(t, "tuned", name)) {
			if e.Role == "option" {
				got = append(got, e.Label)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTheEnumTagOfRoleListsEveryRole(t *testing.T) {
	field, _ := reflect.TypeFor[element.Element]().FieldByName("Role")
	if got := strings.Split(field.Tag.Get("enum"), ","); !slices.Equal(got, element.Roles) {
		t.Errorf("got %q, want %q", got, element.Roles)
	}
}

func isOnScreen(b element.Bounds, frame *screen.Frame) bool {
	rowsFit := b.Row >= 0 && b.Height > 0 && b.Row+b.Height <= len(frame.Rows)
	colsFit := b.Col >= 0 && b.Width > 0 && b.Col+b.Width <= frame.Cols
	return rowsFit && colsFit
}

// verify checks what must hold for any screen.
func verify(t *testing.T, frame *screen.Frame) {
	t.Helper()
	elements := element.Detect(frame)
	earlierRefs := map[string]bool{"": true}
	for _, e := range elements {
		hasPlaceInTree := !earlierRefs[e.Ref] && earlierRefs[e.Parent]
		if !isOnScreen(e.Bounds, frame) || !hasPlaceInTree || !slices.Contains(element.Roles, e.Role) {
			t.Fatalf("%+v on\n%s", e, strings.Join(frame.Lines(), "\n"))
		}
		earlierRefs[e.Ref] = true
	}
	if elements == nil {
		t.Fatal("the result is nil")
	}
}

var pieces = []string{
	"┌", "┐", "└", "┘", "│", "────────", "┌──┐", "│  │", "└──┘",
	"❯ ", "> ", "[x] ", "( ) ", "◯ ", "▐X▌", "<OK>", "[ No ]", "[", "1. ",
	"Tea", "Name: ", "? ", "東京", "e\u0301", " ", "  ",
	"█", "░", "█████", "50%", "▲", "▼", "▔", "▁", "________",
	"+--+", "|  |", "┬", "┴", "├─ ", "▊▔▔▔▔▔▔▎", "▊", "╱╱╱╱╱╱╱╱", "Tea ▼", "[a__]", "Yes  No", "\x1b[4m", "\x1b[K",
	"\r\n┌─────┐\r\n│", "\r\n└─────┘", "\x1b[2;4H", "A B C D", "▄", "▀▀▀▀", "▂", "◄", "►", "👉 ", "⟦ OK ⟧",
	"\r\n", "\r\n", "\r\n", "\b\n", cyan, reverse, plain, hideCursor, "\x1b[44m", "\x1b[?1049h", "\x1b[A",
}

func TestRandomScreens(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	verify(t, &screen.Frame{})
	for range 5000 {
		var output strings.Builder
		for range random.IntN(80) {
			output.WriteString(pieces[random.IntN(len(pieces))])
		}
		verify(t, play(2+random.IntN(30), 1+random.IntN(10), output.String()))
	}
}

func TestLargeScreensFullOfOneControl(t *testing.T) {
	const side = 200
	for _, piece := range []string{
		"┌", "┘", "+-", "│x", "[x]  ", "<OK>", "> a ", "▔", "░ ", "▂ ", reverse + "A " + plain + "B ",
	} {
		width := play(side, 1, piece).Cursor.Col
		frame := play(side, 1, hideCursor+strings.Repeat(piece, side/width))
		frame.Rows = slices.Repeat(frame.Rows, side)
		verify(t, frame)
	}
}
