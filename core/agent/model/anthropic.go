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
	history := anthropicHistory{request: Request{
		Tools:    stringsOf(body.Get("tools.#.name")),
		Subagent: header.Get("X-Claude-Code-Agent-Id") != "",
	}}
	for _, message := range body.Get("messages").Array() {
		history.readMessage(message)
	}
	request := history.request
	request.fixedReply = anthropicFixedReply(request, body.Get("output_config.format"))
	return request
}

// anthropicHistory reads a request's messages, oldest first.
type anthropicHistory struct {
	request Request
	// loading says that the latest call loads instructions, which follow its result as texts of the user's.
	loading bool
}

func (h *anthropicHistory) readMessage(message gjson.Result) {
	switch message.Get("role").Str {
	case "assistant":
		h.request.step++
		called := stringsOf(message.Get("content.#.name"))
		h.loading = slices.Contains(called, "Skill") || slices.Contains(called, "ToolSearch")
	case "user":
		for _, block := range message.Get("content").Array() {
			h.readUserBlock(block)
		}
	}
}

func (h *anthropicHistory) readUserBlock(block gjson.Result) {
	text := cmp.Or(block.Str, block.Get("text").Str)
	isInjected := h.loading || hasAnyPrefix(text, "<system-reminder>")
	isTyped := text != "" && !isInjected
	switch {
	case block.Get("type").Str == "tool_result":
		h.request.ToolResults = append(h.request.ToolResults, TextOf(block.Get("content")))
	case hasAnyPrefix(text, "[Request interrupted"):
		h.loading = false
	case isTyped, strings.Contains(text, "\nStop hook feedback:\n"):
		h.request.startPrompt(pasted.ReplaceAllString(text, "$1"))
	}
}

// anthropicFixedReply returns the answer to a request of Claude Code's own, or "".
func anthropicFixedReply(request Request, format gjson.Result) string {
	// A hook of the type "prompt" has no tools either, but it asks for a format and is for the script to answer.
	isBare := len(request.Tools) == 0 && !request.Subagent && !format.Exists()
	switch {
	case format.Get("schema.properties.title").Exists():
		return titleReply
	case isBare, hasAnyPrefix(request.Prompt, "CRITICAL: Respond with TEXT ONLY"):
		return summaryReply
	case hasAnyPrefix(request.Prompt, "<task-notification>", "<bash-stdout>"):
		return closingReply
	default:
		return ""
	}
}

func (anthropic) call(reply Reply, _ gjson.Result) *Tool {
	switch {
	case reply.Command != "":
		return tool("Bash", object{"command": reply.Command})
	case reply.Subagent != "":
		task := object{"description": "Scripted task", "prompt": reply.Subagent, "subagent_type": "general-purpose"}
		return tool("Agent", task)
	case reply.Todos != nil:
		todos := []object{}
		for _, todo := range reply.Todos {
			todos = append(todos, object{"content": todo.Content, "activeForm": todo.Content, "status": todo.Status})
		}
		return tool("TodoWrite", object{"todos": todos})
	default:
		return reply.Tool
	}
}

func (anthropic) interpose(gjson.Result) *Tool { return nil }

func (anthropic) respond(out *stream, call *Tool) {
	usage := object{"input_tokens": 1, "output_tokens": 1}
	out.event("message_start", object{"message": object{
		"id":      newID("msg"),
		"type":    "message",
		"role":    "assistant",
		"model":   "scripted",
		"content": []any{},
		"usage":   usage,
	}})
	index := 0
	if out.reply.Text != "" || call == nil {
		out.event("content_block_start", object{"index": index, "content_block": object{"type": "text", "text": ""}})
		out.sendLines(func(line string) {
			delta := object{"type": "text_delta", "text": line}
			out.event("content_block_delta", object{"index": index, "delta": delta})
		})
		out.event("content_block_stop", object{"index": index})
		index++
	}
	stopReason := "end_turn"
	if call != nil {
		stopReason = "tool_use"
		block := object{"type": "tool_use", "id": newID("toolu"), "name": call.Name, "input": object{}}
		delta := object{"type": "input_json_delta", "partial_json": string(call.Input)}
		out.event("content_block_start", object{"index": index, "content_block": block})
		out.event("content_block_delta", object{"index": index, "delta": delta})
		out.event("content_block_stop", object{"index": index})
	}
	out.event("message_delta", object{"delta": object{"stop_reason": stopReason}, "usage": usage})
	out.event("message_stop", object{})
}
