package input

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Focus returns the report that the window gained or lost the focus.
func Focus(gained bool, modes screen.Modes) (string, error) {
	switch {
	case !modes.Focus:
		return "", fault.New(fault.InvalidInput, "the program has not turned focus reports on (mode 1004)")
	case gained:
		return "\x1b[I", nil
	}
	return "\x1b[O", nil
}
