package wire

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Responses is OpenAI's Responses API.
type Responses struct{ openAI }

const responsePrefix = "resp_"

// Read implements Format.
func (Responses) Read(r *http.Request, body gjson.Result) (*Request, error) {
	input := body.Get("input")
	if input.Type != gjson.String && !input.IsArray() {
		return nil, errors.New("'input' must be a string or a list of items")
	}
	request := newRequest(r, body)
	request.instruct(body.Get("instructions").Str)
	request.WantsJSON = isJSONFormat(body.Get("text.format"))
	request.Schema = body.Get("text.format.schema")
	request.Previous = strings.TrimPrefix(body.Get("previous_response_id").Str, responsePrefix)
	request.Stored = body.Get("store").Type != gjson.False
	request.Tools = readResponsesTools(body.Get("tools"), "")
	for _, item := range input.Array() {
		readItem(request, item)
	}
	return request, nil
}

func readResponsesTools(list gjson.Result, namespace string) []Tool {
	var tools []Tool
	for _, source := range list.Array() {
		kind := source.Get("type").Str
		if kind == "namespace" {
			tools = append(tools, readResponsesTools(source.Get("tools"), source.Get("name").Str)...)
			continue
		}
		tool := readOpenAITool(kind, source)
		tool.Namespace = namespace
		tools = append(tools, tool)
	}
	return tools
}

func readItem(request *Request, item gjson.Result) {
	// An item can bring further tools, as the result of a search for them does.
	request.Tools = append(request.Tools, readResponsesTools(item.Get("tools"), "")...)
	kind := item.Get("type").Str
	role := item.Get("role").Str
	callID := item.Get("call_id").Str
	switch {
	case item.Type == gjson.String:
		request.add(Message{Texts: []string{item.Str}})
	case strings.HasSuffix(kind, "_output"):
		request.add(Message{Results: []string{TextOf(item.Get("output"))}})
	case strings.HasSuffix(kind, "_call"):
		request.add(Message{FromModel: true, Calls: []Call{{ID: callID, Name: item.Get("name").Str}}})
	case isInstruction(role):
		request.instruct(TextOf(item.Get("content")))
	case role != "":
		request.add(Message{FromModel: role == "assistant", Texts: textsOf(item.Get("content"))})
	}
}

// Respond implements Format.
func (Responses) Respond(out *Output, request *Request, response *Response) {
	out.Writer.Header().Set("X-Request-Id", "req_"+response.ID)
	started := startedResponse(request, response)
	items := outputItems(response)
	completed := with(started, Object{"status": "completed", "output": items, "usage": responsesUsage(response.Usage)})
	if !request.Stream {
		out.whole(response, completed)
		return
	}
	stream := responsesStream{out: out}
	stream.event("created", Object{"response": started})
	stream.event("in_progress", Object{"response": started})
	if response.Thinking != "" {
		stream.reasoning(items[stream.index], response.Thinking)
	}
	if response.hasText() {
		stream.message(items[stream.index], response.Text)
	} else {
		out.afterText()
	}
	for _, call := range response.Calls {
		stream.call(items[stream.index], call)
	}
	stream.event("completed", Object{"response": completed})
}

// startedResponse is a response with no output yet. It repeats the request's settings, as the service does.
func startedResponse(request *Request, response *Response) Object {
	setting := func(name, otherwise string) json.RawMessage {
		return json.RawMessage(cmp.Or(request.Body.Get(name).Raw, otherwise))
	}
	return Object{
		"id":                   responsePrefix + response.ID,
		"object":               "response",
		"created_at":           time.Now().Unix(),
		"status":               "in_progress",
		"model":                request.Model,
		"output":               []Object{},
		"error":                nil,
		"incomplete_details":   nil,
		"usage":                nil,
		"instructions":         setting("instructions", "null"),
		"metadata":             setting("metadata", "{}"),
		"parallel_tool_calls":  setting("parallel_tool_calls", "true"),
		"previous_response_id": setting("previous_response_id", "null"),
		"temperature":          setting("temperature", "1"),
		"text":                 setting("text", `{"format":{"type":"text"}}`),
		"tool_choice":          setting("tool_choice", `"auto"`),
		"tools":                setting("tools", "[]"),
		"top_p":                setting("top_p", "1"),
	}
}

