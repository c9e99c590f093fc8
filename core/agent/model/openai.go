package model

import (
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// openAI is the Responses API, as Codex uses it.
type openAI struct{}

const (
	// subagentNamespace is that of Codex's tools for subagents.
	subagentNamespace = "multi_agent_v1"
	// interposedPrefix starts the id of a call that the script does not hold.
	interposedPrefix = "own"
)

// injectedPrefixes start the messages that Codex itself writes in the user's role.
var injectedPrefixes = []string{
	"<environment_context>", "# AGENTS.md", "<turn_aborted>", "<subagent_notification>", "<skill>",
}

func (openAI) read(header http.Header, body gjson.Result) Request {
	source := gjson.Get(header.Get("X-Codex-Turn-Metadata"), "thread_source").Str
	// A namespace lists its own tools.
	tools := body.Get("[tools.#.name,tools.#.tools.#.name].@flatten.@flatten")
	request := Request{Tools: stringsOf(tools), Subagent: source == "subagent"}
	for _, item := range body.Get("input").Array() {
		text := TextOf(item.Get("content"))
		switch {
		case strings.HasSuffix(item.Get("type").Str, "_call_output"):
			request.ToolResults = append(request.ToolResults, TextOf(item.Get("output")))
			if !strings.HasPrefix(item.Get("call_id").Str, interposedPrefix) {
				request.step++
			}
		case item.Get("role").Str == "user" && !hasAnyPrefix(text, injectedPrefixes...):
			request.startPrompt(text)
		}
	}
	switch {
	case source == "thread_title":
		request.fixedReply = titleReply
	case hasAnyPrefix(request.Prompt, "You are performing a CONTEXT CHECKPOINT COMPACTION"):
		request.fixedReply = summaryReply
	}
	return request
}

func (openAI) call(reply Reply, body gjson.Result) *Tool {
	switch {
	case reply.Command != "":
		return execCommand(reply.Command, body)
	case reply.Subagent != "":
		return subagentTool("spawn_agent", object{"message": reply.Subagent})
	case reply.Todos != nil:
		plan := []object{}
		for _, todo := range reply.Todos {
			plan = append(plan, object{"step": todo.Content, "status": todo.Status})
		}
		return tool("update_plan", object{"plan": plan})
	default:
		return reply.Tool
	}
}

// execCommand asks for approval only if Codex's instructions offer that. With approvals off, it would be refused.
func execCommand(command string, body gjson.Result) *Tool {
	input := object{"cmd": command}
	instructions := body.Get(`input.#(role=="developer")#`).Raw
	if strings.Contains(instructions, "require_escalated") {
		input["sandbox_permissions"] = "require_escalated"
		input["justification"] = "The script asks for it."
	}
	return tool("exec_command", input)
}

func subagentTool(name string, input object) *Tool {
	call := tool(name, input)
	call.Namespace = subagentNamespace
	return call
}

// interpose waits for a subagent that has just been spawned. Codex would end the turn without it.
func (openAI) interpose(body gjson.Result) *Tool {
	latestOutput := TextOf(body.Get("input.@reverse.0.output"))
	child := gjson.Get(latestOutput, "agent_id").Str
	if child == "" {
		return nil
	}
	return subagentTool("wait_agent", object{"targets": []string{child}})
}

func (openAI) respond(out *stream, call *Tool) {
	id := newID("resp")
	out.event("response.created", object{"response": object{"id": id}})
	if out.reply.Text != "" || call == nil {
		message := object{"type": "message", "role": "assistant", "id": newID("msg"), "content": []any{}}
		out.event("response.output_item.added", object{"item": message})
		out.sendLines(func(line string) { out.event("response.output_text.delta", object{"delta": line}) })
		message["content"] = []object{{"type": "output_text", "text": out.reply.Text}}
		out.event("response.output_item.done", object{"item": message})
	}
	if call != nil {
		out.event("response.output_item.done", object{"item": functionCall(call)})
	}
	usage := object{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
	out.event("response.completed", object{"response": object{"id": id, "usage": usage}})
}

func functionCall(call *Tool) object {
	id := newID("call")
	if call.Name == "wait_agent" {
		id = newID(interposedPrefix)
	}
	item := object{"type": "function_call", "call_id": id, "name": call.Name, "arguments": string(call.Input)}
	if call.Namespace != "" {
		item["namespace"] = call.Namespace
	}
	return item
}
