package xterm

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/tuiharness/tuiharness/core/screen"
)

// TestMain seeds the property tests. -rapid.seed and -rapid.checks still override this.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

type failer interface {
	Fatalf(format string, args ...any)
}

// verify checks what must hold after any output and any resize.
func (t *Terminal) verify(test failer) {
	require := func(holds bool, what string) {
		if !holds {
			test.Fatalf("%s: %s", what, t.picture())
		}
	}
	require(t.row >= 0 && t.row < t.rows && t.col >= 0 && t.col < t.cols, "the cursor is off the screen")
	require(t.top >= 0 && t.top <= t.bottom && t.bottom < t.rows, "bad top and bottom margins")
	require(t.left >= 0 && t.left < t.right && t.right < t.cols, "bad side margins")
	require(len(t.tabStops) == t.cols && len(t.grid) == t.rows && len(t.main.grid) == t.rows, "bad size")
	require(t.history.count <= t.history.limit, "too much history")
	checkCells := func(cells []cell) {
		require(len(cells) <= t.cols, "a row is too long")
		for col := range len(cells) + 1 {
			head := col > 0 && cells[col-1].char&wideHead != 0
			require(head == (col < len(cells) && cells[col].char&wideTail != 0), "half a wide character")
		}
	}
	for index := range t.history.count {
		checkCells(t.history.at(index).cells)
	}
	for _, row := range append(t.main.grid[:t.rows:t.rows], t.alternate.grid...) {
		checkCells(row.cells)
	}
	frame := t.Frame()
	for index, row := range frame.Rows {
		require(utf8.ValidString(row.Text()) && row.Width() <= t.cols, "a bad row")
		fresh := t.render(t.grid[index].cells, t.grid[index].wrapped)
		require(t.SyncUpdateID() != 0 || reflect.DeepEqual(row, fresh), "a stale row")
	}
}

var (
	textPieces = rapid.SampledFrom([]string{
		"a", "word", "longer text", " ", "日", "本語", "e\u0301", "\r\n", "\x1b[44m", "\x1b[m",
	})
	otherPieces = rapid.SampledFrom([]string{
		"\r", "\n", "\b", "\t", "\x0e", "\x0f", "\xff", "\xe2\x82", "\u0301", "❤\ufe0f", "👩\u200d💻", "🇯",
		"\x1b", "\x1b[", "\x1b]", "\a",
		"\x1b7", "\x1b8", "\x1bD", "\x1bE", "\x1bH", "\x1bM", "\x1bc", "\x1b#8", "\x1b)0", "\x1bN",
		"\x1b[4h", "\x1b[4l", "\x1b]8;;x\a", "\x1b]133;A\a",
	})
	controlSequences = rapid.Custom(func(t *rapid.T) string {
		plainFinals := strings.Split("@ABCDEFGHIJKLMPSTXZabdegmnrsu", "")
		final := rapid.SampledFrom(append(plainFinals, " @", " A", "'}", "'~", "!p"))
		param := rapid.SampledFrom([]int{0, 1, 2, 3, 4, 7, 70000})
		return fmt.Sprintf("\x1b[%d;%d%s", param.Draw(t, "first"), param.Draw(t, "second"), final.Draw(t, "final"))
	})
	modeChanges = rapid.Custom(func(t *rapid.T) string {
		mode := rapid.SampledFrom([]int{6, 7, 45, 47, 69, 1047, 1048, 1049, 2004, 2026, 2027})
		final := rapid.SampledFrom([]string{"h", "l"})
		return fmt.Sprintf("\x1b[?%d%s", mode.Draw(t, "mode"), final.Draw(t, "set"))
	})
	pieces       = rapid.OneOf(textPieces, otherPieces, controlSequences, modeChanges)
	dumpedPieces = rapid.OneOf(textPieces, rapid.SampledFrom([]string{
		"\x1b[2;3r", "\x1b[H", "\x1b[K", "\x1b[?6h", "\x1b[?1049h", "\x1b[?1049l", "\x1b(0", "\x1b(B",
		"\x1b[4h", "\x1b[?7l", "\x1b[?25l", "\x1bH", "\t",
	}))
	widthsTried  = rapid.IntRange(2, 12)
	heightsTried = rapid.IntRange(1, 6)
)

func outputOf(pieces *rapid.Generator[string]) *rapid.Generator[[]byte] {
	join := func(all []string) []byte { return []byte(strings.Join(all, "")) }
	return rapid.Map(rapid.SliceOfN(pieces, 1, 60), join)
}

func (t *Terminal) everything() []any { return []any{t.Frame(), t.History(100), t.Details()} }

