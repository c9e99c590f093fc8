package model

import (
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// openAI is the Responses API, as Codex uses it.
type openAI struct{}

const (
	agentTools = "multi_agent_v1"
	// ownCall starts the id of a call that the script does not hold.
	ownCall = "own"
)

func (openAI) read(header http.Header, body gjson.Result) Request {
	source := gjson.Get(header.Get("X-Codex-Turn-Metadata"), "thread_source").Str
	request := Request{Tools: strs(body.Get("[tools.#.name,tools.#.tools.#.name].@flatten.@flatten")), Subagent: source == "subagent"}
	for _, item := range body.Get("input").Array() {
		switch text := TextOf(item.Get("content")); {
		case strings.HasSuffix(item.Get("type").Str, "_call_output"):
			request.ToolResults = append(request.ToolResults, TextOf(item.Get("output")))
			if !strings.HasPrefix(item.Get("call_id").Str, ownCall) {
				request.step++
			}
		case item.Get("role").Str == "user" && !hasAnyPrefix(text, "<environment_context>", "# AGENTS.md", "<turn_aborted>", "<subagent_notification>", "<skill>"):
			request.Prompt, request.ToolResults, request.step = text, []string{}, 0
		}
	}
	if source == "thread_title" {
		request.side = titleReply
	} else if hasAnyPrefix(request.Prompt, "You are performing a CONTEXT CHECKPOINT COMPACTION") {
		request.side = summaryReply
	}
	return request
}

func (openAI) call(reply Reply, body gjson.Result) *Tool {
	switch {
	case reply.Command != "" && !strings.Contains(body.Get(`input.#(role=="developer")#`).Raw, "require_escalated"):
		return tool("exec_command", object{"cmd": reply.Command}) // approvals are off, and asking for one would be refused
	case reply.Command != "":
		return tool("exec_command", object{"cmd": reply.Command, "sandbox_permissions": "require_escalated", "justification": "The script asks for it."})
	case reply.Subagent != "":
		call := tool("spawn_agent", object{"message": reply.Subagent})
		call.Namespace = agentTools
		return call
	case reply.Todos != nil:
		plan := []object{}
		for _, todo := range reply.Todos {
			plan = append(plan, object{"step": todo.Content, "status": todo.Status})
		}
		return tool("update_plan", object{"plan": plan})
	}
	return reply.Tool
}

// interpose waits for a subagent that has just been spawned. Codex would end the turn without it.
func (openAI) interpose(body gjson.Result) *Tool {
	child := gjson.Get(TextOf(body.Get("input.@reverse.0.output")), "agent_id").Str
	if child == "" {
		return nil
	}
	call := tool("wait_agent", object{"targets": []string{child}})
	call.Namespace = agentTools
	return call
}

func (openAI) stream(out *stream, text []string, call *Tool) {
	id := newID("resp")
	out.event("response.created", object{"response": object{"id": id}})
	if len(text) > 0 || call == nil {
		message := object{"type": "message", "role": "assistant", "id": newID("msg"), "content": []any{}}
		out.event("response.output_item.added", object{"item": message})
		out.lines(text, func(line string) { out.event("response.output_text.delta", object{"delta": line}) })
		message["content"] = []object{{"type": "output_text", "text": strings.Join(text, "")}}
		out.event("response.output_item.done", object{"item": message})
	}
	if call != nil {
		item := object{"type": "function_call", "call_id": newID("call"), "name": call.Name, "arguments": string(call.Input)}
		if call.Namespace != "" {
			item["namespace"] = call.Namespace
		}
		if call.Name == "wait_agent" {
			item["call_id"] = newID(ownCall)
		}
		out.event("response.output_item.done", object{"item": item})
	}
	out.event("response.completed", object{"response": object{"id": id, "usage": object{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}}})
}
