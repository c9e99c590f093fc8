package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// move is one input. It can be compared, and is the key of maps.
type move struct {
	kind moveKind
	// text is a key's name, what is typed or pasted, or the wheel's direction.
	text string
	// row and col are the pointer's place, or the size after a resize.
	row, col int
}

type moveKind int

const (
	pressing moveKind = iota
	typing
	pasting
	clicking
	scrolling
	resizing
)

// key returns the move of a key's name. A character is typed, so that each has only one move.
func key(name string) move {
	if utf8.RuneCountInString(name) == 1 {
		return typed(name)
	}
	return move{kind: pressing, text: name}
}

func typed(text string) move { return move{kind: typing, text: text} }

func (m move) isCharacter() bool { return m.kind == typing && utf8.RuneCountInString(m.text) == 1 }

func (m move) isArrow() bool {
	return m.kind == pressing && slices.Contains([]string{"Up", "Down", "Left", "Right"}, m.text)
}

func (m move) isText() bool { return m.kind == typing || m.kind == pasting }

func (m move) send(ctx context.Context, s *session.Session, delivery session.Delivery) (session.Settled, error) {
	switch m.kind {
	case pressing:
		parsed, err := input.ParseKey(m.text)
		if err != nil {
			return session.Settled{}, err
		}
		return s.Press(ctx, []input.Key{parsed}, delivery)
	case typing:
		return s.Type(ctx, session.Typing{Text: m.text}, delivery)
	case resizing:
		return s.Resize(ctx, m.col, m.row, delivery.Settle)
	default:
		return s.Send(ctx, m.encode, delivery)
	}
}

func (m move) encode(frame *screen.Frame, modes screen.Modes) (string, error) {
	if m.kind == pasting {
		return input.Paste(m.text, modes), nil
	}
	mouse := input.Mouse{Action: "click", Row: &m.row, Col: &m.col}
	if m.kind == scrolling {
		mouse.Action = "wheel"
		mouse.Direction = m.text
	}
	return mouse.Encode(modes, frame.Cols, len(frame.Rows))
}

// scripted returns the move as a step of a test.
func (m move) scripted() script.Step {
	switch m.kind {
	case pressing:
		return script.Press{Keys: []string{m.text}}
	case typing:
		return script.Type{Text: m.text}
	case pasting:
		return script.Paste{Text: m.text}
	case clicking:
		return script.Click{Row: m.row, Col: m.col}
	case scrolling:
		return script.Scroll{Row: m.row, Col: m.col, Direction: m.text}
	default:
		return script.Resize{Cols: m.col, Rows: m.row}
	}
}

// Step is one input on the way to a failure. It has one of keys, text, paste, mouse and resize.
type Step struct {
	// Keys names the key that is pressed.
	Keys []string `json:"keys,omitzero"`
	// Text is typed.
	Text string `json:"text,omitzero"`
	// Paste is pasted.
	Paste string `json:"paste,omitzero"`
	// Mouse is a click, or a turn of the wheel.
	Mouse *MouseStep `json:"mouse,omitzero"`
	// Resize is the terminal's new size.
	Resize *ResizeStep `json:"resize,omitzero"`
}

// MouseStep is a click of the left button, or one notch of the wheel.
type MouseStep struct {
	// Action is what the mouse does.
	Action string `json:"action" enum:"click,wheel"`
	// Row is the pointer's row, from 0.
	Row int `json:"row"`
	// Col is the pointer's column, from 0.
	Col int `json:"col"`
	// Direction is the way that the wheel turns.
	Direction string `json:"direction,omitzero" enum:"up,down"`
}

// ResizeStep is a size of the terminal.
type ResizeStep struct {
	// Cols is the width.
	Cols int `json:"cols"`
	// Rows is the height.
	Rows int `json:"rows"`
}

func (m move) step() Step {
	switch m.kind {
	case pressing:
		return Step{Keys: []string{m.text}}
	case typing:
		return Step{Text: m.text}
	case pasting:
		return Step{Paste: m.text}
	case clicking:
		return Step{Mouse: &MouseStep{Action: "click", Row: m.row, Col: m.col}}
	case scrolling:
		return Step{Mouse: &MouseStep{Action: "wheel", Row: m.row, Col: m.col, Direction: m.text}}
	default:
		return Step{Resize: &ResizeStep{Cols: m.col, Rows: m.row}}
	}
}

// String describes the step in a few words.
func (s Step) String() string {
	switch {
	case s.Keys != nil:
		return "press " + strings.Join(s.Keys, " ")
	case s.Text != "":
		return "type " + fault.Quote(s.Text)
	case s.Paste != "":
		return "paste " + fault.Quote(s.Paste)
	case s.Mouse != nil:
		action := strings.TrimSpace(s.Mouse.Action + " " + s.Mouse.Direction)
		return fmt.Sprintf("%s at row %d, col %d", action, s.Mouse.Row, s.Mouse.Col)
	default:
		return fmt.Sprintf("resize to %dx%d", s.Resize.Cols, s.Resize.Rows)
	}
}
