package render_test

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/render"
)

// markup would add an element and an attribute to a page that did not escape it.
const markup = `"'><script a="b">&amp;`

type xmlNode struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []xmlNode  `xml:",any"`
}

func parseXML(t *testing.T, text string) xmlNode {
	t.Helper()
	var root xmlNode
	if err := xml.Unmarshal([]byte(text), &root); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return root
}

// find returns the descendants that have a name.
func (n xmlNode) find(name string) []xmlNode {
	var found []xmlNode
	for _, child := range n.Children {
		if child.XMLName.Local == name {
			found = append(found, child)
		}
		found = append(found, child.find(name)...)
	}
	return found
}

// values returns the values of those of the named attributes that the node has, one space apart.
func (n xmlNode) values(names ...string) string {
	var values []string
	for _, name := range names {
		for _, attr := range n.Attrs {
			if attr.Name.Local == name {
				values = append(values, attr.Value)
			}
		}
	}
	return strings.Join(values, " ")
}

func TestAWholeSVG(t *testing.T) {
	const want = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40" viewBox="0 0 60 40" ` +
		`font-family="'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace" font-size="16.6">
<g shape-rendering="crispEdges">
<rect x="0" y="0" width="60" height="40" fill="#1e1e1e"/>
</g>
<text x="10" y="25" fill="#d4d4d4" textLength="20" xml:space="preserve">hi</text>
</svg>
`
	if got := render.SVG(play(4, 1, "hi"), dark); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSVGText(t *testing.T) {
	tests := []struct {
		name, output string
		want         []string
	}{
		{"a run keeps only its inner spaces", " a  b ", []string{"a  b: 20 25 #d4d4d4 40"}},
		{"a colour ends a run", "a\x1b[31mb", []string{"a: 10 25 #d4d4d4 10", "b: 20 25 #e0524d 10"}},
		{"a row ends a run", "a\nb", []string{"a: 10 25 #d4d4d4 10", "b: 20 45 #d4d4d4 10"}},
		{"bold is bright", "\x1b[1;31ma", []string{"a: 10 25 #ff7b72 10 bold"}},
		{"italic", "\x1b[3ma", []string{"a: 10 25 #d4d4d4 10 italic"}},
		{"dim", "\x1b[2ma", []string{"a: 10 25 #8b8b8b 10"}},
		{"reverse", "\x1b[7ma", []string{"a: 10 25 #1e1e1e 10"}},
		{"hidden", "\x1b[8msecret", nil},
		{"a wide character is centred", "日a", []string{"日: 20 25 #d4d4d4 middle", "a: 30 25 #d4d4d4 10"}},
		{"a line is no text", "─", nil},
		{"a line with a mark is", "─\u0301", []string{"─\u0301: 15 25 #d4d4d4 middle"}},
	}
	for _, test := range tests {
		var got []string
		for _, text := range parseXML(t, render.SVG(play(8, 2, test.output), dark)).find("text") {
			attributes := text.values("x", "y", "fill", "textLength", "text-anchor", "font-weight", "font-style")
			got = append(got, text.Text+": "+attributes)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestSVGRectangles(t *testing.T) {
	tests := []struct {
		name, output string
		want         []string
	}{
		{"backgrounds join", "\x1b[41ma日", []string{"10 10 30 20 #e0524d"}},
		{"other colours do not", "\x1b[41ma\x1b[42mb", []string{"10 10 10 20 #e0524d", "20 10 10 20 #3fb96b"}},
		{"blocks join", "▄▄▄", []string{"10 20 30 10 #d4d4d4"}},
		{"underline", "\x1b[4mab", []string{"10 27 20 1 #d4d4d4"}},
		{"double underline", "\x1b[4:2ma", []string{"10 27 10 1 #d4d4d4", "10 29 10 1 #d4d4d4"}},
		{"dotted underline", "\x1b[4:4ma", []string{"10 27 1 1 #d4d4d4", "15 27 1 1 #d4d4d4"}},
		{"dashed underline", "\x1b[4:5ma", []string{"10 27 3 1 #d4d4d4", "15 27 3 1 #d4d4d4"}},
		{"strike", "\x1b[9ma", []string{"10 20 10 1 #d4d4d4"}},
		{"shade", "▒", []string{"10 10 10 20 #797979"}},
		{"cursor", "a\x1b[?25h", []string{"20 10 2 20 #d4d4d4"}},
	}
	for _, test := range tests {
		var got []string
		rects := parseXML(t, render.SVG(play(8, 2, test.output), dark)).find("rect")
		for _, rect := range rects[1:] { // The first is the background of the picture.
			got = append(got, rect.values("x", "y", "width", "height", "fill"))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTextStaysTextInAWindow(t *testing.T) {
	const link = "\x1b]8;;javascript:alert(1)\a"
	window := render.Window{TitleBar: true, Title: markup + "\x00\uffff", FontFamily: markup, FontSize: 10}
	svg := render.WindowSVG(play(40, 1, link+markup+" \uffff"), dark, window)
	root := parseXML(t, svg)
	if len(root.find("script")) > 0 || strings.Contains(svg, "javascript") {
		t.Fatalf("got a script or a link in\n%s", svg)
	}
	texts := root.find("text")
	if title, row := texts[0].Text, texts[1].Text; title != markup || row != markup {
		t.Errorf("got the title %q and the row %q, want %q for both", title, row, markup)
	}
	if got := root.values("font-family"); !strings.HasPrefix(got, markup+", ") {
		t.Errorf("got the fonts %q", got)
	}
}

func TestTheLayoutOfAWindow(t *testing.T) {
	const usual = render.DefaultFontSize
	tests := []struct {
		name            string
		window          render.Window
		size, transform string
	}{
		{"plain", render.Window{FontSize: usual}, "60 40", "translate(0 0) scale(1.0000)"},
		{"padding", render.Window{FontSize: usual, Padding: 5}, "70 50", "translate(5 5) scale(1.0000)"},
		{"title bar", render.Window{FontSize: usual, TitleBar: true}, "60 72", "translate(0 32) scale(1.0000)"},
		{"large font", render.Window{FontSize: 2 * usual}, "120 80", "translate(0 0) scale(2.0000)"},
	}
	for _, test := range tests {
		root := parseXML(t, render.WindowSVG(play(4, 1, "hi"), dark, test.window))
		size := root.values("width", "height")
		transform := root.find("g")[0].values("transform")
		if size != test.size || transform != test.transform {
			t.Errorf("%s: got %q and %q, want %q and %q", test.name, size, transform, test.size, test.transform)
		}
	}
}

func TestATitleBarShowsTheProgramsTitle(t *testing.T) {
	window := render.Window{TitleBar: true, FontSize: render.DefaultFontSize}
	root := parseXML(t, render.WindowSVG(play(4, 1, "\x1b]2;vim\a"), dark, window))
	if title, buttons := root.find("text")[0].Text, root.find("circle"); title != "vim" || len(buttons) != 3 {
		t.Errorf("got the title %q and %d buttons, want vim and 3", title, len(buttons))
	}
}
