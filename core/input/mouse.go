package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Mouse is one action of the mouse. The program must have turned on a mouse mode that reports the action, or for
// the wheel, mode 1007 on the alternate screen.
type Mouse struct {
	// Action is what the mouse does. "drag" is a whole drag, and "drag_move" is one movement between "down" and "up".
	Action string `json:"action" enum:"click,down,up,move,drag,wheel,drag_move" otherwise:"click"`
	// Row is the row of the pointer, from 0 at the top of the screen. It is required unless a locator is given.
	Row *int `json:"row"`
	// Col is the column of the pointer, from 0 at the left edge. It is required unless a locator is given.
	Col *int `json:"col"`
	// Button is the button that is pressed, held or released.
	Button string `json:"button" enum:"left,middle,right" otherwise:"left"`
	// ToRow is the row where a drag ends. The action "drag" needs it, and the others refuse it.
	ToRow *int `json:"to_row"`
	// ToCol is the column where a drag ends. The action "drag" needs it, and the others refuse it.
	ToCol *int `json:"to_col"`
	// Direction is the way that the wheel turns. The action "wheel" needs it, and the others refuse it.
	Direction string `json:"direction" enum:"up,down,left,right"`
	// Count is the number of clicks or wheel notches, from 1 to 1000. Only "click" and "wheel" take it.
	Count *int `json:"count" otherwise:"1"`
	// Modifiers lists the keys that are held down, out of "Ctrl", "Alt" and "Shift".
	Modifiers []string `json:"modifiers"`
}

const maxMouseCount = 1000

var (
	buttons        = map[string]int{"left": 0, "middle": 1, "right": 2}
	wheelButtons   = map[string]int{"up": 64, "down": 65, "left": 66, "right": 67}
	mouseModifiers = map[Modifiers]int{Shift: 4, Alt: 8, Ctrl: 16}
	// trackingFor lists, for each action, the tracking modes that report it.
	trackingFor = map[string][]screen.MouseTracking{
		"click":     {screen.MousePress, screen.MouseClick, screen.MouseDrag, screen.MouseAny},
		"down":      {screen.MousePress, screen.MouseClick, screen.MouseDrag, screen.MouseAny},
		"up":        {screen.MouseClick, screen.MouseDrag, screen.MouseAny},
		"wheel":     {screen.MouseClick, screen.MouseDrag, screen.MouseAny},
		"drag":      {screen.MouseClick, screen.MouseDrag, screen.MouseAny},
		"move":      {screen.MouseAny},
		"drag_move": {screen.MouseDrag, screen.MouseAny},
	}
)

// Encode returns the reports that the action sends on a screen of the given size.
func (m Mouse) Encode(modes screen.Modes, cols, rows int) (string, error) {
	m.Action = cmp.Or(m.Action, "click")
	tracking, err := fault.LookUp(trackingFor, "mouse action", m.Action)
	if err != nil {
		return "", err
	}
	events, err := m.events(cols, rows)
	if err != nil {
		return "", err
	}
	modifiers, err := m.modifierBits()
	if err != nil {
		return "", err
	}
	if m.Action == "wheel" && modes.AlternateScroll && modes.Mouse == screen.MouseOff {
		return strings.Repeat(wheelArrow(m.Direction, modes), len(events)), nil
	}
	if !slices.Contains(tracking, modes.Mouse) {
		return "", notTracked(m.Action, modes.Mouse)
	}
	var reports strings.Builder
	for _, event := range events {
		if !event.isReported(modes.Mouse) {
			continue
		}
		if modes.Mouse != screen.MousePress { // Mode 9 reports no modifiers.
			event.code |= modifiers
		}
		report, err := event.encode(modes.MouseEncoding)
		if err != nil {
			return "", err
		}
		reports.WriteString(report)
	}
	return reports.String(), nil
}

// wheelArrow returns what one notch of the wheel sends in mode 1007: the arrow key of the direction's name. As in
// xterm, it has no modifiers.
func wheelArrow(direction string, modes screen.Modes) string {
	return Key{keyCode: keysBySpelling[direction]}.encodeFunctionKey(modes)
}

