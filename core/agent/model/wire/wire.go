// Package wire reads the requests of the model services and writes their responses, with one file for each format.
// It knows nothing of scripts or of any agent.
package wire

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// Format is one service's wire format.
type Format interface {
	// Read translates a request. The error says what the service would find wrong with it.
	Read(r *http.Request, body gjson.Result) (*Request, error)
	// Respond sends a response, as a stream if the request asks for one.
	Respond(out *Output, request *Request, response *Response)
	// Fail sends an HTTP error.
	Fail(w http.ResponseWriter, status int, message string)
	// TokenCount is the answer to a request that only counts its tokens.
	TokenCount(tokens int) Object
	// Model describes one model.
	Model(name string) Object
	// Models lists the models of these names.
	Models(names []string) Object
}

// Object is a JSON object.
type Object = map[string]any

// Request is what all the formats ask of a model.
type Request struct {
	Model  string
	Stream bool
	// Instructions are the system's and the developer's messages.
	Instructions string
	// History is the conversation, oldest first.
	History []Message
	Tools   []Tool
	// WantsJSON says that the text must be JSON, and Schema describes it if the request does.
	WantsJSON bool
	Schema    gjson.Result
	// Previous is the id of an earlier response, whose conversation comes before History.
	Previous string
	// KeepsTools says that the tools of that response are still on offer.
	KeepsTools bool
	// Stored says that a later request may refer to the response.
	Stored bool
	Header http.Header
	Body   gjson.Result

	// plainStream asks Gemini for a JSON list in place of server-sent events.
	plainStream bool
}

// Message is what one side says before the other's turn.
type Message struct {
	FromModel bool
	// Texts has one item for each block of text.
	Texts []string
	// Calls are the model's. Results has the text that the client returns for each.
	Calls   []Call
	Results []string
}

// Tool is one that a request offers.
type Tool struct {
	Name      string
	Namespace string
	// Schema describes the input.
	Schema gjson.Result
	// Freeform says that the input is a text, and not a JSON object.
	Freeform bool
}

// Call is a call of a tool.
type Call struct {
	ID        string
	Name      string
	Namespace string
	// Input is a JSON string for a freeform tool, and otherwise an object.
	Input    json.RawMessage
	Freeform bool
}

// Response is what the model says.
type Response struct {
	// ID is the random part of the response's id.
	ID       string
	Thinking string
	Text     string
	Calls    []Call
	Usage    Usage
}

// Usage counts tokens. Those of the cache are a part of the input.
type Usage struct {
	Input, Cached, Output int
}

// hasText says that the response needs a block of text. One with nothing else has an empty one.
func (r *Response) hasText() bool { return r.Text != "" || len(r.Calls) == 0 }

// add appends a message. Formats with an item for each of the model's calls thereby get one message for a response.
func (r *Request) add(message Message) {
	last := len(r.History) - 1
	if last >= 0 && message.FromModel && r.History[last].FromModel {
		r.History[last].Texts = append(r.History[last].Texts, message.Texts...)
		r.History[last].Calls = append(r.History[last].Calls, message.Calls...)
		return
	}
	r.History = append(r.History, message)
}

func (r *Request) instruct(text string) { r.Instructions += text + "\n" }

func newRequest(r *http.Request, body gjson.Result) *Request {
	return &Request{Model: body.Get("model").Str, Stream: body.Get("stream").Bool(), Header: r.Header, Body: body}
}

func newID(prefix string) string { return prefix + "_" + rand.Text() }

// TextOf reads content as the services write it, in requests and so in transcripts too: a string, or a list of
// blocks with a text each.
func TextOf(content gjson.Result) string { return strings.Join(textsOf(content), "\n") }

func textsOf(content gjson.Result) []string {
	if !content.IsArray() {
		return []string{content.String()}
	}
	var texts []string
	for _, text := range content.Get("#.text").Array() {
		texts = append(texts, text.String())
	}
	return texts
}

// firstOf returns the first of the paths that a value has.
func firstOf(value gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if found := value.Get(path); found.Exists() {
			return found
		}
	}
	return gjson.Result{}
}

func describeAll(format Format, names []string) []Object {
	var models []Object
	for _, name := range names {
		models = append(models, format.Model(name))
	}
	return models
}
