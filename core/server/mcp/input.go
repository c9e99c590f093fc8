package mcp

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/api"
)

// keyArgs are the inputs that AgentCore has.
type keyArgs struct {
	Keys       string      `json:"keys,omitempty"`
	SpecialKey string      `json:"specialKey,omitempty"`
	WaitMs     *api.Millis `json:"waitMs,omitempty"`
}

var keyHelp = argumentHelp{
	"keys":       "Text to type exactly as it is. Key names are not interpreted",
	"specialKey": "One key. For any other, use press of tui_action",
	"waitMs": "Rarely needed: wait until the screen has not changed for this long, " +
		"instead of until the program has reacted",
}

// keyValues has AgentCore's keys, and then the others that programs often ask for.
var keyValues = argumentValues{"specialKey": slices.Concat(agentcore.SpecialKeys, []string{
	"insert", "shift+tab", "shift+enter", "alt+enter",
	"ctrl+b", "ctrl+f", "ctrl+j", "ctrl+l", "ctrl+n", "ctrl+o", "ctrl+p",
	"ctrl+r", "ctrl+s", "ctrl+t", "ctrl+v", "ctrl+x", "ctrl+y", "ctrl+z",
})}

// inputArgs are all the inputs of tui_action. A call has at most one of them.
type inputArgs struct {
	keyArgs
	Press      []string    `json:"press,omitempty"`
	Submit     *string     `json:"submit,omitempty"`
	Paste      string      `json:"paste,omitempty"`
	Choose     string      `json:"choose,omitempty"`
	ConfirmKey *string     `json:"confirmKey,omitempty"`
	Fill       *fillArgs   `json:"fill,omitempty"`
	Check      string      `json:"check,omitempty"`
	Uncheck    string      `json:"uncheck,omitempty"`
	Exact      bool        `json:"exact,omitempty"`
	Mouse      *mouseArgs  `json:"mouse,omitempty"`
	Resize     *resizeArgs `json:"resize,omitempty"`
	Signal     string      `json:"signal,omitempty"`
}

type fillArgs struct {
	Label  string `json:"label"`
	Text   string `json:"text"`
	Secret bool   `json:"secret,omitempty"`
}

type mouseArgs struct {
	Action    string   `json:"action,omitempty"`
	Text      string   `json:"text,omitempty"`
	Row       *int     `json:"row,omitempty"`
	Col       *int     `json:"col,omitempty"`
	Button    string   `json:"button,omitempty"`
	ToRow     *int     `json:"toRow,omitempty"`
	ToCol     *int     `json:"toCol,omitempty"`
	Direction string   `json:"direction,omitempty"`
	Count     *int     `json:"count,omitempty"`
	Modifiers []string `json:"modifiers,omitempty"`
}

type resizeArgs struct {
	Cols *int `json:"cols,omitempty"`
	Rows *int `json:"rows,omitempty"`
}

var inputHelp = argumentHelp{
	"press":      "Keys in a row, each a name as in specialKey or a character, with any of ctrl+, alt+ and shift+",
	"submit":     "Text to enter, followed by Enter. It may have several lines",
	"paste":      "Text to paste, without Enter",
	"signal":     "A signal for the foreground job, such as SIGTERM. SIGCONT resumes a program that has stopped: true",
	"choose":     "The label of a menu item or button: moves the selection to it, checks it and confirms it",
	"confirmKey": "The key with which choose confirms (default enter), or check and uncheck toggle (default space)",
	"check":      "The label of a check box or radio button to turn on",
	"uncheck":    "The label of a check box to turn off",
	"exact":      "The label must match in letter case, with no tag or description around it",

	"fill":        "Moves to a text field, replaces its text and checks it. Presses no Enter",
	"fill.label":  "The text beside or above the field, or its placeholder",
	"fill.text":   "One line",
	"fill.secret": "For a password: keeps it out of errors and recordings",

	"mouse":           "Only for a program that has turned the mouse on",
	"mouse.action":    "click (default), down, up, move, drag or wheel",
	"mouse.text":      "Aim at this text, which must be on the screen once, instead of at row and col",
	"mouse.row":       "From 0",
	"mouse.col":       "From 0",
	"mouse.button":    "left (default), middle or right",
	"mouse.toRow":     "Where a drag ends",
	"mouse.direction": "For the wheel: up, down, left or right",
	"mouse.count":     "Clicks or wheel notches",
	"mouse.modifiers": "Any of ctrl, alt and shift",
}

