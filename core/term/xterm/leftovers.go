package xterm

import "github.com/tuiharness/tuiharness/core/screen"

// DrawingLeftovers implements term.Emulator. A block cursor counts as restored whether or not it blinks, since a
// program cannot know which the user had.
func (t *Terminal) DrawingLeftovers() []string {
	var leftovers []string
	note := func(isLeft bool, description string) {
		if isLeft {
			leftovers = append(leftovers, description)
		}
	}
	note(t.pen != pen{}, "a colour or a style of text is set")
	note(t.cursorShapeName() != screen.CursorShapes[0], "the cursor's shape is changed")
	note(t.top != 0 || t.bottom != t.rows-1 || !t.isFullWidth(), "a scrolling region is set")
	note(!t.flags.autowrap, "wrapping is off")
	note(t.flags.insert, "insert mode is on")
	note(t.charsets.designated[t.charsets.shift] == specialGraphics, "the line-drawing characters are selected")
	return leftovers
}
