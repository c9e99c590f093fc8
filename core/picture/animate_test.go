package picture_test

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/picture"
	"github.com/tuiharness/tuiharness/core/progress"
	"github.com/tuiharness/tuiharness/core/screen"
)

var usualPace = picture.Pace{Speed: 1, MaxIdle: 2 * time.Second}

// event is a line of a recording: the seconds since the start, the code and the data.
type event [3]any

func record(t *testing.T, events ...event) string {
	t.Helper()
	file := []byte(`{"version": 2, "width": 20, "height": 5}` + "\n")
	for _, next := range events {
		line, _ := json.Marshal(next)
		file = append(append(file, line...), '\n')
	}
	path := filepath.Join(t.TempDir(), "run.cast")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func optionsFor(t *testing.T, name string) picture.Options {
	return picture.Options{Path: filepath.Join(t.TempDir(), name), Theme: screen.Themes["dark"], BundledFonts: true}
}

func animate(t *testing.T, name string, pace picture.Pace, events ...event) []byte {
	t.Helper()
	options := optionsFor(t, name)
	if _, err := picture.Animate(t.Context(), record(t, events...), pace, options); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(options.Path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func animateGIF(t *testing.T, pace picture.Pace, events ...event) *gif.GIF {
	t.Helper()
	decoded, err := gif.DecodeAll(bytes.NewReader(animate(t, "a.gif", pace, events...)))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// shownAfter returns what a viewer shows after some pictures of a GIF.
func shownAfter(animation *gif.GIF, count int) *image.RGBA {
	shown := image.NewRGBA(image.Rect(0, 0, animation.Config.Width, animation.Config.Height))
	for _, next := range animation.Image[:count] {
		draw.Draw(shown, next.Bounds(), next, next.Bounds().Min, draw.Over)
	}
	return shown
}

func TestEachFrameOfAGIFLooksAsIfItWereDrawnAlone(t *testing.T) {
	events := []event{
		{0, "o", "one"},
		{1, "o", " \x1b[3;4mÅg\u0323\u0301\x1b[m"},
		{2, "o", "\r\n\x1b[41m╭─╮\x1b[m\r\nthree\r\nfour\r\nfive\r\nsix"},
		{3, "o", "\x1b[2;1H\x1b[K"},
		{4, "o", "\x1b[?25l"},
		{5, "o", "\x1b]11;#003344\a"},
		{6, "o", "\x1b[1;1H\x1b[K"},
	}
	animation := animateGIF(t, usualPace, events...)
	if len(animation.Image) != len(events) || animation.LoopCount != 0 {
		t.Fatalf("got %d pictures and the loop count %d", len(animation.Image), animation.LoopCount)
	}
	for count := 1; count <= len(events); count++ {
		var output string
		for _, next := range events[:count] {
			output += next[2].(string)
		}
		alone := animateGIF(t, usualPace, event{0, "o", output})
		if !bytes.Equal(shownAfter(animation, count).Pix, shownAfter(alone, 1).Pix) {
			t.Errorf("picture %d differs", count)
		}
	}
	if size := animation.Image[4].Bounds().Size(); size != image.Pt(2, 20) {
		t.Errorf("hiding the cursor takes %v pixels", size)
	}
}

func TestTiming(t *testing.T) {
	typed := []event{{0, "o", "a"}, {1, "o", "b"}, {61, "o", "c"}}
	tests := []struct {
		name   string
		pace   picture.Pace
		events []event
		// want is in hundredths of a second.
		want []int
	}{
		{"idle time is capped", usualPace, typed, []int{100, 200, 200}},
		{"speed", picture.Pace{Speed: 4, MaxIdle: time.Second}, typed, []int{25, 100, 100}},
		{"output that changes nothing is idle time", usualPace,
			[]event{{0, "o", "a"}, {1.5, "o", "\ra"}, {3, "o", "\ra"}, {4.5, "o", "b"}}, []int{200, 200}},
		{"a redraw in pieces is one picture", usualPace,
			[]event{{0, "o", "a"}, {1, "o", "\rx"}, {1.049, "o", "\x1b[H\x1b[J"}, {1.051, "o", "b"}}, []int{100, 200}},
		{"blank ends are left out", usualPace,
			[]event{{5, "o", "\x1b[?1049ha"}, {6, "o", "b"}, {7, "o", "\x1b[?1049l"}}, []int{100, 200}},
		{"time that runs backwards", usualPace, []event{{2, "o", "a"}, {1, "o", "b"}, {3, "o", "c"}}, []int{100, 200}},
		{"no events", usualPace, nil, []int{200}},
	}
	for _, test := range tests {
		if got := animateGIF(t, test.pace, test.events...).Delay; !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestAnAnimationHasTheLargestSize(t *testing.T) {
	config := animateGIF(t, usualPace, event{0, "o", "a"}, event{1, "r", "30x2"}).Config
	if config.Width != 320 || config.Height != 120 {
		t.Errorf("got %dx%d pixels, want those of 30x5 cells", config.Width, config.Height)
	}
}

func TestMoreColoursThanAPaletteHoldsStayClose(t *testing.T) {
	var output string
	for cell := range 99 {
		output += fmt.Sprintf("\x1b[48;2;%d;%d;0m\x1b[38;2;0;%d;255m@", 2*cell, 255-2*cell, cell)
	}
	shown := shownAfter(animateGIF(t, usualPace, event{0, "o", output}), 1)
	for cell := range 99 {
		got := shown.RGBAAt(15+cell%20*10, 10+cell/20*20)
		if off := int(got.R) - 2*cell; off < -16 || off > 16 {
			t.Errorf("cell %d has the background %v", cell, got)
		}
	}
}

type svgPiece struct {
	Transform string   `xml:"transform,attr"`
	Texts     []string `xml:"text"`
	Moves     struct {
		Values   string `xml:"values,attr"`
		KeyTimes string `xml:"keyTimes,attr"`
	} `xml:"animateTransform"`
}

// rowsAt returns the text that an SVG shows at a part of its length.
func rowsAt(pieces []svgPiece, part float64) string {
	rows := make([]string, 5)
	for _, piece := range pieces {
		place := strings.TrimSuffix(strings.TrimPrefix(piece.Transform, "translate("), ")")
		for index, text := range strings.Split(piece.Moves.KeyTimes, ";") {
			if start, err := strconv.ParseFloat(text, 64); err == nil && start <= part {
				place = strings.Split(piece.Moves.Values, ";")[index]
			}
		}
		var x, y int
		if _, err := fmt.Sscan(place, &x, &y); err == nil && y >= 0 {
			rows[y/20] += strings.Join(piece.Texts, "")
		}
	}
	return strings.Join(rows, "|")
}

func TestAnSVGMovesEachRowInsteadOfRepeatingIt(t *testing.T) {
	file := animate(t, "a.svg", usualPace,
		event{0, "o", "<one>\r\ntwo\r\ntwo"},
		event{1, "o", "\r\nfour\r\nfive\r\nsix"},
		event{2, "o", "\x1b[H\x1b[J<one>"},
	)
	var svg struct {
		Pieces []svgPiece `xml:"g"`
	}
	if err := xml.Unmarshal(file, &svg); err != nil {
		t.Fatal(err)
	}
	for part, want := range map[float64]string{
		0.1: "<one>|two|two||",
		0.3: "two|two|four|five|six",
		0.9: "<one>||||",
	} {
		if got := rowsAt(svg.Pieces, part); got != want {
			t.Errorf("at %v: got %q, want %q", part, got, want)
		}
	}
	if count := bytes.Count(file, []byte("&lt;one&gt;")); count != 1 {
		t.Errorf("a row that shows twice is stored %d times", count)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = progress.WithListener(ctx, func(line string) {
		if line == "drawing frame 1 of 2" {
			cancel()
		}
	})
	options := optionsFor(t, "a.gif")
	_, err := picture.Animate(ctx, record(t, event{0, "o", "a"}, event{1, "o", "b"}), usualPace, options)
	if err == nil || fault.From(err).Code != fault.Cancelled {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(options.Path); err == nil {
		t.Error("a file was written")
	}
}
