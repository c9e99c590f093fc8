package api_test

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

func TestTextAndANSIScreenshots(t *testing.T) {
	d := parallelDriver(t)
	term := d.printed(`a \033[1;38;5;9mb\033[m\n\033]8;;x:y\007c`)
	d.equal(d.ok("screenshot", term.with()).Get("text"), "a b\nc\n")
	d.equal(
		d.ok("screenshot", term.with(object{"format": "ansi"})).Get("text"),
		"a \x1b[0;1;38;5;9mb\x1b[0m\n\x1b]8;;x:y\x1b\\\x1b[0mc\x1b[0m\x1b]8;;\x1b\\\n",
	)
	d.equal(d.ok("screenshot", term.with(object{"region": object{"col": 2}})).Get("text"), "b\n")
	d.fails("screenshot", term.with(object{"path": "a.jpg"}), "VALIDATION_ERROR", ".png")
	d.fails("screenshot", term.with(object{"path": "/dev/null/a.png"}), "FILE_ERROR", "/dev/null/a.png")
	d.fails("screenshot", term.with(object{"region": object{"row": 30}}), "VALIDATION_ERROR", "outside")
}

func TestAProgramsTextStaysTextInSVG(t *testing.T) {
	d := parallelDriver(t)
	const hostile = `</text><script a="1">&amp;`
	term := d.printed(hostile + `\n日本x\n \357\277\277`)
	svg := d.ok("screenshot", term.with(object{"format": "svg"})).Get("text").Str
	var parsed struct {
		Script []string `xml:"script"`
		Text   []struct {
			X    float64 `xml:"x,attr"`
			Text string  `xml:",chardata"`
		} `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(svg), &parsed); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(parsed.Script, parsed.Text[:4]); got != "[] [{10 "+hostile+"} {20 日} {40 本} {50 x}]" {
		t.Errorf("got %s", got)
	}
}

type picture struct{ image.Image }

func (d *driver) png(term *terminal, options object) (picture, string) {
	path := d.TempDir() + "/shot.png"
	result := d.ok("screenshot", term.with(object{"path": path}, options))
	decoded, err := png.Decode(strings.NewReader(d.file(path)))
	if err != nil {
		d.Fatal(err)
	}
	return picture{decoded}, result.Get("missing").Raw
}

// at returns the colour of a pixel, counted from the first cell's corner.
func (p picture) at(x, y int) string {
	r, g, b, _ := p.At(10+x, 10+y).RGBA()
	return fmt.Sprintf("%02x%02x%02x", r>>8, g>>8, b>>8)
}

func TestPNGColoursAndColumns(t *testing.T) {
	d := parallelDriver(t)
	term := d.printed(`\033[48;2;1;2;3m \033[0;7m \033[0;41m日\033[42m \033[m`, object{"cols": 8, "rows": 2})
	for theme, want := range map[string]string{
		"dark":  "010203 d4d4d4 e0524d e0524d 3fb96b 1e1e1e",
		"light": "010203 24292e c22f2f c22f2f 1d8440 ffffff",
	} {
		shot, missing := d.png(term, object{"theme": theme, "bundled_fonts": true})
		var got []string
		for col := range 6 {
			got = append(got, shot.at(col*10+5, 0))
		}
		if strings.Join(got, " ") != want || missing != `["日"]` || shot.Bounds().Max != image.Pt(100, 60) {
			t.Errorf("%s: %v, missing %s, size %v", theme, got, missing, shot.Bounds())
		}
	}
}

func TestBoxDrawingJoinsUp(t *testing.T) {
	d := parallelDriver(t)
	shot, _ := d.png(d.printed(`┌─┐\n│ │\n└─┘\033[?25l`), object{})
	for along := range 41 {
		for _, edge := range []string{
			shot.at(4+along/2, 9), shot.at(4+along/2, 49), shot.at(4, 9+along), shot.at(24, 9+along),
		} {
			if edge != "d4d4d4" {
				t.Fatalf("a gap at step %d", along)
			}
		}
	}
}

func TestAUsersFont(t *testing.T) {
	d := parallelDriver(t)
	term := d.printed("gà")
	draw := func(font string) string {
		return d.ok("screenshot", term.with(object{"format": "png", "font": font, "scale": 2})).Get("base64").Str
	}
	if bundled := draw(""); bundled != draw("") || bundled == draw(script(t, "go.ttf", string(gomono.TTF), 0o644)) {
		t.Error("the picture does not follow the font alone")
	}
	d.fails(
		"screenshot",
		term.with(object{"format": "png", "font": script(t, "bad.ttf", "text", 0o644)}),
		"VALIDATION_ERROR",
		"TrueType",
	)
	d.fails("screenshot", term.with(object{"format": "png", "font": "/no/font.ttf"}), "FILE_ERROR", "no such file")
}
