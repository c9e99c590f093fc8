package rpc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	version = "2.0"
	// maxBatch bounds the members of a batch. Without it, a message of tiny members would get a huge reply.
	maxBatch = 1 << 16
)

// These are the error codes of section 5.1 of the specification.
const (
	ParseError     = -32700
	InvalidRequest = -32600
	MethodNotFound = -32601
	InternalError  = -32603
)

// ApplicationError is the code of every error of the catalog. The error itself is in the data.
const ApplicationError = -32000

// Error is the error object of a response.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
}

// Errorf returns an error that has no data.
func Errorf(code int, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Split returns the members of a batch, or a message that is no batch as the only member. Its error is for the
// message as a whole, and gets one response whose id is null.
func Split(message []byte) (members []json.RawMessage, isBatch bool, failure *Error) {
	if !json.Valid(message) {
		return nil, false, Errorf(ParseError, "the message is not valid JSON")
	}
	parsed := gjson.ParseBytes(message)
	if !parsed.IsArray() {
		return []json.RawMessage{message}, false, nil
	}
	parsed.ForEach(func(_, member gjson.Result) bool {
		members = append(members, json.RawMessage(member.Raw))
		return len(members) <= maxBatch
	})
	if len(members) == 0 || len(members) > maxBatch {
		return nil, false, Errorf(InvalidRequest, "a batch must have from 1 to %d requests", maxBatch)
	}
	return members, true, nil
}

// IDOf returns the id for the response to a message that may be invalid. It is nil unless the message has an id
// that is a string, a number or null.
func IDOf(message json.RawMessage) json.RawMessage {
	id := gjson.GetBytes(message, "id")
	if !id.Exists() || id.IsBool() || id.Type == gjson.JSON {
		return nil
	}
	return json.RawMessage(id.Raw)
}

// Request is a request or a notification.
type Request struct {
	Method string
	// Params is an object or an array, or nil if the request has none.
	Params json.RawMessage

	// id is nil for a notification. The id null is the JSON text "null".
	id json.RawMessage
	// admitNext may be called more than once.
	admitNext func()
}

// AdmitNext lets the connection's next request start while this one goes on.
func (r *Request) AdmitNext() { r.admitNext() }

var requestMembers = []string{"jsonrpc", "id", "method", "params"}

// parseRequest checks valid JSON against section 4 of the specification. It also takes null for no parameters,
// which many clients send.
func parseRequest(message json.RawMessage) (*Request, *Error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(message, &members); err != nil || members == nil {
		return nil, Errorf(InvalidRequest, "a request must be an object")
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !slices.Contains(requestMembers, name) {
			return nil, Errorf(InvalidRequest, "a request cannot have the member %s", fault.Quote(name))
		}
	}
	method := gjson.ParseBytes(members["method"])
	request := &Request{Method: method.Str, Params: members["params"], id: members["id"]}
	if isNull(request.Params) {
		request.Params = nil
	}
	switch {
	case gjson.ParseBytes(members["jsonrpc"]).Str != version:
		return nil, Errorf(InvalidRequest, "jsonrpc must be %q", version)
	case method.Type != gjson.String:
		return nil, Errorf(InvalidRequest, "method must be a string")
	case request.id != nil && IDOf(message) == nil:
		return nil, Errorf(InvalidRequest, "id must be a string, a number or null")
	case request.Params != nil && !isStructured(request.Params):
		return nil, Errorf(InvalidRequest, "params must be an object or an array")
	}
	return request, nil
}

func isNull(value json.RawMessage) bool { return string(value) == "null" }

func isStructured(value json.RawMessage) bool { return value[0] == '{' || value[0] == '[' }

type successResponse struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  any             `json:"result"`
}

type errorResponse struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Error   *Error          `json:"error"`
}

type notification struct {
	Version string `json:"jsonrpc"`
	Method  string `json:"method"`
	Params  any    `json:"params"`
}

func encodeResult(id json.RawMessage, result any) []byte {
	return encodeResponse(id, successResponse{Version: version, ID: id, Result: result})
}

// EncodeError returns the response for an error. An id of nil is written as null.
func EncodeError(id json.RawMessage, failure *Error) []byte {
	return encodeResponse(id, errorResponse{Version: version, ID: id, Error: failure})
}

func encodeResponse(id json.RawMessage, response any) []byte {
	encoded, err := json.Marshal(response)
	if err != nil {
		return EncodeError(id, Errorf(InternalError, "the response is not JSON: %v", err))
	}
	return encoded
}

// EncodeBatch joins responses into an array.
func EncodeBatch(responses [][]byte) []byte {
	return slices.Concat([]byte("["), bytes.Join(responses, []byte(",")), []byte("]"))
}