func notTracked(action string, tracking screen.MouseTracking) error {
	if tracking == screen.MouseOff {
		return fault.New(fault.InvalidInput, "the program has not turned the mouse on").
			Suggest("Wait until it has started, turn its mouse option on, or use keys.")
	}
	return fault.New(fault.InvalidInput,
		"the program's mouse mode (%s) does not report the action %q", tracking, action)
}

func (m Mouse) events(cols, rows int) ([]mouseEvent, error) {
	at, err := cellAt(m.Row, m.Col, "row and col", cols, rows)
	if err != nil {
		return nil, err
	}
	if err := m.checkOptions(); err != nil {
		return nil, err
	}
	button, err := fault.LookUp(buttons, "mouse button", cmp.Or(m.Button, "left"))
	if err != nil {
		return nil, err
	}
	count := 1
	if m.Count != nil {
		count = *m.Count
	}
	press := mouseEvent{Position: at, code: button}
	release := mouseEvent{Position: at, code: button, release: true}
	switch m.Action {
	case "down":
		return []mouseEvent{press}, nil
	case "up":
		return []mouseEvent{release}, nil
	case "move":
		return []mouseEvent{{Position: at, code: noButton | motionFlag}}, nil
	case "drag_move":
		return []mouseEvent{{Position: at, code: button | motionFlag}}, nil
	case "wheel":
		wheel, err := fault.LookUp(wheelButtons, "wheel direction", m.Direction)
		if err != nil {
			return nil, err
		}
		return slices.Repeat([]mouseEvent{{Position: at, code: wheel}}, count), nil
	case "drag":
		to, err := cellAt(m.ToRow, m.ToCol, "to_row and to_col", cols, rows)
		if err != nil {
			return nil, err
		}
		motion := mouseEvent{Position: to, code: button | motionFlag}
		release.Position = to
		return []mouseEvent{press, motion, release}, nil
	}
	return slices.Repeat([]mouseEvent{press, release}, count), nil
}

// checkOptions refuses the options that the action would ignore, and a count that is out of range.
func (m Mouse) checkOptions() error {
	switch {
	case m.Action != "drag" && (m.ToRow != nil || m.ToCol != nil):
		return fault.New(fault.Validation, `to_row and to_col need the mouse action "drag"`)
	case m.Action != "wheel" && m.Direction != "":
		return fault.New(fault.Validation, `direction needs the mouse action "wheel"`)
	case m.Count == nil:
		return nil
	case m.Action != "wheel" && m.Action != "click":
		return fault.New(fault.Validation, `count needs the mouse action "click" or "wheel"`).Naming("count")
	case *m.Count < 1 || *m.Count > maxMouseCount:
		return fault.New(fault.Validation, "count must be from 1 to %d, not %d", maxMouseCount, *m.Count).
			Naming("count")
	}
	return nil
}

func (m Mouse) modifierBits() (int, error) {
	bits := 0
	for _, name := range m.Modifiers {
		modifier := modifierNames[strings.ToLower(name)]
		bit, ok := mouseModifiers[modifier]
		if !ok {
			return 0, fault.Unknown(fault.InvalidKey, "mouse modifier", name, []string{"Ctrl", "Alt", "Shift"})
		}
		bits |= bit
	}
	return bits, nil
}

// cellAt checks that a pair of parameters gives a cell of the screen. Its errors call the pair by names.
func cellAt(row, col *int, names string, cols, rows int) (screen.Position, error) {
	if row == nil || col == nil {
		return screen.Position{}, fault.New(fault.Validation, "the mouse action needs %s", names)
	}
	at := screen.Position{Row: *row, Col: *col}
	wholeScreen := screen.Region{Width: cols, Height: rows}
	if !wholeScreen.Contains(at) {
		return at, fault.New(fault.Validation, "row %d, col %d is outside the %dx%d screen", *row, *col, cols, rows).
			Suggest("Rows and columns count from 0.")
	}
	return at, nil
}
