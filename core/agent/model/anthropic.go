package model

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// anthropic is the Messages API, as Claude Code uses it.
type anthropic struct{}

// pasted is what Claude Code puts around a long paste.
var pasted = regexp.MustCompile(`(?s)\n*<pasted_content id="\w+">\n(.*?)\n</pasted_content id="\w+">\n?`)

func (anthropic) read(header http.Header, body gjson.Result) Request {
	request := Request{Tools: strs(body.Get("tools.#.name")), Subagent: header.Get("X-Claude-Code-Agent-Id") != ""}
	// loading says that the texts after the tool's result are what it has loaded.
	loading := false
	for _, message := range body.Get("messages").Array() {
		role := message.Get("role").Str
		if role == "assistant" {
			request.step++
			loading = slices.ContainsFunc(strs(message.Get("content.#.name")), func(name string) bool { return name == "Skill" || name == "ToolSearch" })
		}
		for _, block := range message.Get("content").Array() {
			switch text := cmp.Or(block.Str, block.Get("text").Str); {
			case role != "user":
			case block.Get("type").Str == "tool_result":
				request.ToolResults = append(request.ToolResults, TextOf(block.Get("content")))
			case hasAnyPrefix(text, "[Request interrupted"):
				loading = false
			case text != "" && !loading && !hasAnyPrefix(text, "<system-reminder>"), strings.Contains(text, "\nStop hook feedback:\n"):
				request.Prompt, request.ToolResults, request.step = pasted.ReplaceAllString(text, "$1"), []string{}, 0
			}
		}
	}
	// A hook of the type "prompt" asks for a format too, and is for the script to answer.
	switch format := body.Get("output_config.format"); {
	case format.Get("schema.properties.title").Exists():
		request.side = titleReply
	case len(request.Tools) == 0 && !request.Subagent && !format.Exists(), hasAnyPrefix(request.Prompt, "CRITICAL: Respond with TEXT ONLY"):
		request.side = summaryReply
	case hasAnyPrefix(request.Prompt, "<task-notification>", "<bash-stdout>"):
		request.side = closingReply
	}
	return request
}

func (anthropic) call(reply Reply, _ gjson.Result) *Tool {
	switch {
	case reply.Command != "":
		return tool("Bash", object{"command": reply.Command})
	case reply.Subagent != "":
		return tool("Agent", object{"description": "Scripted task", "prompt": reply.Subagent, "subagent_type": "general-purpose"})
	case reply.Todos != nil:
		todos := []object{}
		for _, todo := range reply.Todos {
			todos = append(todos, object{"content": todo.Content, "activeForm": todo.Content, "status": todo.Status})
		}
		return tool("TodoWrite", object{"todos": todos})
	}
	return reply.Tool
}

func (anthropic) interpose(gjson.Result) *Tool { return nil }

func (anthropic) stream(out *stream, text []string, call *Tool) {
	usage := object{"input_tokens": 1, "output_tokens": 1}
	out.event("message_start", object{"message": object{
		"id": newID("msg"), "type": "message", "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage,
	}})
	index, reason := 0, "end_turn"
	if len(text) > 0 || call == nil {
		out.event("content_block_start", object{"index": 0, "content_block": object{"type": "text", "text": ""}})
		out.lines(text, func(line string) {
			out.event("content_block_delta", object{"index": 0, "delta": object{"type": "text_delta", "text": line}})
		})
		out.event("content_block_stop", object{"index": 0})
		index++
	}
	if call != nil {
		reason = "tool_use"
		out.event("content_block_start", object{"index": index, "content_block": object{"type": "tool_use", "id": newID("toolu"), "name": call.Name, "input": object{}}})
		out.event("content_block_delta", object{"index": index, "delta": object{"type": "input_json_delta", "partial_json": string(call.Input)}})
		out.event("content_block_stop", object{"index": index})
	}
	out.event("message_delta", object{"delta": object{"stop_reason": reason}, "usage": usage})
	out.event("message_stop", object{})
}
