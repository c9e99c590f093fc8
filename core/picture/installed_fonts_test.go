package picture_test

import (
	"bytes"
	"image/png"
	"os"
	"slices"
	"testing"

	"github.com/tuiharness/tuiharness/core/picture"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

func drawText(t *testing.T, text string, bundledFonts bool) *picture.Picture {
	t.Helper()
	dark := screen.Themes["dark"]
	terminal := xterm.New(term.Options{Cols: 8, Rows: 1, Theme: dark, Graphemes: true})
	terminal.Write([]byte("\x1b[?25l" + text))
	options := picture.Options{Format: picture.PNG, Theme: dark, BundledFonts: bundledFonts}
	drawn, err := picture.Take(terminal.Frame(), options)
	if err != nil {
		t.Fatal(err)
	}
	return drawn
}

func hasColour(t *testing.T, drawn *picture.Picture) bool {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(drawn.Data))
	if err != nil {
		t.Fatal(err)
	}
	for y := range decoded.Bounds().Dy() {
		for x := range decoded.Bounds().Dx() {
			if red, _, blue, _ := decoded.At(x, y).RGBA(); red != blue {
				return true
			}
		}
	}
	return false
}

func TestInstalledFontsFillTheGaps(t *testing.T) {
	const icon = "\uf013"
	const text = "日한🚀" + icon
	if missing := drawText(t, text, true).Missing; !slices.Equal(missing, []string{"日", "한", "🚀", icon}) {
		t.Errorf("with the bundled fonts, %q are missing", missing)
	}
	if missing := drawText(t, text, false).Missing; len(missing) > 0 {
		if os.Getenv("CI") == "" {
			t.Skipf("no installed font has %q", missing)
		}
		t.Fatalf("%q are missing", missing)
	}
	// DejaVu has the last three too, but without colours.
	for text, want := range map[string]bool{"日": false, "🚀": true, "😀": true, "❤\ufe0f": true, "❤": false} {
		if got := hasColour(t, drawText(t, text, false)); got != want {
			t.Errorf("%s has colour: %t", text, got)
		}
	}
	if bytes.Equal(drawText(t, "👩\u200d💻", false).Data, drawText(t, "👩", false).Data) {
		t.Error("a sequence of emoji is drawn as its first")
	}
	if !bytes.Equal(drawText(t, "aé→⏺", false).Data, drawText(t, "aé→⏺", true).Data) {
		t.Error("an installed font has replaced a bundled one")
	}
}