func outputItems(response *Response) []Object {
	var items []Object
	if response.Thinking != "" {
		summary := []Object{summaryPart(response.Thinking)}
		items = append(items, Object{"type": "reasoning", "id": newID("rs"), "summary": summary})
	}
	if response.hasText() {
		items = append(items, Object{
			"type":    "message",
			"id":      newID("msg"),
			"role":    "assistant",
			"status":  "completed",
			"content": []Object{textPart(response.Text)},
		})
	}
	for _, call := range response.Calls {
		kind, inputKey := callItemKeys(call)
		item := Object{"type": kind, "id": newID("fc"), "call_id": "call_" + call.ID, "status": "completed"}
		item["name"] = call.Name
		item[inputKey] = call.arguments()
		if call.Namespace != "" {
			item["namespace"] = call.Namespace
		}
		items = append(items, item)
	}
	return items
}

func callItemKeys(call Call) (kind, inputKey string) {
	if call.Freeform {
		return "custom_tool_call", "input"
	}
	return "function_call", "arguments"
}

func summaryPart(text string) Object { return Object{"type": "summary_text", "text": text} }

func textPart(text string) Object {
	return Object{"type": "output_text", "text": text, "annotations": []Object{}, "logprobs": []Object{}}
}

func responsesUsage(usage Usage) Object {
	return Object{
		"input_tokens":          usage.Input,
		"input_tokens_details":  Object{"cached_tokens": usage.Cached, "cache_write_tokens": 0},
		"output_tokens":         usage.Output,
		"output_tokens_details": Object{"reasoning_tokens": 0},
		"total_tokens":          usage.Input + usage.Output,
	}
}

// Models implements Format.
func (r Responses) Models(names []string) Object { return openAIModels(r, names) }

// with returns a copy of an object with some fields changed.
func with(original, changes Object) Object {
	changed := maps.Clone(original)
	maps.Copy(changed, changes)
	return changed
}

// responsesStream numbers the events and the items of one response.
type responsesStream struct {
	out      *Output
	sequence int
	// index is that of the item being sent.
	index int
}

func (s *responsesStream) event(kind string, fields Object) {
	s.out.event("response."+kind, with(fields, Object{"sequence_number": s.sequence}))
	s.sequence++
}

// open announces an item, with the changes that make it empty, and returns the fields that all its events have.
func (s *responsesStream) open(item, emptied Object) Object {
	s.event("output_item.added", Object{"output_index": s.index, "item": with(item, emptied)})
	return Object{"output_index": s.index, "item_id": item["id"]}
}

func (s *responsesStream) close(item Object) {
	s.event("output_item.done", Object{"output_index": s.index, "item": item})
	s.index++
}

func (s *responsesStream) reasoning(item Object, text string) {
	place := s.open(item, Object{"summary": []Object{}})
	place["summary_index"] = 0
	s.event("reasoning_summary_part.added", with(place, Object{"part": summaryPart("")}))
	for piece := range s.out.pieces(text) {
		s.event("reasoning_summary_text.delta", with(place, Object{"delta": piece}))
	}
	s.event("reasoning_summary_text.done", with(place, Object{"text": text}))
	s.event("reasoning_summary_part.done", with(place, Object{"part": summaryPart(text)}))
	s.close(item)
}

func (s *responsesStream) message(item Object, text string) {
	place := s.open(item, Object{"status": "in_progress", "content": []Object{}})
	place["content_index"] = 0
	s.event("content_part.added", with(place, Object{"part": textPart("")}))
	for piece := range s.out.pieces(text) {
		s.event("output_text.delta", with(place, Object{"delta": piece, "logprobs": []Object{}}))
	}
	s.out.afterText()
	s.event("output_text.done", with(place, Object{"text": text, "logprobs": []Object{}}))
	s.event("content_part.done", with(place, Object{"part": textPart(text)}))
	s.close(item)
}

func (s *responsesStream) call(item Object, call Call) {
	kind, inputKey := callItemKeys(call)
	place := s.open(item, Object{"status": "in_progress", inputKey: ""})
	for piece := range split(call.arguments(), s.out.Pace.Chunk) {
		s.event(kind+"_"+inputKey+".delta", with(place, Object{"delta": piece}))
	}
	s.event(kind+"_"+inputKey+".done", with(place, Object{"name": call.Name, inputKey: call.arguments()}))
	s.close(item)
}
