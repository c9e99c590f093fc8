package transcript

import "testing"

func TestTextBelow(t *testing.T) {
	size := Size{Cols: 10, Rows: 4}
	entered := draw([]byte("old\r\nC:\\>dir"), size)
	cases := []struct{ name, output, want string }{
		{name: "lines", output: "\r\na\r\nb", want: "a\nb"},
		{name: "placed", output: "\x1b[?25l\x1b[3;1Ha\x1b[4;3Hb", want: "a\n  b"},
		{name: "all drawn again", output: "\x1b[Hold\x1b[K\r\nC:\\>dir\x1b[K\r\na\x1b[K", want: "a"},
		{name: "scrolled", output: "\r\n1\r\n2\r\n3\r\n4\r\n5", want: "1\n2\n3\n4\n5"},
		{name: "the same line again", output: "\r\na\r\nC:\\>dir\r\nb", want: "a\nC:\\>dir\nb"},
		{name: "a late echo that wraps", output: " /b /s\r\na", want: "a"},
		{name: "cleared", output: "\r\n\x1b[H\x1b[2J\x1b[3Ja\r\nb\r\nc", want: "a\nb\nc"},
		{name: "nothing"},
	}
	for _, c := range cases {
		_, got := TextBelow(entered, []byte(c.output), size)
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
