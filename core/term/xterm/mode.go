package xterm

import (
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

// flags are the modes that change how output is drawn.
type flags struct {
	insert, autowrap, reverseWrap, sideMargins, graphemes bool
	cursorVisible, cursorBlinks                           bool
	// themeReports (mode 2031) is stored only so that it can be queried. A terminal's theme never changes.
	themeReports bool
}

// The private modes that are more than a flag.
const (
	modeOrigin          = 6
	modeAlternate       = 47
	modeSideMargins     = 69
	modeClearAlternate  = 1047
	modeSaveCursor      = 1048
	modeSaveAndSwitch   = 1049
	modeBracketedPaste  = 2004
	modeSynchronization = 2026
)

var (
	mouseTrackings = map[int]screen.MouseTracking{
		9:    screen.MousePress,
		1000: screen.MouseClick,
		1002: screen.MouseDrag,
		1003: screen.MouseAny,
	}
	mouseEncodings = map[int]screen.MouseEncoding{
		1005: screen.MouseUTF8,
		1006: screen.MouseSGR,
		1015: screen.MouseURXVT,
		1016: screen.MousePixels,
	}
)

// ansiFlag returns the flag that a mode of SM and RM controls, or nil.
func (t *Terminal) ansiFlag(mode int) *bool {
	switch mode {
	case 4: // IRM
		return &t.flags.insert
	case 20: // LNM
		return &t.input.Newline
	}
	return nil
}

// privateFlag returns the flag that a mode of DECSET and DECRST controls, or nil.
func (t *Terminal) privateFlag(mode int) *bool {
	switch mode {
	case 1: // DECCKM
		return &t.input.ApplicationCursor
	case modeOrigin:
		return &t.origin
	case 7: // DECAWM
		return &t.flags.autowrap
	case 12:
		return &t.flags.cursorBlinks
	case 25: // DECTCEM
		return &t.flags.cursorVisible
	case 45:
		return &t.flags.reverseWrap
	case 66: // DECNKM
		return &t.input.ApplicationKeypad
	case modeSideMargins:
		return &t.flags.sideMargins
	case 1004:
		return &t.input.Focus
	case 1007:
		return &t.input.AlternateScroll
	case modeBracketedPaste:
		return &t.input.BracketedPaste
	case 2027:
		return &t.flags.graphemes
	case 2031:
		return &t.flags.themeReports
	}
	return nil
}

func (t *Terminal) setPrivateMode(mode int, on bool) {
	if flag := t.privateFlag(mode); flag != nil {
		*flag = on
	}
	switch mode {
	case modeOrigin:
		t.moveToAddress(0, 0)
	case modeSideMargins:
		if !on {
			t.left, t.right = 0, t.cols-1
		}
	case modeAlternate, modeClearAlternate, modeSaveAndSwitch:
		if on {
			t.enterAlternate(mode)
		} else {
			t.leaveAlternate(mode)
		}
	case modeSaveCursor:
		if on {
			t.saveCursor()
		} else {
			t.restoreCursor()
		}
	case modeSynchronization:
		t.synchronize(on)
	default:
		t.setMouseMode(mode, on)
	}
}

// setMouseMode follows xterm: resetting any tracking mode turns the mouse off, but only the encoding
// in use can be reset.
func (t *Terminal) setMouseMode(mode int, on bool) {
	tracking, isTracking := mouseTrackings[mode]
	encoding, isEncoding := mouseEncodings[mode]
	switch {
	case isTracking && on:
		t.input.Mouse = tracking
	case isTracking:
		t.input.Mouse = screen.MouseOff
	case isEncoding && on:
		t.input.MouseEncoding = encoding
	case isEncoding && t.input.MouseEncoding == encoding:
		t.input.MouseEncoding = screen.MouseBytes
	}
}

func (t *Terminal) enterAlternate(mode int) {
	if mode == modeSaveAndSwitch {
		t.saveCursor()
	}
	t.buffer = &t.alternate
	if t.grid == nil {
		t.grid = blankGrid(t.rows)
	}
	if mode == modeSaveAndSwitch {
		t.eraseInDisplay(eraseAll)
	}
}

func (t *Terminal) leaveAlternate(mode int) {
	if mode == modeClearAlternate && !t.onMain() {
		t.eraseInDisplay(eraseAll)
	}
	t.buffer = &t.main
	if mode == modeSaveAndSwitch {
		t.restoreCursor()
	}
}

// privateMode returns a mode's state, and whether it is implemented.
func (t *Terminal) privateMode(mode int) (on, known bool) {
	if flag := t.privateFlag(mode); flag != nil {
		return *flag, true
	}
	if tracking, ok := mouseTrackings[mode]; ok {
		return t.input.Mouse == tracking, true
	}
	if encoding, ok := mouseEncodings[mode]; ok {
		return t.input.MouseEncoding == encoding, true
	}
	switch mode {
	case modeAlternate, modeClearAlternate, modeSaveAndSwitch:
		return !t.onMain(), true
	case modeSynchronization:
		return t.SyncUpdateID() != 0, true
	case modeSaveCursor:
		return false, true
	}
	return false, false
}

// savePrivateModes is XTSAVE.
func (t *Terminal) savePrivateModes(s *parser.Sequence) {
	if t.savedModes == nil {
		t.savedModes = map[int]bool{}
	}
	for index := range s.Len() {
		if on, known := t.privateMode(s.Param(index)); known {
			t.savedModes[s.Param(index)] = on
		}
	}
}

// restorePrivateModes is XTRESTORE.
func (t *Terminal) restorePrivateModes(s *parser.Sequence) {
	for index := range s.Len() {
		if on, saved := t.savedModes[s.Param(index)]; saved {
			t.setPrivateMode(s.Param(index), on)
		}
	}
}
