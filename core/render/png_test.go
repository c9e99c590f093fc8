package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

// firstCell is where the top left cell lies in a picture of scale 1.
var firstCell = image.Rect(10, 10, 20, 30)

func drawPNG(t *testing.T, frame *screen.Frame, scale int, font []byte) (image.Image, []string) {
	t.Helper()
	file, missing, err := render.PNG(frame, dark, scale, render.Fonts{Own: font})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture, missing
}

func colorAt(picture image.Image, x, y int) string {
	r, g, b, _ := picture.At(x, y).RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// sketch draws output in the first cell, and returns the cell's rows of pixels: "." for the background, "#" for the
// foreground and "+" for anything between.
func sketch(t *testing.T, output string, font []byte) []string {
	t.Helper()
	picture, _ := drawPNG(t, play(2, 1, output), 1, font)
	var rows []string
	for y := firstCell.Min.Y; y < firstCell.Max.Y; y++ {
		row := ""
		for x := firstCell.Min.X; x < firstCell.Max.X; x++ {
			switch colorAt(picture, x, y) {
			case dark.Background.String():
				row += "."
			case dark.Foreground.String():
				row += "#"
			default:
				row += "+"
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestScaleMultipliesEveryLength(t *testing.T) {
	picture, _ := drawPNG(t, play(2, 1, "\x1b[41m "), 2, nil)
	if got := picture.Bounds().Size(); got != image.Pt(80, 80) {
		t.Errorf("got the size %v, want 80x80", got)
	}
	for at, want := range map[image.Point]string{
		image.Pt(19, 19): "#1e1e1e",
		image.Pt(20, 20): "#e0524d",
		image.Pt(39, 59): "#e0524d",
		image.Pt(40, 59): "#1e1e1e",
		image.Pt(39, 60): "#1e1e1e",
	} {
		if got := colorAt(picture, at.X, at.Y); got != want {
			t.Errorf("%v: got %s, want %s", at, got, want)
		}
	}
}

func TestThePixelsOfShapes(t *testing.T) {
	// Each case has the cell's rows from the top down. A row that repeats is written once.
	for output, want := range map[string]string{
		"│": "....#.....",
		"┃": "...###....",
		"║": "...#.#....",
		"┼": "....#..... ########## ....#.....",
		"┌": ".......... ....###### ....#.....",
		"┛": "...###.... ######.... ..........",
		"╔": ".......... ...####### ...#...... ...#.##### ...#.#....",
		"╤": ".......... ########## .......... ########## ....#.....",
		"╌": ".......... ####.####. ..........",
		"⎿": "....#..... ....###### ..........",
		"█": "##########",
		"▀": "########## ..........",
		"▌": "#####.....",
		"▕": ".........#",
		"▚": "#####..... .....#####",
		"⢁": ".......... .###...... .......... ......###. ..........",
	} {
		if got := strings.Join(slices.Compact(sketch(t, output, nil)), " "); got != want {
			t.Errorf("%q: got %s, want %s", output, got, want)
		}
	}
}

func TestACurlyUnderlineAlternatesBetweenTwoRows(t *testing.T) {
	got := sketch(t, "\x1b[4:3m ", nil)[17:19]
	if want := []string{"###..###..", "...##...##"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARoundedCornerMeetsTheLinesBesideIt(t *testing.T) {
	rounded := sketch(t, "╭", nil)
	square := sketch(t, "┌", nil)
	const lineRow, lineCol, lastRow, lastCol = 9, 4, 19, 9
	if rounded[lastRow] != square[lastRow] || rounded[lineRow][lastCol] != '#' {
		t.Errorf("its ends are not those of a square corner:\n%s", strings.Join(rounded, "\n"))
	}
	if rounded[lineRow][lineCol] != '.' {
		t.Errorf("it is not rounded:\n%s", strings.Join(rounded, "\n"))
	}
}

func TestAMissingCharacterIsListedOnceAndDrawnAsABox(t *testing.T) {
	_, missing := drawPNG(t, play(12, 1, "a日\x1b[1m日本⏺é"), 1, nil)
	if want := []string{"日", "本"}; !slices.Equal(missing, want) {
		t.Errorf("got %q, want %q", missing, want)
	}
	const leftHalf = ".......... .######### .#........ .######### .........."
	if got := strings.Join(slices.Compact(sketch(t, "日", nil)), " "); got != leftHalf {
		t.Errorf("got %s, want %s", got, leftHalf)
	}
}

func TestWhichGlyphIsDrawn(t *testing.T) {
	tests := []struct {
		name          string
		output, plain string
		font          []byte
		same          bool
	}{
		{name: "a letter leaves ink", output: "a", plain: " "},
		{name: "bold", output: "\x1b[1ma", plain: "a"},
		{name: "italic", output: "\x1b[3ma", plain: "a"},
		{name: "a combining mark", output: "a\u0301", plain: "a"},
		{name: "a variation selector", output: "a\ufe0e", plain: "a", same: true},
		{name: "a lookalike", output: "⏺", plain: "●", same: true},
		{name: "a monospace font comes first", output: "a", plain: "a", font: gomono.TTF},
		{name: "a proportional font does not", output: "a", plain: "a", font: goregular.TTF, same: true},
	}
	for _, test := range tests {
		if same := slices.Equal(sketch(t, test.output, test.font), sketch(t, test.plain, nil)); same != test.same {
			t.Errorf("%s: looks like %q: got %t, want %t", test.name, test.plain, same, test.same)
		}
	}
}

func TestAMarkStaysInTheCellOfItsCharacter(t *testing.T) {
	if slices.Equal(sketch(t, "z\u0323\u030b", nil), sketch(t, "z\u0323", nil)) {
		t.Error("the second mark is not in the cell")
	}
}

func TestPNGErrors(t *testing.T) {
	_, _, err := render.PNG(play(2, 1, ""), dark, 1, render.Fonts{Own: []byte("not a font")})
	if got := fault.From(err); got.Code != fault.Validation {
		t.Errorf("a bad font: got %+v", got)
	}
	_, _, err = render.PNG(play(1000, 100, ""), dark, 2, render.Fonts{})
	if got := fault.From(err); got.Code != fault.LimitExceeded || !strings.Contains(got.Message, "20040x4040") {
		t.Errorf("a huge picture: got %+v", got)
	}
}
