package wire

import (
	"errors"
	"maps"
	"net/http"
	"time"

	"github.com/tidwall/gjson"
)

// Chat is OpenAI's Chat Completions API. That has no field for thinking, so it goes into reasoning_content, as it
// does on the other servers that speak this format.
type Chat struct{ openAI }

// Read implements Format.
func (Chat) Read(r *http.Request, body gjson.Result) (*Request, error) {
	if !body.Get("messages.0").IsObject() {
		return nil, errors.New("'messages' must be a list of at least one message")
	}
	request := newRequest(r, body)
	request.WantsJSON = isJSONFormat(body.Get("response_format"))
	request.Schema = body.Get("response_format.json_schema.schema")
	for _, tool := range body.Get("tools").Array() {
		request.Tools = append(request.Tools, readOpenAITool(tool.Get("type").Str, firstOf(tool, "function", "custom")))
	}
	for _, message := range body.Get("messages").Array() {
		role := message.Get("role").Str
		content := message.Get("content")
		switch {
		case isInstruction(role):
			request.instruct(TextOf(content))
		case role == "tool":
			request.add(Message{Results: []string{TextOf(content)}})
		default:
			request.add(Message{FromModel: role == "assistant", Texts: textsOf(content), Calls: readChatCalls(message)})
		}
	}
	return request, nil
}

func readChatCalls(message gjson.Result) []Call {
	var calls []Call
	for _, call := range message.Get("tool_calls.#(id)#").Array() {
		calls = append(calls, Call{ID: call.Get("id").Str, Name: firstOf(call, "function.name", "custom.name").Str})
	}
	return calls
}

// Respond implements Format.
func (Chat) Respond(out *Output, request *Request, response *Response) {
	out.Writer.Header().Set("X-Request-Id", "req_"+response.ID)
	envelope := Object{"id": "chatcmpl-" + response.ID, "created": time.Now().Unix(), "model": request.Model}
	if request.Stream {
		streamChat(out, envelope, request, response)
		return
	}
	envelope["object"] = "chat.completion"
	envelope["usage"] = chatUsage(response.Usage)
	envelope["choices"] = []Object{
		{"index": 0, "message": chatMessage(response), "logprobs": nil, "finish_reason": finishReason(response)},
	}
	out.whole(response, envelope)
}

func chatMessage(response *Response) Object {
	message := Object{"role": "assistant", "content": nil, "refusal": nil}
	if response.hasText() {
		message["content"] = response.Text
	}
	if response.Thinking != "" {
		message["reasoning_content"] = response.Thinking
	}
	var calls []Object
	for _, call := range response.Calls {
		calls = append(calls, chatCall(call, call.arguments()))
	}
	if calls != nil {
		message["tool_calls"] = calls
	}
	return message
}

func chatCall(call Call, arguments string) Object {
	kind, inputKey := chatCallKeys(call)
	return Object{"id": "call_" + call.ID, "type": kind, kind: Object{"name": call.Name, inputKey: arguments}}
}

func chatCallKeys(call Call) (kind, inputKey string) {
	if call.Freeform {
		return "custom", "input"
	}
	return "function", "arguments"
}

func streamChat(out *Output, envelope Object, request *Request, response *Response) {
	envelope["object"] = "chat.completion.chunk"
	send := func(delta Object, finishReason any) {
		envelope["choices"] = []Object{{"index": 0, "delta": delta, "logprobs": nil, "finish_reason": finishReason}}
		out.data(envelope)
	}
	first := Object{"role": "assistant", "content": nil, "refusal": nil}
	if response.hasText() {
		first["content"] = ""
	}
	send(first, nil)
	for piece := range out.pieces(response.Thinking) {
		send(Object{"reasoning_content": piece}, nil)
	}
	for piece := range out.pieces(response.Text) {
		send(Object{"content": piece}, nil)
	}
	out.afterText()
	for index, call := range response.Calls {
		start := chatCall(call, "")
		start["index"] = index
		send(Object{"tool_calls": []Object{start}}, nil)
		kind, inputKey := chatCallKeys(call)
		for piece := range split(call.arguments(), out.Pace.Chunk) {
			send(Object{"tool_calls": []Object{{"index": index, kind: Object{inputKey: piece}}}}, nil)
		}
	}
	send(Object{}, finishReason(response))
	if request.Body.Get("stream_options.include_usage").Bool() {
		maps.Copy(envelope, Object{"choices": []Object{}, "usage": chatUsage(response.Usage)})
		out.data(envelope)
	}
	out.send("data: [DONE]")
}

func finishReason(response *Response) string {
	if len(response.Calls) > 0 {
		return "tool_calls"
	}
	return "stop"
}

func chatUsage(usage Usage) Object {
	return Object{
		"prompt_tokens":         usage.Input,
		"prompt_tokens_details": Object{"cached_tokens": usage.Cached},
		"completion_tokens":     usage.Output,
		"total_tokens":          usage.Input + usage.Output,
	}
}

// Models implements Format.
func (c Chat) Models(names []string) Object { return openAIModels(c, names) }
