package wire

import (
	"cmp"
	"net/http"

	"github.com/tidwall/gjson"
)

// openAI has what OpenAI's two formats share.
type openAI struct{}

var openAIErrorCodes = map[int]any{
	http.StatusUnauthorized:    "invalid_api_key",
	http.StatusTooManyRequests: "rate_limit_exceeded",
}

// Fail implements Format.
func (openAI) Fail(w http.ResponseWriter, status int, message string) {
	kind := byClass(status, "invalid_request_error", "server_error")
	if status == http.StatusTooManyRequests {
		kind = "rate_limit_error"
	}
	w.Header().Set("X-Request-Id", newID("req"))
	failure := Object{"message": message, "type": kind, "param": nil, "code": openAIErrorCodes[status]}
	WriteJSON(w, status, Object{"error": failure})
}

// TokenCount implements Format.
func (openAI) TokenCount(tokens int) Object {
	return Object{"object": "response.input_tokens", "input_tokens": tokens}
}

// Model implements Format.
func (openAI) Model(name string) Object {
	return Object{"id": name, "object": "model", "created": 0, "owned_by": "tuiharness"}
}

func openAIModels(format Format, names []string) Object {
	return Object{"object": "list", "data": describeAll(format, names)}
}

// readOpenAITool reads a tool. One that is built into the service has only a type.
func readOpenAITool(kind string, tool gjson.Result) Tool {
	return Tool{Name: cmp.Or(tool.Get("name").Str, kind), Schema: tool.Get("parameters"), Freeform: kind == "custom"}
}

func isInstruction(role string) bool { return role == "system" || role == "developer" }

func isJSONFormat(format gjson.Result) bool {
	kind := format.Get("type").Str
	return kind == "json_schema" || kind == "json_object"
}

// arguments is a call's input as OpenAI sends it, in a string.
func (c Call) arguments() string {
	if c.Freeform {
		return gjson.ParseBytes(c.Input).String()
	}
	return string(c.Input)
}
