package term_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

var small = term.Options{Cols: 20, Rows: 1, Theme: screen.Themes["dark"]}

// write sends output in which "^[" stands for ESC, in pieces of a size.
func write(terminal term.Emulator, output string, pieceSize int) {
	for piece := range slices.Chunk([]byte(strings.ReplaceAll(output, "^[", "\x1b")), pieceSize) {
		terminal.Write(piece)
	}
}

func TestStringsThatAreNotImplementedAreSwallowed(t *testing.T) {
	overlong := strings.Repeat("x", parser.MaxStringBytes+1)
	for name, sequence := range map[string]string{
		"APC, PM and SOS":           "^[_é\a\r\nx^[\\^[^x^[\\^[Xx^[\\",
		"kitty graphics":            `^[_Ga=T,f=100,m=1;AAAA^[\^[_Gm=0;BBBB^[\`,
		"sixel":                     "^[P0;1;0q\"1;1;2;2#0;2;0;0;0~~$\n-~~^[\\",
		"an empty DCS":              `^[P^[\`,
		"OSC":                       "^[]1337;File=inline=1:AAAA\a^[]7770;x\a^[]7;file:///é^[\\^[]\a",
		"a window name":             `^[kvim é^[\`,
		"a window name with BEL":    "^[kvim\a",
		"tmux with BEL":             "^[Ptmux;^[^[]2;title\a^[\\",
		"tmux with ST":              `^[Ptmux;^[^[_Gx^[^[\text^[^[c^[^[]2;title^[^[\^[\`,
		"tmux in tmux":              `^[Ptmux;^[^[Ptmux;^[^[^[^[[2Jtext^[^[\more^[\`,
		"screen":                    "^[P^[]2;title\a^[[31mtext^[\\",
		"screen in pieces":          "^[P^[]52;c;AAAA^[\\^[PBBBB\a^[\\",
		"screen with ST":            `^[P^[]2;title^[^[\^[P\^[\`,
		"a cancelled passthrough":   "^[Ptmux;text\x18",
		"overlong OSC":              "^[]2;" + overlong + "\a",
		"overlong DCS":              "^[Pq" + overlong + `^[\`,
		"an overlong passthrough":   "^[Ptmux;" + overlong + `^[^[\text^[\`,
		"a reset ends passthroughs": "^[Ptmux;text^[c<",
	} {
		for emulator, create := range emulators {
			for _, pieceSize := range []int{1, 3, 2 * len(overlong)} {
				terminal := create(small)
				write(terminal, "<"+sequence+">", pieceSize)
				frame := terminal.Frame()
				if text := frame.Rows[0].Text(); text != "<>" || frame.Title != "" {
					t.Errorf("%s on %s in pieces of %d: %q with title %q", name, emulator, pieceSize, text, frame.Title)
				}
			}
		}
	}
}

func TestFramesAndDumpsHaveTheChangedColors(t *testing.T) {
	red, blue := screen.RGB(255, 0, 0), screen.RGB(0, 0, 255)
	for output, want := range map[string]screen.Palette{
		"^[]4;1;rgb:12/34/56;200;#00f\a":           {1: screen.RGB(0x12, 0x34, 0x56), 200: blue},
		"^[]4;1;Red;2;green;3;nonsense\a":          {1: red, 2: screen.RGB(0, 255, 0)},
		"^[]4;1;red;2;red\a^[]104;1\a":             {2: red},
		"^[]4;1;red\a^[]10;blue\a^[]104\a":         {screen.ForegroundEntry: blue},
		"^[]10;red;red;blue;red\a^[]110\a":         {screen.BackgroundEntry: red, screen.CursorEntry: blue},
		"^[]11;red;red\a^[]111\a^[]112\a":          {},
		"^[]4;1;red\a^[]11;red\a^[c^[]4;256;red\a": {},
	} {
		for emulator, create := range emulators {
			original, restored := create(small), create(small)
			write(original, output, 1)
			write(restored, original.Dump(nil), 1)
			for _, terminal := range []term.Emulator{original, restored} {
				var got screen.Palette
				if changed := terminal.Frame().Palette; changed != nil {
					got = *changed
				}
				if got != want {
					t.Errorf("%q on %s gives %v", output, emulator, got)
				}
			}
		}
	}
}

func TestFramesShareTheirPaletteUntilItChanges(t *testing.T) {
	for emulator, create := range emulators {
		terminal := create(small)
		write(terminal, "^[]4;1;red\a", 1)
		first := terminal.Frame().Palette
		write(terminal, "text", 1)
		if terminal.Frame().Palette != first {
			t.Errorf("%s copied the palette", emulator)
		}
		write(terminal, "^[]104\a", 1)
		if terminal.Frame().Palette != nil || first[1] != screen.RGB(255, 0, 0) {
			t.Errorf("on %s, a reset was lost or changed an earlier frame", emulator)
		}
	}
}

func TestADumpHidesASecretThatEndsInTheLastColumn(t *testing.T) {
	const secret = "twenty-characters-pw"
	for emulator, create := range emulators {
		original, restored := create(small), create(small)
		original.Write([]byte(secret))
		restored.Write([]byte(original.Dump([]string{secret})))
		if text := restored.Frame().Rows[0].Text(); text != strings.Repeat("*", small.Cols) {
			t.Errorf("%s shows %q", emulator, text)
		}
	}
}