// exercise gives two terminals the same output, one whole and one byte by byte, and then resizes both.
func exercise(test failer, whole, split *Terminal, output []byte, cols, rows int) {
	replies := string(whole.Write(output))
	splitReplies := ""
	for index := range output {
		splitReplies += string(split.Write(output[index : index+1]))
	}
	whole.verify(test)
	// The bound on replies is for each write, so only the whole output can reach it.
	repliesDiffer := replies != splitReplies && len(replies) < maxReplyBytes
	if repliesDiffer || !reflect.DeepEqual(whole.everything(), split.everything()) {
		test.Fatalf("whole %s\nsplit %s", whole.picture(), split.picture())
	}
	whole.Resize(cols, rows)
	split.Resize(cols, rows)
	whole.verify(test)
}

func TestAnyOutputAndResizeKeepTheInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scrollback := rapid.IntRange(0, 20).Draw(t, "scrollback")
		whole, split := newTerminal(6, 4, scrollback), newTerminal(6, 4, scrollback)
		for range 6 {
			output := outputOf(pieces).Draw(t, "output")
			exercise(t, whole, split, output, widthsTried.Draw(t, "cols"), heightsTried.Draw(t, "rows"))
		}
	})
}

func TestAnyRedrawAfterAResizeKeepsTheInvariants(t *testing.T) {
	moves := rapid.SampledFrom([]string{
		"\r", "\n", "\x1b[A", "\x1b[3A", "\x1b[B", "\x1b[2C", "\x1b[K", "\x1b[J", "\x1b[?2026h", "\x1b[?2026l",
	})
	rapid.Check(t, func(t *rapid.T) {
		scrollback := rapid.IntRange(0, 5).Draw(t, "scrollback")
		whole, split := newTerminal(6, 4, scrollback), newTerminal(6, 4, scrollback)
		for _, from := range []*rapid.Generator[string]{textPieces, moves, moves, textPieces, moves, textPieces} {
			output := outputOf(from).Draw(t, "output")
			exercise(t, whole, split, output, widthsTried.Draw(t, "cols"), heightsTried.Draw(t, "rows"))
		}
	})
}

func TestResizingLosesNoText(t *testing.T) {
	text := func(terminal *Terminal) string {
		frame := terminal.Frame()
		frame.History = terminal.History(10_000)
		start, end := screen.Position{Row: -len(frame.History)}, screen.Position{Row: terminal.rows}
		return strings.TrimRight(frame.Between(start, end), "\n")
	}
	rapid.Check(t, func(t *rapid.T) {
		resized, wide := newTerminal(6, 4, 10_000), newTerminal(5000, 1, 10_000)
		for range 5 {
			output := outputOf(textPieces).Draw(t, "output")
			resized.Write(output)
			wide.Write(output)
			resized.Resize(widthsTried.Draw(t, "cols"), heightsTried.Draw(t, "rows"))
		}
		// Where spaces end a line, they may have wrapped.
		squeeze := func(text string) string {
			lines := strings.Split(text, "\n")
			for index := range lines {
				lines[index] = strings.TrimRight(lines[index], " ")
			}
			return strings.TrimRight(strings.Join(lines, "\n"), "\n")
		}
		if got, want := squeeze(text(resized)), squeeze(text(wide)); got != want {
			t.Fatalf("got  %q\nwant %q", got, want)
		}
	})
}

func TestADumpRestoresThePictureAndWhatFollows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original, restored := newTerminal(8, 4, 0), newTerminal(8, 4, 0)
		original.Write(outputOf(dumpedPieces).Draw(t, "before"))
		restored.Write([]byte(original.Dump(nil)))
		for _, after := range [][]byte{nil, outputOf(dumpedPieces).Draw(t, "after")} {
			original.Write(after)
			restored.Write(after)
			if got, want := restored.Frame(), original.Frame(); !got.LooksLike(want) || got.Cursor != want.Cursor {
				t.Fatalf("got  %s\nwant %s", restored.picture(), original.picture())
			}
		}
	})
}

func FuzzTerminal(f *testing.F) {
	for seed := range 20 {
		f.Add(outputOf(pieces).Example(seed), outputOf(pieces).Example(100+seed), uint8(seed), uint8(seed/2))
	}
	commands := "\x1b]4;1;rgb:1/22/333;1;?\a\x1b]10;#fff;?\a\x1b]52;c;aGk=\a\x1b]7501;state=a:msg=aGk\a"
	sequences := "\x1bP$qm\x1b\\\x1bP+q436f\x1b\\\x1b[=1;2u\x1b[38:2::1:2:3m"
	f.Add([]byte(commands), []byte(sequences), uint8(3), uint8(3))
	f.Fuzz(func(t *testing.T, before, after []byte, cols, rows uint8) {
		whole, split := newTerminal(7, 4, 6), newTerminal(7, 4, 6)
		exercise(t, whole, split, before, 2+int(cols%16), 1+int(rows%8))
		exercise(t, whole, split, after, 7, 4)
	})
}
