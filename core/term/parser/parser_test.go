package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/term/parser"
)

// recorder writes down each call, and text as it would be decoded.
type recorder struct{ strings.Builder }

func (r *recorder) Print(text []byte)    { r.WriteString(string([]rune(string(text)))) }
func (r *recorder) Execute(control byte) { fmt.Fprintf(r, "<%d>", control) }
func (r *recorder) ESC(intermediate, final byte) {
	fmt.Fprintf(r, "<ESC %s>", printable(intermediate, final))
}
func (r *recorder) CSI(s *parser.Sequence)      { fmt.Fprintf(r, "<CSI %s>", describe(s)) }
func (r *recorder) OSC(data []byte, end string) { fmt.Fprintf(r, "<OSC %s %d>", data, len(end)) }
func (r *recorder) DCS(s *parser.Sequence, data []byte) {
	fmt.Fprintf(r, "<DCS %s %s>", describe(s), data)
}

func printable(bytes ...byte) string { return strings.ReplaceAll(string(bytes), "\x00", "") }

func describe(s *parser.Sequence) string {
	var groups [][]int
	for index := 0; index < s.Len(); {
		var group []int
		for end := index + s.SubParams(index); index <= end; index++ {
			group = append(group, s.Param(index))
		}
		groups = append(groups, group)
	}
	return fmt.Sprint(printable(s.Prefix, s.Intermediate, s.Final), groups)
}

func parse(output string, pieceSize int) string {
	var p parser.Parser
	var calls recorder
	for ; len(output) > 0; output = output[min(pieceSize, len(output)):] {
		p.Parse([]byte(output[:min(pieceSize, len(output))]), &calls)
	}
	return calls.String()
}

var (
	tooManyParams = "\x1b[" + strings.Repeat("1;", 40) + "2m"
	keptParams    = strings.TrimSpace(strings.Repeat("[1] ", parser.MaxParams))
)

var cases = map[string]string{
	"eight by\x7ftes é€😀\r":  "eight bytes é€😀<13>",
	"\xe2\x82a\xf0\x9f\n":    "\ufffd\ufffda\ufffd\ufffd<10>",
	"\x1b[m\x1b[;2H":         "<CSI m[]><CSI H[[0] [2]]>",
	"\x1b[4:3;38:2::1m":      "<CSI m[[4 3] [38 2 0 1]]>",
	"\x1b[?2026$p":           "<CSI ?$p[[2026]]>",
	"\x1b[99999999999Z":      "<CSI Z[[65535]]>",
	"\x1b[1?2ha\x1b[-5Pb":    "ab",
	"\x1b[1\n2A":             "<10><CSI A[[12]]>",
	"\x1b[1\x18a\x1b]0;\x1a": "a",
	"\x1b[1\x1b(0":           "<ESC (0>",
	"\x1b]0;é\n\a":           "<OSC 0;é 1>",
	"\x1b]8;;\x1b\\":         `<OSC 8;; 2><ESC \>`,
	"\x1bP1$qm\a\x1b\\":      `<DCS $q[[1]] m><ESC \>`,
	"\x1b_Ga\a=q\x1b\\b":     `<ESC \>b`,
	tooManyParams:            "<CSI m[" + keptParams + "]>",
}

func TestParse(t *testing.T) {
	for output, want := range cases {
		for _, pieceSize := range []int{1, 2, 3, len(output)} {
			if got := parse(output, pieceSize); got != want {
				t.Errorf("%q in pieces of %d:\n got %q\nwant %q", output, pieceSize, got, want)
			}
		}
	}
}

func FuzzAnySplitGivesTheSameCalls(f *testing.F) {
	for output := range cases {
		f.Add(output, uint8(len(output)))
	}
	f.Fuzz(func(t *testing.T, output string, pieceSize uint8) {
		if whole, split := parse(output, len(output)), parse(output, 1+int(pieceSize%9)); whole != split {
			t.Errorf("whole %q\nsplit %q", whole, split)
		}
	})
}
