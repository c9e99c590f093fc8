package snapshot_test

import (
	"slices"
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/snapshot"
)

func TestASnapshotGivesBackItsCells(t *testing.T) {
	shown := play("a日e\u0301👍🏽\x1b[1;4:3;38;5;9;48;2;1;2;3mb  \r\n\x1b[m\x1b]8;;http://a b\x1b\\link")
	stored := parse(t, snapshot.Of(shown, true).String())
	if different := snapshot.DifferentCells(stored.Frame(shown), shown); different != nil {
		t.Errorf("these cells differ: %v", different)
	}
}

func TestDifferentCellsCoverTextAndStyle(t *testing.T) {
	shown := play("a日c \x1b[1mbold")
	stored := parse(t, header+"|a本c bold\n|\n|x\n")
	want := []screen.Region{
		{Row: 0, Col: 1, Width: 2, Height: 1},
		{Row: 0, Col: 5, Width: 4, Height: 1},
		{Row: 2, Col: 0, Width: 1, Height: 1},
	}
	if got := snapshot.DifferentCells(stored.Frame(shown), shown); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
