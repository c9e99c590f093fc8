package model

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// protocol is one service's wire format.
type protocol interface {
	// read finds the prompt in a request, and how far its turn has come.
	read(header http.Header, body gjson.Result) Request
	// call returns the tool call of a reply, or nil.
	call(reply Reply, body gjson.Result) *Tool
	// interpose returns a call that has to come before the script goes on, or nil.
	interpose(body gjson.Result) *Tool
	// respond sends the stream's text and then the call, which may be nil.
	respond(out *stream, call *Tool)
}

type object = map[string]any

func tool(name string, input object) *Tool {
	encoded, _ := json.Marshal(input) // It holds only texts and lists of them.
	return &Tool{Name: name, Input: encoded}
}

// stream writes one reply as server-sent events. Errors are ignored, because the agent may hang up at any time.
type stream struct {
	writer  http.ResponseWriter
	request *http.Request
	reply   Reply
}

func (s *stream) event(kind string, fields object) {
	fields["type"] = kind
	encoded, _ := json.Marshal(fields) // A tool's input was checked when it was decoded.
	fmt.Fprintf(s.writer, "event: %s\ndata: %s\n\n", kind, encoded)
	_ = http.NewResponseController(s.writer).Flush()
}

// sendLines sends the text at the reply's pace. Once the agent has hung up, it no longer pauses.
func (s *stream) sendLines(send func(line string)) {
	hungUp := s.request.Context().Done()
	for line := range strings.Lines(s.reply.Text) {
		select {
		case <-hungUp:
		case <-time.After(s.reply.Delay):
		}
		send(line)
	}
	if s.reply.Hold {
		<-hungUp
	}
}

// statusOverloaded is Anthropic's own status.
const statusOverloaded = 529

var errorTypes = map[int]string{
	http.StatusBadRequest:      "invalid_request_error",
	http.StatusUnauthorized:    "authentication_error",
	http.StatusForbidden:       "permission_error",
	http.StatusTooManyRequests: "rate_limit_error",
	statusOverloaded:           "overloaded_error",
}

// writeError writes a body that both services' clients read.
func writeError(w http.ResponseWriter, failure Error) {
	kind, known := errorTypes[failure.Status]
	if !known {
		kind = "api_error"
	}
	writeJSON(w, failure.Status, object{"type": "error", "error": object{"type": kind, "message": failure.Message}})
}

func writeJSON(w http.ResponseWriter, status int, value object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // The agent may have gone.
}

func newID(prefix string) string { return prefix + "_" + rand.Text() }

func hasAnyPrefix(text string, prefixes ...string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// TextOf reads content as both services write it, in requests and so in transcripts too: a string, or a list of
// blocks with a text each.
func TextOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	return strings.Join(stringsOf(content.Get("#.text")), "\n")
}

func stringsOf(list gjson.Result) []string {
	texts := []string{}
	for _, each := range list.Array() {
		texts = append(texts, each.String())
	}
	return texts
}
