package wire

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// Gemini is Google's Gemini API. Its requests may spell a key in camel case or in snake case.
type Gemini struct{}

// Read implements Format. The path's value "model" is such as gemini-2.5-flash:generateContent.
func (Gemini) Read(r *http.Request, body gjson.Result) (*Request, error) {
	request := newRequest(r, body)
	model, method, _ := strings.Cut(r.PathValue("model"), ":")
	request.Model = model
	request.Stream = method == "streamGenerateContent"
	request.plainStream = r.URL.Query().Get("alt") != "sse"
	body = firstOf(body, "generateContentRequest", "@this")
	if len(body.Get("contents").Array()) == 0 {
		return nil, errors.New("GenerateContentRequest.contents: contents is not specified")
	}
	request.instruct(TextOf(firstOf(body, "systemInstruction.parts", "system_instruction.parts")))
	config := firstOf(body, "generationConfig", "generation_config")
	request.WantsJSON = firstOf(config, "responseMimeType", "response_mime_type").Str == "application/json"
	request.Schema = firstOf(config, "responseJsonSchema", "response_json_schema", "responseSchema", "response_schema")
	for _, group := range body.Get("tools").Array() {
		for _, function := range firstOf(group, "functionDeclarations", "function_declarations").Array() {
			schema := firstOf(function, "parametersJsonSchema", "parameters_json_schema", "parameters")
			request.Tools = append(request.Tools, Tool{Name: function.Get("name").Str, Schema: schema})
		}
	}
	for _, content := range body.Get("contents").Array() {
		request.add(readGeminiContent(content))
	}
	return request, nil
}

func readGeminiContent(content gjson.Result) Message {
	message := Message{FromModel: content.Get("role").Str == "model"}
	for _, part := range content.Get("parts").Array() {
		call := firstOf(part, "functionCall", "function_call")
		result := firstOf(part, "functionResponse", "function_response")
		switch {
		case call.Exists():
			message.Calls = append(message.Calls, Call{ID: call.Get("id").Str, Name: call.Get("name").Str})
		case result.Exists():
			output := firstOf(result, "response.output", "response.result", "response.error", "response")
			message.Results = append(message.Results, output.String())
		case part.Get("text").Exists():
			message.Texts = append(message.Texts, part.Get("text").Str)
		}
	}
	return message
}

// Respond implements Format.
func (Gemini) Respond(out *Output, request *Request, response *Response) {
	var parts []Object
	if response.Thinking != "" {
		parts = append(parts, Object{"text": response.Thinking, "thought": true})
	}
	if response.hasText() {
		parts = append(parts, Object{"text": response.Text})
	}
	whole := lastGeminiChunk(request, response, parts)
	switch {
	case !request.Stream:
		out.whole(response, whole)
	case request.plainStream:
		out.whole(response, []Object{whole})
	default:
		streamGemini(out, request, response)
	}
}

func streamGemini(out *Output, request *Request, response *Response) {
	for piece := range out.pieces(response.Thinking) {
		out.data(geminiChunk(request, response, geminiCandidate(Object{"text": piece, "thought": true})))
	}
	for piece := range out.pieces(response.Text) {
		out.data(geminiChunk(request, response, geminiCandidate(Object{"text": piece})))
	}
	out.afterText()
	out.data(lastGeminiChunk(request, response, nil))
}

// lastGeminiChunk has the given parts, the calls, and the end of the response.
func lastGeminiChunk(request *Request, response *Response, parts []Object) Object {
	for _, call := range response.Calls {
		function := Object{"id": "call_" + call.ID, "name": call.Name, "args": call.Input}
		parts = append(parts, Object{"functionCall": function, "thoughtSignature": signature})
	}
	if parts == nil {
		parts = []Object{{"text": ""}}
	}
	chunk := geminiChunk(request, response, with(geminiCandidate(parts...), Object{"finishReason": "STOP"}))
	chunk["usageMetadata"] = Object{
		"promptTokenCount":        response.Usage.Input,
		"cachedContentTokenCount": response.Usage.Cached,
		"candidatesTokenCount":    response.Usage.Output,
		"totalTokenCount":         response.Usage.Input + response.Usage.Output,
	}
	return chunk
}

func geminiCandidate(parts ...Object) Object {
	return Object{"index": 0, "content": Object{"role": "model", "parts": parts}}
}

func geminiChunk(request *Request, response *Response, candidate Object) Object {
	return Object{"candidates": []Object{candidate}, "modelVersion": request.Model, "responseId": response.ID}
}

// googleStatuses are the names of google.rpc.Code.
var googleStatuses = map[int]string{
	http.StatusUnauthorized:       "UNAUTHENTICATED",
	http.StatusForbidden:          "PERMISSION_DENIED",
	http.StatusNotFound:           "NOT_FOUND",
	http.StatusConflict:           "ABORTED",
	http.StatusTooManyRequests:    "RESOURCE_EXHAUSTED",
	http.StatusNotImplemented:     "UNIMPLEMENTED",
	http.StatusServiceUnavailable: "UNAVAILABLE",
	http.StatusGatewayTimeout:     "DEADLINE_EXCEEDED",
	statusOverloaded:              "UNAVAILABLE",
}

// Fail implements Format.
func (Gemini) Fail(w http.ResponseWriter, status int, message string) {
	name := cmp.Or(googleStatuses[status], byClass(status, "INVALID_ARGUMENT", "INTERNAL"))
	WriteJSON(w, status, Object{"error": Object{"code": status, "message": message, "status": name}})
}

// TokenCount implements Format.
func (Gemini) TokenCount(tokens int) Object { return Object{"totalTokens": tokens} }

// Model implements Format.
func (Gemini) Model(name string) Object {
	methods := []string{"generateContent", "countTokens"}
	return Object{"name": "models/" + name, "displayName": name, "version": "1", "supportedGenerationMethods": methods}
}

// Models implements Format.
func (g Gemini) Models(names []string) Object { return Object{"models": describeAll(g, names)} }
