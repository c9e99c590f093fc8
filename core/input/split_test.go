package input_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/input"
)

func TestSplitKeys(t *testing.T) {
	for _, want := range [][]string{
		nil,
		{"a", " ", "\t", "\r\n", "\r"},
		{"e\u0301", "👩‍💻", "🇸🇪", "🇳🇴", "漢"},
		{"a", "\x1b[1;5A", "\x1bOP", "\x1b[<0;5;3M", "\x1b[M %#", "b"},
		{"\x1bx", "\x1bé", "\x1b\x1b[A", "\x1b"},
		{"\x1b]11;rgb:0/0/0\a", "\x1bP1$r\x1b\\", "c"},
		{"\x1b[", "1"},
		{"\xff", "a"},
	} {
		if got := input.SplitKeys(strings.Join(want, "")); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
