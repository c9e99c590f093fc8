package wire

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// Anthropic is the Messages API.
type Anthropic struct{}

// signature stands for the proof that a service puts on its model's thinking. It is "scripted" in base64.
const signature = "c2NyaXB0ZWQ="

// Read implements Format.
func (Anthropic) Read(r *http.Request, body gjson.Result) (*Request, error) {
	if !body.Get("messages.0").IsObject() {
		return nil, errors.New("messages: at least one message is required")
	}
	request := newRequest(r, body)
	request.instruct(TextOf(body.Get("system")))
	request.Schema = firstOf(body, "output_config.format.schema", "output_format.schema")
	request.WantsJSON = request.Schema.Exists()
	// In a thread, the service holds the conversation, and each request has only what is new.
	request.Stored = body.Get("thread").IsObject()
	request.Previous = strings.TrimPrefix(body.Get("thread.previous_message_id").Str, "msg_")
	request.KeepsTools = !body.Get("tools").Exists()
	for _, tool := range body.Get("tools").Array() {
		request.Tools = append(request.Tools, Tool{Name: tool.Get("name").Str, Schema: tool.Get("input_schema")})
	}
	for _, message := range body.Get("messages").Array() {
		if message.Get("role").Str == "system" {
			request.instruct(TextOf(message.Get("content")))
		} else {
			request.add(readAnthropicMessage(message))
		}
	}
	return request, nil
}

func readAnthropicMessage(source gjson.Result) Message {
	message := Message{FromModel: source.Get("role").Str == "assistant"}
	for _, block := range source.Get("content").Array() {
		switch block.Get("type").Str {
		case "tool_use":
			message.Calls = append(message.Calls, Call{ID: block.Get("id").Str, Name: block.Get("name").Str})
		case "tool_result":
			message.Results = append(message.Results, TextOf(block.Get("content")))
		case "text", "":
			message.Texts = append(message.Texts, cmp.Or(block.Str, block.Get("text").Str))
		}
	}
	return message
}

// Respond implements Format.
func (Anthropic) Respond(out *Output, request *Request, response *Response) {
	out.Writer.Header().Set("Request-Id", "req_"+response.ID)
	usage := Object{
		"input_tokens":                response.Usage.Input - response.Usage.Cached,
		"cache_creation_input_tokens": 0,
		"cache_read_input_tokens":     response.Usage.Cached,
		"output_tokens":               response.Usage.Output,
	}
	stopReason := "end_turn"
	if len(response.Calls) > 0 {
		stopReason = "tool_use"
	}
	message := Object{
		"id":            "msg_" + response.ID,
		"type":          "message",
		"role":          "assistant",
		"model":         request.Model,
		"content":       []Object{},
		"stop_reason":   nil,
		"stop_sequence": nil,
		"usage":         usage,
	}
	if !request.Stream {
		message["content"] = anthropicContent(response)
		message["stop_reason"] = stopReason
		out.whole(response, message)
		return
	}
	out.event("message_start", Object{"message": message})
	streamAnthropicContent(out, response)
	out.event("message_delta", Object{"delta": Object{"stop_reason": stopReason, "stop_sequence": nil}, "usage": usage})
	out.event("message_stop", Object{})
}

func anthropicContent(response *Response) []Object {
	var blocks []Object
	if response.Thinking != "" {
		blocks = append(blocks, Object{"type": "thinking", "thinking": response.Thinking, "signature": signature})
	}
	if response.hasText() {
		blocks = append(blocks, Object{"type": "text", "text": response.Text})
	}
	for _, call := range response.Calls {
		blocks = append(blocks, toolUse(call, call.Input))
	}
	return blocks
}

func toolUse(call Call, input any) Object {
	return Object{"type": "tool_use", "id": "toolu_" + call.ID, "name": call.Name, "input": input}
}

func streamAnthropicContent(out *Output, response *Response) {
	index := 0
	start := func(block Object) { out.event("content_block_start", Object{"index": index, "content_block": block}) }
	extend := func(delta Object) { out.event("content_block_delta", Object{"index": index, "delta": delta}) }
	stop := func() {
		out.event("content_block_stop", Object{"index": index})
		index++
	}
	if response.Thinking != "" {
		start(Object{"type": "thinking", "thinking": "", "signature": ""})
		for piece := range out.pieces(response.Thinking) {
			extend(Object{"type": "thinking_delta", "thinking": piece})
		}
		extend(Object{"type": "signature_delta", "signature": signature})
		stop()
	}
	if response.hasText() {
		start(Object{"type": "text", "text": ""})
		for piece := range out.pieces(response.Text) {
			extend(Object{"type": "text_delta", "text": piece})
		}
	}
	out.afterText()
	if response.hasText() {
		stop()
	}
	for _, call := range response.Calls {
		start(toolUse(call, Object{}))
		for piece := range split(string(call.Input), out.Pace.Chunk) {
			extend(Object{"type": "input_json_delta", "partial_json": piece})
		}
		stop()
	}
}

// statusOverloaded is Anthropic's own status.
const statusOverloaded = 529

var anthropicErrors = map[int]string{
	http.StatusUnauthorized:          "authentication_error",
	http.StatusPaymentRequired:       "billing_error",
	http.StatusForbidden:             "permission_error",
	http.StatusNotFound:              "not_found_error",
	http.StatusRequestEntityTooLarge: "request_too_large",
	http.StatusTooManyRequests:       "rate_limit_error",
	http.StatusGatewayTimeout:        "timeout_error",
	statusOverloaded:                 "overloaded_error",
}

// Fail implements Format.
func (Anthropic) Fail(w http.ResponseWriter, status int, message string) {
	kind := cmp.Or(anthropicErrors[status], byClass(status, "invalid_request_error", "api_error"))
	id := newID("req")
	w.Header().Set("Request-Id", id)
	WriteJSON(w, status, Object{"type": "error", "error": Object{"type": kind, "message": message}, "request_id": id})
}

// byClass chooses between a name for the statuses 4xx and one for 5xx.
func byClass(status int, clientError, serverError string) string {
	if status < http.StatusInternalServerError {
		return clientError
	}
	return serverError
}

// TokenCount implements Format.
func (Anthropic) TokenCount(tokens int) Object { return Object{"input_tokens": tokens} }

// Model implements Format.
func (Anthropic) Model(name string) Object {
	const created = "1970-01-01T00:00:00Z"
	return Object{"type": "model", "id": name, "display_name": name, "created_at": created, "lifecycle": "active"}
}

// Models implements Format.
func (a Anthropic) Models(names []string) Object {
	last := names[len(names)-1]
	return Object{"data": describeAll(a, names), "has_more": false, "first_id": names[0], "last_id": last}
}
