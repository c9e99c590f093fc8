package xterm

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
)

func newTerminal(cols, rows, scrollback int) *Terminal {
	return New(term.Options{Cols: cols, Rows: rows, Scrollback: scrollback, Theme: screen.Themes["dark"]})
}

// feed writes output in which "^[" stands for ESC, and returns the replies in the same notation.
func (t *Terminal) feed(output string) string {
	return strings.ReplaceAll(string(t.Write([]byte(strings.ReplaceAll(output, "^[", "\x1b")))), "\x1b", "^[")
}

// picture is the history, "/", the viewport and the cursor. A row ends in "|", or in "↩" if it wraps.
func (t *Terminal) picture() string {
	var text strings.Builder
	frame := t.Frame()
	for _, rows := range [][]*screen.Row{t.History(100), frame.Rows} {
		for _, row := range rows {
			text.WriteString(row.Text() + map[bool]string{true: "↩", false: "|"}[row.Wrapped])
		}
		text.WriteString("/")
	}
	return fmt.Sprintf("%s%d,%d", strings.TrimPrefix(text.String(), "/"), frame.Cursor.Row, frame.Cursor.Col)
}

func TestOutput(t *testing.T) {
	const full = "abcde\r\nfghij\r\nklmno"
	for _, test := range []struct{ name, output, want string }{
		{"DECAWM is pending at the margin", "abcde", "abcde|||/0,4"},
		{"DECAWM wraps", "abcdef", "abcde↩f||/1,1"},
		{"DECAWM off", "^[[?7labcdefg日", "abcdg|||/0,4"},
		{"BS from a pending wrap", "abcde\bX", "abcXe|||/0,4"},
		{"BS in mode 45", "^[[?45habcdef\b\bX", "abcdX↩f||/0,4"},
		{"LF scrolls into the history", "1\r\n2\r\n3\r\n4", "1|/2|3|4|/2,1"},
		{"LNM", "^[[20ha\nb", "a|b||/1,1"},
		{"EL ends a wrapped line", "abcdef^[[1;4H^[[K", "abc|f||/0,3"},
		{"ED 1", full + "^[[2;2H^[[1J", "|  hij|klmno|/1,1"},
		{"ED 3", "1\n\n\n\r2^[[3J", "||2|/2,1"},
		{"ICH", "abcd\r^[[2@", "  abc|||/0,0"},
		{"DCH", "abcd\r^[[2P", "cd|||/0,0"},
		{"ECH", "abcd\r^[[2X", "  cd|||/0,0"},
		{"IRM", "abc\r^[[4h日", "日abc|||/0,2"},
		{"REP", "a^[[6b\r^[[b", "aaaaa↩aa||/1,0"},
		{"IL", full + "^[[2;3H^[[L", "abcde||fghij|/1,0"},
		{"DL makes no history", full + "^[[H^[[2M", "klmno|||/0,0"},
		{"DECSTBM at the top makes history", full + "^[[1;2r\n\nX", "abcde|/fghij|X|klmno|/1,1"},
		{"DECSTBM below the top makes none", full + "^[[2;3r^[[3H\n", "abcde|klmno||/2,0"},
		{"RI", full + "^[[H^[M", "|abcde|fghij|/0,0"},
		{"DECOM", "^[[2;3r^[[?6h^[[9;2HX", "|| X|/2,2"},
		{"DECSLRM wraps", "^[[?69h^[[2;3s^[[1;2Habc", " ab| c||/1,2"},
		{"DECSLRM scrolls", full + "^[[?69h^[[2;4s^[[S", "aghie|flmnj|k   o|/0,0"},
		{"DECSC keeps a pending wrap", "abcde^[7^[[3H^[8f", "abcde↩f||/1,1"},
		{"HTS and TBC", "^[[3g^[[3G^[H\r\ta\tb", "  a b|||/0,4"},
		{"SCS, SO and SS2", "^[)0\x0eq\x0fq^[*A^[N##", "─q£#|||/0,4"},
		{"1049 hides the main screen", "a^[[?1049h\n\n\nb", "|| b|/2,2"},
		{"1049 comes back", "a^[[?1049hb^[[?1049l", "a|||/0,1"},
		{"47 keeps the alternate screen", "^[[?47ha^[[?47l^[[?47h", "a|||/0,1"},
		{"DECSTR", "^[[4h^[(0ab\r^[[!pq", "q␉|||/0,1"},
		{"RIS", "1\n\n\n^[[?1049h^[cX", "X|||/0,1"},
		{"wide", "日本^[[5GX", "日本X|||/0,4"},
		{"wide wraps whole", "abcd日", "abcd↩日||/1,2"},
		{"wide loses its tail", "日本^[[2GX", " X本|||/0,2"},
		{"wide loses its head", "日本\rX", "X 本|||/0,1"},
		{"wide is pushed off by ICH", "abc日\r^[[@", " abc|||/0,0"},
		{"wide is cut by DCH", "日本\r^[[P", " 本|||/0,0"},
		{"marks join", "e\u0301\u0323日\u0301x", "e\u0301\u0323日\u0301x|||/0,4"},
		{"a mark joins at a pending wrap", "abcde\u0301", "abcde\u0301|||/0,4"},
		{"Hangul jamo join", "\u1112\u1161\u11ab", "\u1112\u1161\u11ab|||/0,2"},
		{"emoji count by code point", "👩\u200d💻", "👩\u200d💻|||/0,4"},
		{"2027 counts by cluster", "^[[?2027h👩\u200d💻👍🏽", "👩\u200d💻👍🏽|||/0,4"},
		{"2027 widens", "^[[?2027h❤\ufe0f🇯🇵", "❤\ufe0f🇯🇵|||/0,4"},
		{"2027 widens at the margin", "^[[?2027habcd❤\ufe0f", "abcd↩❤\ufe0f||/1,2"},
		{"bad UTF-8 and C1", "a\xff\xe2\x82\u0085b", "a\ufffd\ufffd\ufffdb|||/0,4"},
		{"a control inside CSI", "ab^[[1\rCX", "aX|||/0,2"},
		{"two intermediates", "^[[1 !Ha^[(%0q", "aq|||/0,2"},
	} {
		terminal := newTerminal(5, 3, 100)
		terminal.feed(test.output)
		if got := terminal.picture(); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestResize(t *testing.T) {
	for _, test := range []struct {
		name, output string
		cols, rows   int
		after, want  string
	}{
		{"narrower", "abcde\r\nf", 3, 3, "", "abc↩de|f|/2,1"},
		{"wider", "abcdefg", 10, 3, "", "abcdefg|||/0,7"},
		{"the cursor's line overflows into the history", "abcdefghij", 2, 3, "k", "ab↩cd↩ef↩/gh↩ij↩k|/2,1"},
		{"the cursor stays on its character", "abcdefg^[[1;4H", 2, 5, "X", "ab↩cX↩ef↩g||/1,1"},
		{"a prompt keeps its space", "abc$ ", 4, 3, "x", "abc$↩ x||/1,2"},
		{"a cursor far from the text makes no rows", "a^[[5G", 2, 3, "", "a|||/0,1"},
		{"wide characters stay whole", "abcd日本", 3, 3, "", "abc↩d日↩本|/2,2"},
		{"the gap before a wide character closes", "abcd日", 6, 3, "", "abcd日|||/0,5"},
		{"a full screen takes history back", "1\r\n2\r\n3\r\n4", 5, 4, "", "1|2|3|4|/3,1"},
		{"a cleared screen does not", "1\r\n2\r\n3\r\n4^[[H^[[2J$", 5, 4, "", "1|/$||||/0,1"},
		{"shorter drops blank rows first", "1\r\n2", 5, 2, "", "1|2|/1,1"},
		{"text below the cursor is kept", "1\r\n2\r\n3^[[H", 5, 2, "", "1|/2|3|/0,0"},
		{"the alternate screen is cropped", "^[[?1049habc日\r\n2\r\n3", 4, 2, "", "abc|2|/1,1"},
		{"the main screen reflows behind it", "abcd^[[?1049h", 3, 3, "^[[?1049le", "abc↩de||/1,2"},
	} {
		terminal := newTerminal(5, 3, 100)
		terminal.feed(test.output)
		terminal.Resize(test.cols, test.rows)
		terminal.feed(test.after)
		if got := terminal.picture(); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func asJSON(t *testing.T, value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestStyles(t *testing.T) {
	for params, style := range map[string]string{
		"31;102":                `"fg":"red","bg":"bright_green"`,
		"38;5;1":                `"fg":1`,
		"38:5:1;48:2::1:2:3":    `"fg":1,"bg":"#010203"`,
		"38:2:1:2:3;1":          `"fg":"#010203","bold":true`,
		"38;2;0;0;1;9":          `"fg":"#000001","strike":true`,
		"1;2;3;5;7;8":           `"bold":true,"dim":true,"italic":true,"blink":true,"reverse":true,"hidden":true`,
		"1;2;22;4:3":            `"underline":"curly"`,
		"21":                    `"underline":"double"`,
		"4;4:0;58;2;1;3;4;7":    `"reverse":true`,
		"31;;3":                 `"italic":true`,
		"38;5;256;32;38;2;1;1":  `"fg":"green"`,
		"0m^[]8;id=1;a:b\a^[[0": `"link":"a:b"`,
	} {
		terminal := newTerminal(5, 1, 0)
		terminal.feed("^[[" + params + "mx")
		want := `[{"row":0,"col":0,"width":1,"text":"x",` + style + `}]`
		if got := asJSON(t, terminal.Frame().Runs()); got != want {
			t.Errorf("%s:\n got %s\nwant %s", params, got, want)
		}
	}
}

func TestErasingKeepsOnlyTheBackground(t *testing.T) {
	terminal := newTerminal(5, 1, 0)
	terminal.feed("ab^[[4;31;44m^[[K")
	want := `[{"row":0,"col":2,"width":3,"text":"   ","bg":"blue"}]`
	if got := asJSON(t, terminal.Frame().Runs()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestReplies(t *testing.T) {
	for query, want := range map[string]string{
		"^[[5n^[[2;3H^[[6n^[[?6n":               "^[[0n^[[2;3R^[[?2;3R",
		"^[[2;3r^[[?6h^[[6n":                    "^[[1;1R",
		"^[[c^[[>c^[[>q":                        `^[[?62;22c^[[>1;390;0c^[P>|tuiharness^[\`,
		"^[[?2026$p^[[?7$p^[[?2048$p^[[4$p":     "^[[?2026;2$y^[[?7;1$y^[[?2048;0$y^[[4;2$y",
		"^[[?2026h^[[?2026$p^[[6n":              "^[[?2026;1$y^[[1;1R",
		"^[[?7s^[[?7l^[[?7r^[[?7$p":             "^[[?7;1$y",
		"^[[14t^[[16t^[[18t":                    "^[[4;60;50t^[[6;20;10t^[[8;3;5t",
		`^[]10;?` + "\a" + `^[]11;?^[\^[[?996n`: "^[]10;rgb:d4d4/d4d4/d4d4\a" + `^[]11;rgb:1e1e/1e1e/1e1e^[\^[[?997;1n`,
		"^[]4;196;?;1;#123;1;?\a":               "^[]4;196;rgb:ffff/0000/0000\a^[]4;1;rgb:1111/2222/3333\a",
		"^[]11;rgb:f/0/0\a^[]111\a^[]11;?\a":    "^[]11;rgb:1e1e/1e1e/1e1e\a",
		"^[[?u^[[>1u^[[=6;2u^[[?u^[[<u^[[?u":    "^[[?0u^[[?7u^[[?0u",
		"^[[>1u^[[?1049h^[[?u^[[?1049l^[[?u":    "^[[?0u^[[?1u",
		"^[[>4;2m^[[?4m^[[>4;m^[[?4m":           "^[[>4;2m^[[>4;0m",
		"^[]7501;?\a":                           `^[]7501;?^[\`,
		"^[]52;c;aGk=\a^[]52;c;?\a":             "^[]52;c;aGk=\a",
		`^[[1;4:3;91;48;2;1;2;3m^[P$qm^[\`:      `^[P1$r0;1;4:3;91;48;2;1;2;3m^[\`,
		`^[P+q436f;6b75;rm -rf^[\`:              `^[P1+r436f=323536^[\^[P0+r6b75^[\^[P0+r^[\`,
		"^[]2;rm -rf\a^[[21t^[]52;rm -rf;?\a":   "",
	} {
		if got := newTerminal(5, 3, 0).feed(query); got != want {
			t.Errorf("%q:\n got %q\nwant %q", query, got, want)
		}
	}
}

func TestDetails(t *testing.T) {
	terminal := newTerminal(5, 2, 100)
	terminal.feed("^[]2;one\a^[[22t^[]0;two\a^[[23t\a\a^[]52;c;w6k=\a" +
		"^[]133;A\a$ ^[]133;B\ax\r\n^[]133;C\ay\r\n^[]133;D;7\a" +
		"^[]7501;state=working:app=a\a^[]7501;state=idle:id=sub\a" +
		"^[]7501;state=blocked:app=a:kind=permission:msg=aGk=\a^[]7501;state=clear:id=sub\a")
	details := terminal.Details()
	got := asJSON(t, []any{terminal.Frame().Title, details.Bells, details.Clipboard, details.Status, details.Marks})
	want := `["one",2,"é",[{"id":"","state":"blocked","app":"a","kind":"permission","message":"hi"}],[` +
		`{"kind":"prompt","row":-1,"col":0,"exit_code":null},{"kind":"command","row":-1,"col":2,"exit_code":null},` +
		`{"kind":"output","row":0,"col":0,"exit_code":null},{"kind":"finished","row":1,"col":0,"exit_code":7}]]`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestASynchronizedUpdateIsSeenWholeOrNotAtAll(t *testing.T) {
	terminal := newTerminal(5, 2, 100)
	terminal.feed("1\r\n2\r\n3")
	before := terminal.picture()
	terminal.feed("^[[?2026h\r\n4^[[3J\r\n5^[[?2026h")
	if got := terminal.picture(); got != before || terminal.SyncUpdateID() == 0 {
		t.Errorf("during the update: %s", got)
	}
	terminal.feed("^[[?2026l^[[?2026h\r\n6")
	if got := terminal.picture(); got != "3|/4|5|/1,1" {
		t.Errorf("during the next update: %s", got)
	}
	terminal.Resize(4, 3)
	if !strings.HasSuffix(terminal.picture(), "/4|5||/1,1") {
		t.Errorf("after a resize: %s", terminal.picture())
	}
}

func TestARedrawAfterAResizeCountsTheOldRows(t *testing.T) {
	for _, test := range []struct {
		name, output string
		widths       []int
		after, want  string
	}{
		{"narrower", "1\r\n$ abcd", []int{2}, "\r^[[K^[[A^[[K$ abcd", "1|$↩ab↩cd|/3,1"},
		{"wider", "1\r\n$ abcd", []int{9}, "\r^[[K^[[A^[[K$ abcd", "1|$ abcd|||/1,6"},
		{"two resizes", "1\r\n$ abcd", []int{2, 9}, "\r^[[A^[[J$ abcd", "1|$ abcd|||/1,6"},
		{"one row before", "1\r\n$ ab", []int{3}, "\r$ ab", "1|$ a↩b||/2,1"},
		{"a prompt of two lines", "1\r\nhead\r\n$", []int{3}, "^[[F^[[Jhead\r\n$", "1|hea↩d|$|/3,1"},
		{"from the history", "abcdefghijk", []int{2}, "^[[2A^[[G^[[J$", "$||||/0,1"},
		{"a shorter text with no erasing", "abcd\r\n", []int{3}, "^[]0;t^[\\^[(B^[[m^[[A…d", "…dc||||/0,2"},
		{"output before the prompt", "abcd $ ", []int{3}, "\r^[[J$ ", "abc↩d|$||/2,2"},
		{"a new line is no redraw", "abcd", []int{3}, "\r\n^[[Kx", "abc↩d|x||/2,1"},
		{"nor is more text", "abcd", []int{3}, "^[[Kx\ry", "abc↩yx|||/1,1"},
		{"an address is on the new screen", "abcd", []int{3}, "\r^[[2Hx", "abc↩x|||/1,1"},
	} {
		terminal := newTerminal(5, 4, 100)
		terminal.feed(test.output)
		for _, cols := range test.widths {
			terminal.Resize(cols, 4)
		}
		terminal.feed(test.after)
		terminal.verify(t)
		if got := terminal.picture(); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestGraphemesAreTheStateThatAResetRestores(t *testing.T) {
	options := term.Options{Cols: 9, Rows: 1, Graphemes: true}
	for output, want := range map[string]string{
		"":             "^[[?2027;1$y^[[1;3R",
		"^[c":          "^[[?2027;1$y^[[1;3R",
		"^[[!p":        "^[[?2027;1$y^[[1;3R",
		"^[[?2027l":    "^[[?2027;2$y^[[1;5R",
		"^[[?2027l^[c": "^[[?2027;1$y^[[1;3R",
	} {
		original, restored := New(options), New(options)
		original.feed(output)
		restored.feed(original.Dump(nil))
		for _, terminal := range []*Terminal{original, restored} {
			if got := terminal.feed("^[[?2027$p👍🏽^[[6n"); got != want {
				t.Errorf("after %q: got %s, want %s", output, got, want)
			}
		}
	}
}
