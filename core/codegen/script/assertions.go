package script

import (
	"cmp"
	"fmt"
	"strconv"
	"time"
)

// Show asserts that a text or a regular expression is shown.
type Show struct {
	// Text is what to look for, unless Regex is given. A Regex goes into the test as it is, so it must keep to the
	// syntax that the languages share. It may start with flags such as (?i).
	Text, Regex string
	// Secret names an environment variable, whose value is looked for instead.
	Secret string
	// Exact wants no other word to touch the match, or to stand one space away.
	Exact bool
	Style Style
	// Not claims the opposite.
	Not bool
	// History searches the scrollback too.
	History bool
	// Timeout replaces the default one.
	Timeout time.Duration
}

func (s Show) call() call {
	show := call{asserts: true, not: s.Not, name: "to_show", args: list{s.Text}, options: s.Style.options()}
	if s.Regex != "" {
		show.args = list{pattern(s.Regex)}
	}
	if s.Secret != "" {
		show.args = list{secret(s.Secret)}
	}
	return show.with("exact", true, s.Exact).
		with("scrollback", true, s.History).
		with("timeout", s.Timeout, s.Timeout > 0)
}

func (s Show) command() string {
	expect := cli("expect", s.Style.flags()...).
		flag("not", s.Not).
		flag("exact", s.Exact).
		value("scrollback", "all", s.History).
		value("timeout", s.Timeout.String(), s.Timeout > 0)
	if s.Regex != "" {
		return expect.value("regex", s.Regex, true).operands()
	}
	if s.Secret != "" {
		return expect.secretOperand(s.Secret)
	}
	return expect.operands(s.Text)
}

// Style is how a text looks. What is left out does not count.
type Style struct {
	FG, BG                   string
	Bold, Underline, Reverse bool
}

func (s Style) options() []option {
	return call{}.with("fg", s.FG, s.FG != "").
		with("bg", s.BG, s.BG != "").
		with("bold", true, s.Bold).
		with("underline", true, s.Underline).
		with("reverse", true, s.Reverse).options
}

func (s Style) flags() words {
	return words{}.value("fg", s.FG, s.FG != "").
		value("bg", s.BG, s.BG != "").
		flag("bold", s.Bold).
		flag("underline", s.Underline).
		flag("reverse", s.Reverse)
}

// Running asserts that the program is running. With Not, it waits for the program to end.
type Running struct{ Not bool }

func (r Running) call() call { return call{asserts: true, not: r.Not, name: "to_be_running"} }

func (r Running) command() string {
	return cli("expect").flag("not", r.Not).flag("running", true).operands()
}

// Change waits until the screen differs from the one before the latest input.
type Change struct{}

func (Change) call() call      { return call{name: "wait_for_change"} }
func (Change) command() string { return cli("wait").flag("changed", true).operands() }

// ExitCode asserts that the program ends with a code.
type ExitCode struct {
	Code    int
	Not     bool
	Timeout time.Duration
}

func (e ExitCode) call() call {
	exit := call{asserts: true, not: e.Not, name: "to_have_exit_code", args: list{e.Code}}
	return exit.with("timeout", e.Timeout, e.Timeout > 0)
}

func (e ExitCode) command() string {
	return cli("expect").flag("not", e.Not).
		value("exit-code", strconv.Itoa(e.Code), true).
		value("timeout", e.Timeout.String(), e.Timeout > 0).operands()
}

// Snapshot compares the screen with a file, which the test's first run writes.
type Snapshot struct {
	// Name tells the snapshots of one test apart.
	Name string
	// Masks are regular expressions, whose matches are not compared.
	Masks []string
	// MaskedRows are not compared either.
	MaskedRows []int
}

func (s Snapshot) call() call {
	var masks list
	for _, mask := range s.Masks {
		masks = append(masks, pattern(mask))
	}
	for _, rows := range s.rowRanges() {
		masks = append(masks, rows)
	}
	snapshot := call{asserts: true, name: "to_match_screen_snapshot"}
	return snapshot.with("name", s.Name, s.Name != "").with("mask", masks, len(masks) > 0)
}

func (s Snapshot) command() string {
	snapshot := cli("snapshot", `"$snapshots"`+shellWord("--"+cmp.Or(s.Name, "screen")+".txt"))
	for _, mask := range s.Masks {
		snapshot = snapshot.value("mask", mask, true)
	}
	for _, rows := range s.rowRanges() {
		snapshot = snapshot.value("mask-region", fmt.Sprintf("%d,,,%d", rows.first, rows.count), true)
	}
	return snapshot.operands()
}

// rowRanges joins the masked rows that follow each other.
func (s Snapshot) rowRanges() []rowRange {
	var ranges []rowRange
	for _, row := range s.MaskedRows {
		last := len(ranges) - 1
		if last >= 0 && ranges[last].first+ranges[last].count == row {
			ranges[last].count++
		} else {
			ranges = append(ranges, rowRange{first: row, count: 1})
		}
	}
	return ranges
}

// Comment is a remark for the test's reader.
type Comment struct{ Text string }

func (Comment) call() call      { return call{} }
func (Comment) command() string { return "" }