// input is the call of the table that one argument stands for.
type input struct {
	argument string
	method   string
	params   object
}

// onlyInput returns the one input that the arguments have, or nil if they have none. The timeout is for a control.
func (a *inputArgs) onlyInput(timeout *api.Millis) (*input, error) {
	given := a.inputs(timeout)
	takesConfirmKey := a.Choose != "" || a.Check != "" || a.Uncheck != ""
	switch {
	case len(given) > 1:
		return nil, toolErrorf("Provide either %s or %s, not both. Make one call for each.",
			given[0].argument, given[1].argument)
	case a.ConfirmKey != nil && !takesConfirmKey:
		return nil, toolError("confirmKey goes only with choose, check or uncheck.")
	case a.Exact && len(a.controlInputs(timeout)) == 0:
		return nil, toolError("exact goes only with choose, fill, check or uncheck.")
	case len(given) == 0:
		return nil, nil
	}
	only := &given[0]
	if a.WaitMs != nil {
		only.params["settle"] = *a.WaitMs > 0
		only.params["quiet_ms"] = *a.WaitMs
		only.params["settle_ms"] = *a.WaitMs * agentcore.WaitMsFactor
	}
	return only, nil
}

func (a *inputArgs) inputs(timeout *api.Millis) []input {
	var given []input
	add := func(argument, method string, params object) {
		given = append(given, input{argument: argument, method: method, params: params})
	}
	if a.Keys != "" {
		add("keys", "send", object{"text": a.Keys})
	}
	if a.SpecialKey != "" {
		add("specialKey", "send", object{"keys": []string{a.SpecialKey}})
	}
	if len(a.Press) > 0 {
		add("press", "send", object{"keys": a.Press})
	}
	if a.Submit != nil {
		add("submit", "send", object{"submit": a.Submit})
	}
	if a.Paste != "" {
		add("paste", "send", object{"paste": a.Paste})
	}
	given = append(given, a.controlInputs(timeout)...)
	if a.Mouse != nil {
		add("mouse", "send", a.Mouse.sendParams())
	}
	if a.Resize != nil {
		add("resize", "resize", object{"cols": a.Resize.Cols, "rows": a.Resize.Rows})
	}
	if a.Signal != "" {
		add("signal", "signal", object{"signal": a.Signal})
	}
	return given
}

// controlInputs returns the inputs that name a control by its label.
func (a *inputArgs) controlInputs(timeout *api.Millis) []input {
	var given []input
	add := func(method, label string, params object) {
		params["label"] = label
		params["exact"] = a.Exact
		params["timeout_ms"] = timeout
		given = append(given, input{argument: method, method: method, params: params})
	}
	if a.Choose != "" {
		add("choose", a.Choose, object{"key": a.ConfirmKey})
	}
	if a.Fill != nil {
		add("fill", a.Fill.Label, object{"text": a.Fill.Text, "secret": a.Fill.Secret})
	}
	if a.Check != "" {
		add("check", a.Check, object{"key": a.ConfirmKey})
	}
	if a.Uncheck != "" {
		add("uncheck", a.Uncheck, object{"key": a.ConfirmKey})
	}
	return given
}

func (m *mouseArgs) sendParams() object {
	params := object{"mouse": object{
		"action":    m.Action,
		"row":       m.Row,
		"col":       m.Col,
		"button":    m.Button,
		"to_row":    m.ToRow,
		"to_col":    m.ToCol,
		"direction": m.Direction,
		"count":     m.Count,
		"modifiers": m.Modifiers,
	}}
	if m.Text != "" {
		params["locator"] = object{"text": m.Text}
	}
	return params
}
