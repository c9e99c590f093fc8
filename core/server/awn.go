package server

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// This file translates the methods of awn (github.com/Tom-De-Santa-FOSS/awn) to the table. Its
// clients send zero values for what they leave out, so those mean absent here.

// awnCall is one call, with the session that its id names.
type awnCall struct {
	*connection
	ctx     context.Context
	params  gjson.Result
	session *int64
}

var awnMethods = map[string]func(awnCall) (any, error){
	"ping":   func(awnCall) (any, error) { return object{"status": "ok"}, nil },
	"list":   awnCall.list,
	"create": awnCall.create,
	"screenshot": func(c awnCall) (any, error) {
		return c.look(c.pick("format", "scrollback"))
	},
	"detect": awnCall.detect,
	"input": func(c awnCall) (any, error) {
		if c.params.Get("data").Type != gjson.String {
			return nil, fault.New(fault.Validation, `input needs the string "data"`)
		}
		data, repeat := c.params.Get("data").Str, max(1, c.params.Get("repeat").Int())
		if repeat > api.MaxRequestBytes/int64(max(1, len(data))) {
			return nil, fault.New(fault.LimitExceeded, "the input is larger than %d bytes", api.MaxRequestBytes)
		}
		return c.forward("send", object{"text": strings.Repeat(data, int(repeat))})
	},
	"resize":      func(c awnCall) (any, error) { return c.forward("resize", c.pick("rows", "cols")) },
	"mouse_click": func(c awnCall) (any, error) { return c.mouse(awnButtons[c.params.Get("button").Int()]) },
	"mouse_move":  func(c awnCall) (any, error) { return c.mouse(object{"action": "move"}) },
	"exec":        awnCall.exec,
	"wait":        func(c awnCall) (any, error) { return c.forward("wait", awnWait(c.params)) },
	"pipeline":    awnCall.pipeline,
	"record":      func(c awnCall) (any, error) { return c.forward("record", c.pick("path")) },
	"close":       func(c awnCall) (any, error) { return c.forward("close", object{}) },
	"subscribe":   awnCall.subscribeToScreen,
	"unsubscribe": func(c awnCall) (any, error) {
		return object{"unsubscribed": true}, c.unsubscribe(c.params.Get("sub_id").Int())
	},
}

var awnButtons = map[int64]object{
	0: {"button": "left"}, 1: {"button": "middle"}, 2: {"button": "right"},
	64: {"action": "wheel", "direction": "up"}, 65: {"action": "wheel", "direction": "down"},
}

func (c *connection) awnMethod(method string) handler {
	translate, ok := awnMethods[method]
	if !ok {
		return nil
	}
	return func(ctx context.Context, params []byte) (_ any, err error) {
		call := awnCall{connection: c, ctx: ctx, params: gjson.ParseBytes(params)}
		for _, name := range []string{"repeat", "row", "col", "button"} {
			if value := call.params.Get(name); value.Type != gjson.Number && value.Type != gjson.Null {
				return nil, fault.New(fault.Validation, "%s must be a number", name)
			}
		}
		if method != "ping" && method != "list" && method != "create" {
			if call.session, err = c.sessionWithPrefix(call.params.Get("id").Str); err != nil {
				return nil, err
			}
		}
		return translate(call)
	}
}

func (d *Daemon) sessionWithPrefix(prefix string) (*int64, error) {
	var found []int64
	for _, info := range d.store.open() {
		if prefix != "" && (strings.HasPrefix(ID(info.Session), prefix) || info.Name == prefix) {
			found = append(found, info.Session)
		}
	}
	if len(found) != 1 {
		return nil, fault.New(fault.SessionNotFound, "the id %s fits %d sessions", fault.Quote(prefix), len(found)).With("session_id", prefix)
	}
	return &found[0], nil
}

func pick(from gjson.Result, names ...string) object {
	picked := object{}
	for _, name := range names {
		if value := from.Get(name); value.Exists() && value.Raw != `""` && value.Raw != "0" && value.Raw != "false" && value.Raw != "null" {
			picked[name] = json.RawMessage(value.Raw)
		}
	}
	return picked
}

func (c awnCall) pick(names ...string) object { return pick(c.params, names...) }

func (c awnCall) on(params object) object {
	params["session"] = c.session
	return params
}

