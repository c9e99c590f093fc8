package mcp

import (
	"cmp"
	"maps"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// maxOutputBytes bounds what one command puts into a model's context. The end is kept.
const maxOutputBytes = 32 << 10

func (s *Server) addInputTools() {
	addTool(s, "tui_send_keys", "Send Keys", openWorld,
		"Type text or press one key, and return the screen once the program has reacted. "+
			"settled: false means that it is still busy or animating. tui_action does this and more.", request.sendKeys)
	addTool(s, "tui_action", "Perform Action", openWorld,
		"Send one input, wait for the program to react, then optionally wait for a pattern, and return the screen. "+
			"The input is one of: keys, specialKey, press, submit (fill in a prompt), paste, choose (pick from a menu), mouse, resize. "+
			"A pattern that does not come is found: false, not an error.", request.action)
	addTool(s, "tui_exec", "Run Command", openWorld,
		"Run a line in a session that is at a shell or REPL prompt, wait until the prompt is back, and return only that command's output. "+
			"For a command that asks something or never ends, give waitText. finished: false means that it is still running. Check that prompt is the shell's, and not a question.", request.exec)
}

type keyArgs struct {
	Keys       string      `json:"keys,omitempty" jsonschema:"Text to type exactly as it is. Key names are not interpreted"`
	SpecialKey string      `json:"specialKey,omitempty" jsonschema:"One key: enter, tab, escape, backspace, delete, space, up, down, left, right, home, end, pageup, pagedown, f1 to f12 or a character, with any of ctrl+, alt+ and shift+"`
	WaitMs     *api.Millis `json:"waitMs,omitempty" jsonschema:"Rarely needed: wait until the screen has not changed for this long, instead of until the program has reacted"`
}

type mouseArgs struct {
	Action    string   `json:"action,omitempty" jsonschema:"click (default), down, up, move, drag or wheel"`
	Text      string   `json:"text,omitempty" jsonschema:"Aim at this text, which must be on the screen once, instead of at row and col"`
	Row       *int     `json:"row,omitempty" jsonschema:"From 0"`
	Col       *int     `json:"col,omitempty" jsonschema:"From 0"`
	Button    string   `json:"button,omitempty" jsonschema:"left (default), middle or right"`
	ToRow     *int     `json:"toRow,omitempty" jsonschema:"Where a drag ends"`
	ToCol     *int     `json:"toCol,omitempty"`
	Direction string   `json:"direction,omitempty" jsonschema:"For the wheel: up, down, left or right"`
	Count     *int     `json:"count,omitempty" jsonschema:"Clicks or wheel notches"`
	Modifiers []string `json:"modifiers,omitempty" jsonschema:"Any of ctrl, alt and shift"`
}

func (m *mouseArgs) params() object {
	params := object{"mouse": object{
		"action": m.Action, "row": m.Row, "col": m.Col, "button": m.Button, "to_row": m.ToRow, "to_col": m.ToCol,
		"direction": m.Direction, "count": m.Count, "modifiers": m.Modifiers,
	}}
	if m.Text != "" {
		params["locator"] = object{"text": m.Text}
	}
	return params
}

type actionArgs struct {
	sessionArgs
	keyArgs
	Press      []string   `json:"press,omitempty" jsonschema:"Several keys in a row, each as in specialKey"`
	Submit     *string    `json:"submit,omitempty" jsonschema:"Text to enter, followed by Enter. It may have several lines"`
	Paste      string     `json:"paste,omitempty" jsonschema:"Text to paste, without Enter"`
	Choose     string     `json:"choose,omitempty" jsonschema:"The label of a menu item or button: moves the selection to it with the arrow keys and confirms it"`
	ConfirmKey *string    `json:"confirmKey,omitempty" jsonschema:"The key with which choose confirms. Default enter; a check box wants space"`
	Mouse      *mouseArgs `json:"mouse,omitempty" jsonschema:"Only for a program that has turned the mouse on"`
	Resize     *struct {
		Cols *int `json:"cols,omitempty"`
		Rows *int `json:"rows,omitempty"`
	} `json:"resize,omitempty"`
	waitArgs
	readingArgs
}

// input is one call of the table that sends something.
type input struct {
	argument, method string
	params           object
}

// input returns nil if the arguments have none.
func (a *actionArgs) input() (*input, error) {
	var given []*input
	add := func(present bool, argument, method string, params object) {
		if present {
			given = append(given, &input{argument, method, params})
		}
	}
	add(a.Keys != "", "keys", "send", object{"text": a.Keys})
	add(a.SpecialKey != "", "specialKey", "send", object{"keys": []string{a.SpecialKey}})
	add(len(a.Press) > 0, "press", "send", object{"keys": a.Press})
	add(a.Submit != nil, "submit", "send", object{"submit": a.Submit})
	add(a.Paste != "", "paste", "send", object{"paste": a.Paste})
	add(a.Choose != "", "choose", "choose", object{"label": a.Choose, "key": a.ConfirmKey, "timeout_ms": a.TimeoutMs})
	if a.Mouse != nil {
		add(true, "mouse", "send", a.Mouse.params())
	}
	if a.Resize != nil {
		add(true, "resize", "resize", object{"cols": a.Resize.Cols, "rows": a.Resize.Rows})
	}
	switch {
	case len(given) > 1:
		return nil, say("Provide either %s or %s, not both. Make one call for each.", given[0].argument, given[1].argument)
	case a.ConfirmKey != nil && a.Choose == "":
		return nil, say("confirmKey goes only with choose.")
	case len(given) == 0:
		return nil, nil
	case a.WaitMs != nil:
		maps.Copy(given[0].params, object{"settle": *a.WaitMs > 0, "quiet_ms": a.WaitMs, "settle_ms": 3 * *a.WaitMs})
	}
	return given[0], nil
}

type settled struct {
	Settled bool `json:"settled"`
}

// acted has the parts that apply.
type acted struct {
	*settled
	*waited
	*reading
}

func (r request) action(args *actionArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	result, err := r.act(t, args)
	return result, explain("Action failed on session "+t.id+": ", err)
}

func (r request) act(t *terminal, args *actionArgs) (result acted, err error) {
	var condition object
	input, err := args.input()
	if err == nil && args.given() {
		condition, err = args.condition()
	}
	if err = cmp.Or(err, args.check()); err != nil {
		return result, err
	}
	if input == nil && condition == nil {
		return result, say("At least one of keys, specialKey, or pattern must be provided. press, submit, paste, choose, mouse, resize or until will do too.")
	}
	if input != nil {
		result.settled = &settled{}
		if err := r.call(t, input.method, input.params, result.settled); err != nil {
			return result, err
		}
	}
	if condition != nil {
		result.waited, result.reading, err = r.wait(t, condition, args.TimeoutMs, args.readingArgs)
	} else {
		result.reading, err = r.read(t, args.readingArgs)
	}
	return result, err
}

type sendKeysArgs struct {
	sessionArgs
	keyArgs
	briefArgs
}

func (r request) sendKeys(args *sendKeysArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	if args.Keys == "" && args.SpecialKey == "" {
		return nil, say("Either keys or specialKey must be provided.")
	}
	result, err := r.act(t, &actionArgs{keyArgs: args.keyArgs, readingArgs: readingArgs{briefArgs: args.briefArgs}})
	return result, explain("Failed to send keys to session "+t.id+": ", err)
}

type execArgs struct {
	sessionArgs
	Input     *string     `json:"input" jsonschema:"The line to run"`
	WaitText  *string     `json:"waitText,omitempty" jsonschema:"Return as soon as this is in the output"`
	TimeoutMs *api.Millis `json:"timeoutMs,omitempty" jsonschema:"Default 10000. The command is not stopped then"`
}

type executed struct {
	Output   string `json:"output"`
	Finished bool   `json:"finished"`
	ExitCode *int   `json:"exitCode,omitzero"`
	// Truncated says that the start of the output is left out.
	Truncated bool `json:"truncated,omitzero"`
	TimedOut  bool `json:"timedOut,omitzero"`
	// Prompt is the cursor's row at the end. It may be a question of the command's, which looks just like a prompt.
	Prompt string      `json:"prompt,omitzero"`
	Exit   *exitStatus `json:"exit,omitzero"`
}

func (r request) exec(args *execArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	var done api.ExecResult
	err = r.call(t, "exec", object{"input": args.Input, "wait_text": args.WaitText, "timeout_ms": args.TimeoutMs}, &done)
	result := executed{Output: done.Output, Finished: done.Finished, ExitCode: done.ExitCode, Truncated: done.Truncated}
	if err != nil {
		failure := fault.From(err)
		output, started := failure.Context["output"].(string)
		if !started || failure.Code != fault.Timeout {
			return nil, explain("Failed to run the command in session "+t.id+": ", err)
		}
		result = executed{Output: output, TimedOut: true}
	} else if result.Exit = exitOf(api.ReadResult{Screen: done.Screen}); result.Exit == nil && done.Finished {
		result.Prompt = done.Screen.Lines[done.Screen.Cursor.Row]
	}
	result.Output, result.Truncated = lastOf(result.Output), result.Truncated || len(result.Output) > maxOutputBytes
	return result, nil
}

func lastOf(output string) string {
	return strings.ToValidUTF8(output[max(0, len(output)-maxOutputBytes):], "")
}
