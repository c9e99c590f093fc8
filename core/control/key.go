package control

import (
	"context"

	"github.com/tuiharness/tuiharness/core/control/layout"
)

// key is the name of a key.
type key string

const (
	up        key = "Up"
	down      key = "Down"
	left      key = "Left"
	right     key = "Right"
	tab       key = "Tab"
	backTab   key = "Shift+Tab"
	home      key = "Home"
	end       key = "End"
	deleteKey key = "Delete"
	backspace key = "Backspace"
	space     key = "Space"
	eraseLine key = "Ctrl+U"
)

var (
	opposites  = map[key]key{up: down, down: up, left: right, right: left, tab: backTab, backTab: tab}
	directions = map[key]layout.Direction{up: {Rows: -1}, down: {Rows: 1}, left: {Cols: -1}, right: {Cols: 1}}
)

// path has the keys that have had an effect, so that they can be taken back.
type path []key

func (p *path) add(pressed key) {
	last := len(*p) - 1
	if last >= 0 && (*p)[last] == opposites[pressed] {
		*p = (*p)[:last]
		return
	}
	*p = append(*p, pressed)
}

// retrace presses the opposite of each key of a path, from the last to the first.
func (d *driver) retrace(ctx context.Context, taken path) error {
	for index := len(taken) - 1; index >= 0; index-- {
		before := d.scene
		hasChanged := func(after *layout.Scene) bool { return after.HasChangedSince(before) }
		if _, err := d.press(ctx, opposites[taken[index]], hasChanged); err != nil {
			return err
		}
	}
	return nil
}