// forward is for the methods that have no result.
func (c awnCall) forward(method string, params object) (any, error) {
	_, err := invoke[any](c.ctx, c.Daemon, method, c.on(params))
	return nil, err
}

func (c awnCall) list() (any, error) {
	ids := []string{}
	for _, info := range c.store.open() {
		ids = append(ids, ID(info.Session))
	}
	return object{"sessions": ids}, nil
}

func (c awnCall) create() (any, error) {
	params := c.pick("command", "args", "rows", "cols", "env")
	params["cwd"], params["record"] = c.params.Get("dir").Str, c.params.Get("record_path").Str
	if c.params.Get("record").Bool() {
		params["record"] = cmp.Or(c.params.Get("record_path").Str, RecordingPath(c.StateDir))
	}
	spawned, err := invoke[*api.SpawnResult](c.ctx, c.Daemon, "spawn", params)
	if err != nil && fault.From(err).Context["cwd"] != nil {
		return nil, fault.New(fault.InvalidInput, "%v", err).With("dir", params["cwd"])
	}
	if err != nil {
		return nil, err
	}
	return object{"id": ID(spawned.Session)}, nil
}

func (c awnCall) mouse(action object) (any, error) {
	if action == nil {
		return nil, fault.New(fault.Validation, "button must be 0, 1, 2, 64 or 65")
	}
	mouse := object{"row": c.params.Get("row").Int(), "col": c.params.Get("col").Int()}
	maps.Copy(mouse, action)
	return c.forward("send", object{"mouse": mouse})
}

// awnWait keeps the first condition that is set.
func awnWait(params gjson.Result) object {
	for _, condition := range []string{"text", "stable", "gone", "regex"} {
		if len(pick(params, condition)) > 0 {
			return pick(params, condition, "timeout_ms")
		}
	}
	return object{}
}

func (c awnCall) exec() (any, error) {
	params := c.pick("wait_text", "timeout_ms")
	params["input"] = c.params.Get("input").Str
	if _, err := c.forward("exec", params); err != nil {
		return nil, err
	}
	screen, err := c.look(object{})
	return object{"screen": screen}, err
}

func (c awnCall) look(params object) (any, error) {
	look, err := invoke[*api.Look](c.ctx, c.Daemon, "look", c.on(params))
	return awnScreenOf(look), err
}

func (c awnCall) pipeline() (any, error) {
	steps := []object{}
	for _, step := range c.params.Get("steps").Array() {
		fields := pick(step, "text", "keys", "input", "ms", "timeout_ms")
		switch step.Get("type").Str {
		case "wait":
			fields = awnWait(step)
		case "sleep":
			fields["ms"] = json.RawMessage(cmp.Or(step.Get("ms").Raw, "0"))
		case "type":
			fields["text"] = json.RawMessage(cmp.Or(step.Get("text").Raw, `""`))
		}
		fields["type"] = step.Get("type").Str
		steps = append(steps, fields)
	}
	ran, err := invoke[*api.PipelineResult](c.ctx, c.Daemon, "pipeline", c.on(object{"steps": steps, "stop_on_error": c.params.Get("stop_on_error").Bool()}))
	if err != nil {
		return nil, err
	}
	results := make([]awnStep, len(ran.Results))
	for index, result := range ran.Results {
		results[index] = awnStep{result, awnScreenOf(result.Screen)}
	}
	return object{"results": results}, nil
}

func (c awnCall) detect() (any, error) {
	look, err := invoke[*api.Look](c.ctx, c.Daemon, "look", c.on(object{"format": "structured"}))
	if err != nil {
		return nil, err
	}
	return awnDetected(look, cmp.Or(c.params.Get("format").Str, "flat") != "flat"), nil
}

func (c awnCall) subscribeToScreen() (any, error) {
	id, err := c.subscribe(c.ctx, c.session, func(_ int64, update *api.Update) (string, any) {
		s := update.Screen
		return "screen_update", awnScreenOf(&api.Look{Rows: s.Rows, Cols: s.Cols, Hash: s.Hash, Cursor: s.Cursor, Exit: s.Exit, Lines: s.Lines})
	})
	return object{"subscribed": true, "sub_id": strconv.FormatInt(id, 10)}, err
}
