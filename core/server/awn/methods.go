package awn

import (
	"cmp"
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

type method func(call) (any, error)

var methods = map[string]method{
	"ping":        call.ping,
	"list":        call.list,
	"create":      call.create,
	"screenshot":  onSession(call.screenshot),
	"detect":      onSession(call.detect),
	"input":       onSession(call.input),
	"resize":      onSession(call.resize),
	"mouse_click": onSession(call.mouseClick),
	"mouse_move":  onSession(call.mouseMove),
	"exec":        onSession(call.exec),
	"wait":        onSession(call.wait),
	"pipeline":    onSession(call.pipeline),
	"record":      onSession(call.record),
	"close":       onSession(call.close),
	"subscribe":   onSession(call.subscribe),
	"unsubscribe": onSession(call.unsubscribe),
}

func (call) ping() (any, error) {
	return object{"status": "ok"}, nil
}

func (c call) list() (any, error) {
	listed, err := invoke[*api.ListResult](c, "list", object{})
	if err != nil {
		return nil, err
	}
	ids := []string{}
	for _, info := range listed.Sessions {
		ids = append(ids, ID(info.Session))
	}
	return object{"sessions": ids}, nil
}

func (c call) create() (any, error) {
	dir := c.params.Get("dir").Str
	recording := c.params.Get("record_path").Str
	if recording == "" && c.params.Get("record").Bool() {
		recording = c.host.RecordingPath()
	}
	params := pick(c.params, "command", "args", "rows", "cols", "env")
	params["cwd"] = dir
	params["record"] = recording

	spawned, err := invoke[*api.SpawnResult](c, "spawn", params)
	if err != nil {
		if fault.From(err).Context["cwd"] != nil { // awn has another code for a bad directory.
			return nil, fault.New(fault.InvalidInput, "%v", err).With("dir", dir)
		}
		return nil, err
	}
	return object{"id": ID(spawned.Session)}, nil
}

func (c call) screenshot() (any, error) {
	return c.readScreen(pick(c.params, "format", "scrollback"))
}

func (c call) readScreen(params object) (*screen, error) {
	look, err := invokeOnSession[*api.Look](c, "look", params)
	if err != nil {
		return nil, err
	}
	return screenOf(look), nil
}

func (c call) detect() (any, error) {
	look, err := invokeOnSession[*api.Look](c, "look", object{"format": "structured"})
	if err != nil {
		return nil, err
	}
	result := detectionOf(look)
	if format := c.params.Get("format").Str; format == "" || format == "flat" {
		result.Tree = nil
	}
	return result, nil
}

func (c call) input() (any, error) {
	data := c.params.Get("data")
	if data.Type != gjson.String {
		return nil, fault.New(fault.Validation, `input needs the string "data"`)
	}
	repeat := max(1, c.params.Get("repeat").Int())
	// Dividing cannot overflow, as multiplying the length by repeat could.
	maxRepeat := api.MaxRequestBytes / int64(max(1, len(data.Str)))
	if repeat > maxRepeat {
		return nil, fault.New(fault.LimitExceeded, "the input is larger than %d bytes", api.MaxRequestBytes)
	}
	return c.forward("send", object{"text": strings.Repeat(data.Str, int(repeat))})
}

func (c call) resize() (any, error) {
	return c.forward("resize", pick(c.params, "rows", "cols"))
}

// mouseButtons has the action for each of awn's button numbers, which are xterm's.
var mouseButtons = map[int64]object{
	0:  {"button": "left"},
	1:  {"button": "middle"},
	2:  {"button": "right"},
	64: {"action": "wheel", "direction": "up"},
	65: {"action": "wheel", "direction": "down"},
}

func (c call) mouseClick() (any, error) {
	action, ok := mouseButtons[c.params.Get("button").Int()]
	if !ok {
		return nil, fault.New(fault.Validation, "button must be 0, 1, 2, 64 or 65")
	}
	return c.sendMouse(action)
}

func (c call) mouseMove() (any, error) {
	return c.sendMouse(object{"action": "move"})
}

func (c call) sendMouse(action object) (any, error) {
	mouse := object{"row": c.params.Get("row").Int(), "col": c.params.Get("col").Int()}
	maps.Copy(mouse, action)
	return c.forward("send", object{"mouse": mouse})
}

func (c call) exec() (any, error) {
	params := pick(c.params, "wait_text", "timeout_ms")
	params["input"] = c.params.Get("input").Str
	params["wait_in_prompt"] = true // awn searches the whole screen, and its scripts wait for the prompt so.
	if _, err := c.forward("exec", params); err != nil {
		return nil, err
	}
	after, err := c.readScreen(object{})
	if err != nil {
		return nil, err
	}
	return object{"screen": after}, nil
}

func (c call) wait() (any, error) {
	return c.forward("wait", waitParams(c.params))
}

// waitParams keeps only the first condition that is set, as awn does. The table would refuse several.
func waitParams(params gjson.Result) object {
	for _, condition := range []string{"text", "stable", "gone", "regex"} {
		if isSet(params.Get(condition)) {
			return pick(params, condition, "timeout_ms")
		}
	}
	return object{}
}

// stepResult is the table's, with the screen in awn's shape.
type stepResult struct {
	api.StepResult
	Screen *screen `json:"screen,omitzero"`
}

func (c call) pipeline() (any, error) {
	steps := []object{}
	for _, step := range c.params.Get("steps").Array() {
		steps = append(steps, translateStep(step))
	}
	params := object{"steps": steps, "stop_on_error": c.params.Get("stop_on_error").Bool()}
	ran, err := invokeOnSession[*api.PipelineResult](c, "pipeline", params)
	if err != nil {
		return nil, err
	}
	results := make([]stepResult, len(ran.Results))
	for index, result := range ran.Results {
		results[index].StepResult = result
		if result.Screen != nil {
			results[index].Screen = screenOf(result.Screen)
		}
	}
	return object{"results": results}, nil
}

func translateStep(step gjson.Result) object {
	kind := step.Get("type").Str
	fields := pick(step, "text", "keys", "input", "ms", "timeout_ms")
	// The table requires a sleep's ms and a type's text, which awn's clients may leave out.
	switch kind {
	case "wait":
		fields = waitParams(step)
	case "sleep":
		fields["ms"] = json.RawMessage(cmp.Or(step.Get("ms").Raw, "0"))
	case "type":
		fields["text"] = json.RawMessage(cmp.Or(step.Get("text").Raw, `""`))
	}
	fields["type"] = kind
	return fields
}

func (c call) record() (any, error) {
	params := pick(c.params, "path")
	params["replace"] = true // awn lets a session be recorded any number of times.
	return c.forward("record", params)
}

func (c call) close() (any, error) {
	return c.forward("close", object{})
}

func (c call) subscribe() (any, error) {
	id, err := c.host.Subscribe(c.ctx, c.session, func(update *api.Update) (string, any) {
		return "screen_update", screenOfUpdate(update)
	})
	if err != nil {
		return nil, err
	}
	return object{"subscribed": true, "sub_id": strconv.FormatInt(id, 10)}, nil
}

func (c call) unsubscribe() (any, error) {
	if err := c.host.Unsubscribe(c.params.Get("sub_id").Int()); err != nil {
		return nil, err
	}
	return object{"unsubscribed": true}, nil
}
