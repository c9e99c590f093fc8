package term_test

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/term"
)

func TestCheckSize(t *testing.T) {
	if err := term.CheckSize(2, 1); err != nil {
		t.Errorf("the smallest size: %v", err)
	}
	if err := term.CheckSize(1000, 1000); err != nil {
		t.Errorf("the largest size: %v", err)
	}
	for _, test := range []struct {
		cols, rows int
		message    string
	}{
		{1, 1, "cols must be from 2 to 1000, not 1"},
		{1001, 1, "cols must be from 2 to 1000, not 1001"},
		{2, 0, "rows must be from 1 to 1000, not 0"},
		{2, 1001, "rows must be from 1 to 1000, not 1001"},
	} {
		got := fault.From(term.CheckSize(test.cols, test.rows))
		if got.Code != fault.Validation || got.Message != test.message {
			t.Errorf("%dx%d: got %s: %s, want %q", test.cols, test.rows, got.Code, got.Message, test.message)
		}
	}
}
