package screen_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/tuiharness/tuiharness/core/screen"
)

// frame builds a frame 10 columns wide. A row that ends in ↩ wraps, and capitals are bold.
func frame(rows ...string) *screen.Frame {
	result := &screen.Frame{Cols: 10}
	var builder screen.RowBuilder
	for _, row := range rows {
		text, wrapped := strings.CutSuffix(row, "↩")
		for _, char := range text {
			cell := screen.Cell{Text: strings.ToLower(string(char)), Width: 1}
			if unicode.Is(unicode.Han, char) {
				cell.Width = 2
			}
			if unicode.IsUpper(char) {
				cell.Style.Attrs = screen.Bold
			}
			builder.Add(cell)
		}
		result.Rows = append(result.Rows, builder.Finish(wrapped))
	}
	return result
}

func pattern(t *testing.T, source string) *screen.Pattern {
	compile := screen.Literal
	if inner, ok := strings.CutPrefix(source, "/"); ok {
		compile, source = screen.Regex, inner
	}
	compiled, err := compile(source)
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func TestFindAll(t *testing.T) {
	for _, test := range []struct {
		rows          []string
		pattern, want string
	}{
		{[]string{"日本 ab", "ab"}, "ab", "0,5-0,7 1,0-1,2"},
		{[]string{"日本"}, "本", "0,2-0,4"},
		{[]string{"12345678ab↩", "cd"}, "abcd", "0,8-1,2"},
		{[]string{"12345678ab↩", "cd"}, "ab", "0,8-0,10"},
		{[]string{"12345678ab↩", "cd"}, "/^cd", "1,0-1,2"},
		{[]string{"12345678ab", "cd"}, "abcd", ""},
		{[]string{"a", "b"}, "a\nb", "0,0-1,1"},
		{[]string{"x: x:", "x:"}, "x: ", "0,0-0,3 0,3-0,6 1,0-1,3"},
		{[]string{"a1 ", "a2"}, `/^a\d$`, "0,0-0,2 1,0-1,2"},
		{[]string{"é aa bb"}, `/(\w)\1(?! )`, "0,5-0,7"},
		{[]string{"xx"}, `/(?P<c>x)(?P=c)`, "0,0-0,2"},
		{[]string{"café"}, `/(?u)caf\w`, "0,0-0,4"},
		{[]string{"é-٣ x"}, `/(?u)[\w]\W\d[^\S]`, "0,0-0,4"},
		{[]string{"écat", "a cat"}, `/(?u)\bcat\b`, "1,2-1,5"},
		{[]string{"a cat", "é cat"}, `/(?u)\bcat\b`, "0,2-0,5 1,2-1,5"},
		{[]string{"ab", "b", "cb"}, `/^(a)?b$`, "0,0-0,2 1,0-1,1"},
		{[]string{"café"}, `/caf\w`, ""},
		{[]string{"hello"}, `/x|[^]*END[0-9]`, ""},
		{[]string{"]a]"}, `/[^]]]`, "0,1-0,3"},
		{[]string{"foo"}, `/(?P<a>f)[(]?(o)\2`, "0,0-0,3"},
		{[]string{"a42"}, `/a\d{,3}`, "0,0-0,3"},
		{[]string{"日"}, `/[\u{65e5}]`, "0,0-0,2"},
		{[]string{"日"}, `/\u{65e5}`, "0,0-0,2"},
		{[]string{"日"}, `/\u65e5`, "0,0-0,2"},
		{[]string{"a𝐱"}, `/a\ud835\uDC31`, "0,0-0,2"},
		{[]string{"a𝐱"}, `/a[\ud835\udc31]`, "0,0-0,2"},
		{[]string{"1é="}, `/\p{Script=Latin}\=`, "0,1-0,3"},
		{[]string{"", "sum:"}, `/sum: .+`, ""},
		{[]string{"", "sum:"}, `/sum:(?!$)`, ""},
		{[]string{"", "sum:"}, `/(a |sum:).+`, ""},
		{[]string{"", "sum:"}, `/sum:(.+?)\s*$`, ""},
		{[]string{"", "sum:"}, `/sum:.+|none\s`, ""},
		{[]string{"", "sum:"}, `/s.m: `, "1,0-1,5"},
		{[]string{"", "sum:"}, `/(sum: |all: )`, "1,0-1,5"},
		{[]string{"", "sum:"}, `/sum: +`, "1,0-1,10"},
		{[]string{"", ">>>"}, `/>>> $`, ""},
	} {
		matches, err := frame(test.rows...).FindAll(pattern(t, test.pattern))
		var got []string
		for _, match := range matches {
			got = append(got, fmt.Sprintf("%d,%d-%d,%d", match.Row, match.Col, match.End.Row, match.End.Col))
		}
		if err != nil || strings.Join(got, " ") != test.want {
			t.Errorf("%q in %q: got %v, %v; want %s", test.pattern, test.rows, got, err, test.want)
		}
	}
}

func TestAPromptEndsAtTheCursor(t *testing.T) {
	prompt := frame(">>>")
	prompt.Cursor.Col = 4
	for _, source := range []string{"/>>> $", "/>>>$", ">>> ", `/(> |# )$`, `/>\s+$`, `/>[ \t]\z`, `/> (.*)`} {
		if match, err := prompt.Find(pattern(t, source)); match == nil {
			t.Errorf("%q was not found: %v", source, err)
		}
	}
	if match, _ := prompt.Find(pattern(t, "/>>>.+")); match != nil {
		t.Errorf("the blank before the cursor was taken for input: %+v", match)
	}
}

func TestAPatternThatWouldBeMisreadIsRefused(t *testing.T) {
	for _, source := range []string{`[\uD800-\uDBFF][\uDC00-\uDFFF]`, `\ud83d`, `[\p{L}--[a-z]]`} {
		if _, err := screen.Regex(source); err == nil {
			t.Errorf("%s was taken", source)
		}
	}
}

func TestBacktrackingIsBounded(t *testing.T) {
	_, err := frame(strings.Repeat("a", 60) + "!").Find(pattern(t, `/(?=a)(a+)+$`))
	if err == nil || !strings.Contains(err.Error(), "took more than") {
		t.Errorf("got %v", err)
	}
}

func TestLooksLike(t *testing.T) {
	for _, test := range []struct {
		a, b string
		want bool
	}{{"ab", "ab  ", true}, {"ab", "ac", false}, {"ab", "Ab", true}, {"ab", "AB", false}} {
		if got := frame(test.a).LooksLike(frame(test.b)); got != test.want {
			t.Errorf("%q and %q: got %v", test.a, test.b, got)
		}
	}
}

func TestMasked(t *testing.T) {
	masked, err := frame("up 10s ok", "日本 x", "").Masked(screen.Mask{
		Patterns: []*screen.Pattern{pattern(t, `/\d+s`)},
		Regions:  []screen.Region{{Row: 1, Col: 2, Width: 2, Height: 2}},
	})
	if got := strings.Join(masked.Lines(), "|"); err != nil || got != "up ▒ ok|日▒▒ x|  ▒▒" {
		t.Errorf("got %q, %v", got, err)
	}
}
