package element_test

import (
	"fmt"
	"strings"
	"testing"
)

// paint returns the sequence that sets two colours, each given as 0xRRGGBB.
func paint(text, background int) string {
	rgb := func(colour int) string { return fmt.Sprintf("2;%d;%d;%d", colour>>16, colour>>8&255, colour&255) }
	return "\x1b[38;" + rgb(text) + ";48;" + rgb(background) + "m"
}

// textualTheme has the colours that Textual gives a check box's mark, a field and a label.
type textualTheme struct {
	name                                      string
	off, on, box                              int
	placeholder, value, field, label, surface int
}

func textualThemes(t *testing.T) []textualTheme {
	t.Helper()
	var themes []textualTheme
	for line := range strings.Lines(read(t, "testdata/textual-themes.txt")) {
		var c textualTheme
		_, err := fmt.Sscanf(line, "%s %x %x %x %x %x %x %x %x",
			&c.name, &c.off, &c.on, &c.box, &c.placeholder, &c.value, &c.field, &c.label, &c.surface)
		if err != nil {
			t.Fatal(err)
		}
		themes = append(themes, c)
	}
	return themes
}

func TestACheckBoxIsReadInEachOfTextualsThemes(t *testing.T) {
	marks := map[string]bool{
		"\x1b[2;37;40m": false, "\x1b[1;32;40m": true, // ansi-dark
		"\x1b[2;30;47m": false, "\x1b[1;35;47m": true, // ansi-light
	}
	for _, theme := range textualThemes(t) {
		marks[paint(theme.off, theme.box)] = false
		marks[paint(theme.on, theme.box)] = true
	}
	for style, want := range marks {
		got := detect(fullScreen + hideCursor + "▐" + style + "X" + plain + "▌ Tea")
		if len(got) != 1 || got[0].Checked != want {
			t.Errorf("%q: got %v, want checked to be %v", style, got, want)
		}
	}
}

func TestAPlaceholderIsNoValue(t *testing.T) {
	const grey, dim = "\x1b[38;5;240m", "\x1b[2m"
	caret := func(char string) string { return reverse + char + plain }
	screens := map[string]string{
		"Title: " + caret("M") + grey + "y site":    "",
		"Title: " + caret("M") + dim + "y site":     "",
		"> " + caret("M") + grey + "y site":         "",
		"Title: My" + caret(" ") + grey + "site":    "My",
		"Title: My s" + caret("i") + grey + "te":    "My s",
		"Title: " + caret("M") + "y site":           "My site",
		"Title: \x1b[34mMy site" + caret(" "):       "My site",
		"Title: \x1b[38;5;250mMy site" + caret(" "): "My site",
	}
	for _, theme := range textualThemes(t) {
		around := paint(theme.label, theme.surface)
		field := func(ink int) string {
			text := paint(ink, theme.field) + " 0.00   " + around
			return around + "\x1b[2J Amount\n▊▔▔▔▔▔▔▔▔▎\n▊" + text + "▎\n▊▁▁▁▁▁▁▁▁▎"
		}
		screens[field(theme.placeholder)] = ""
		screens[field(theme.value)] = "0.00"
	}
	for drawn, want := range screens {
		got := detect(fullScreen + hideCursor + drawn)
		if len(got) != 1 || got[0].Role != "textbox" || got[0].Value != want {
			t.Errorf("%q: got %v, want a text box with the value %q", drawn, got, want)
		}
	}
}

func TestATablesHeaderIsNoMenubar(t *testing.T) {
	strip := func(text string) string { return "\x1b[1;44m" + text + "\x1b[K" + plain + "\n" }
	rows := reverse + " Apple  Green   Kent" + plain + "\n Plum   Purple  Worcester"
	for drawn, want := range map[string]string{
		strip(" Fruit  Colour  Origin") + rows:   "table",
		strip(" Name   Size    Owner"):           "table",
		strip(" Game   Level   Sound") + "Ready": "menubar",
	} {
		got := detect(fullScreen + hideCursor + drawn)
		if len(got) == 0 || got[0].Role != want {
			t.Errorf("%q: got %v, want a %s first", drawn, got, want)
		}
	}
}
