package adapter

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

const hookNameKey = "hook_event_name"

// HookLog follows the file to which our hooks append their payloads.
type HookLog struct {
	file tail
	// Payloads has all of them so far, oldest first.
	Payloads []json.RawMessage
}

// NewHookLog follows a file, which need not exist yet.
func NewHookLog(path string) *HookLog { return &HookLog{file: tail{path: path}} }

// Read adds the new payloads, and reports whether there were any.
func (h *HookLog) Read() bool {
	added := h.file.objects()
	for _, payload := range added {
		h.Payloads = append(h.Payloads, json.RawMessage(payload.Raw))
	}
	return len(added) > 0
}

// Named returns the payloads of the hook events with a name, or all of them for "". It is never nil.
func (h *HookLog) Named(name string) []json.RawMessage {
	found := []json.RawMessage{}
	for _, payload := range h.Payloads {
		if name == "" || gjson.GetBytes(payload, hookNameKey).Str == name {
			found = append(found, payload)
		}
	}
	return found
}

// Hook is what one payload says.
type Hook struct {
	// Signal is nil for a hook that means nothing to the turn.
	Signal event.Signal
	// Transcript is the path of the main agent's transcript, or "".
	Transcript string
	// Records are for an agent whose hooks tell what its transcript does not.
	Records []event.Record
}

// ReadCommonHook translates a payload in the shape that Claude Code has introduced and other agents have adopted.
func ReadCommonHook(payload gjson.Result) Hook {
	name := payload.Get(hookNameKey).Str
	ofMainAgent := !payload.Get("agent_id").Exists()
	var hook Hook
	if ofMainAgent && name != "SessionEnd" {
		hook.Transcript = payload.Get("transcript_path").Str
	}
	switch {
	case name == "PermissionRequest":
		hook.Signal = event.PermissionRequested{
			Kind:     event.Permission,
			ToolName: payload.Get("tool_name").Str,
			Input:    payload.Get("tool_input").Raw,
		}
	case name == "PreToolUse":
		hook.Signal = event.ToolStarting{CallID: payload.Get("tool_use_id").Str}
	case name == "UserPromptSubmit" && ofMainAgent:
		hook.Signal = event.PromptSubmitted{}
	case name == "Stop" && ofMainAgent:
		hook.Signal = event.ReplyFinished{Text: payload.Get("last_assistant_message").Str}
	}
	return hook
}
