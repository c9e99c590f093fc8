package transcript

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// TextBelow is Text for a Windows console, whose output draws a screen and is not what the command wrote. It draws
// output over the frame at which Enter was pressed, and returns the line that was entered and those below it. If
// that line is gone, the screen has been cleared, and all that it shows counts as below.
func TextBelow(entered *screen.Frame, output []byte, size Size) (line, below string) {
	frame := draw(slices.Concat([]byte(entered.Redraw()), output), size)
	row := entered.Cursor.Row - len(frame.History)
	isKept := row < len(frame.Rows) && strings.HasPrefix(frame.Row(row).Text(), entered.Row(entered.Cursor.Row).Text())
	if !isKept {
		return "", strings.TrimLeft(textFrom(frame, -len(frame.History)), "\n")
	}
	line, below, _ = strings.Cut(textFrom(frame, frame.LineStart(row).Row), "\n")
	return line, below
}
