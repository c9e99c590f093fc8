package model

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	maxBodyBytes = 64 << 20
	// maxKeptBytes bounds the bodies that are kept for a test to look at. The oldest go first.
	maxKeptBytes = 32 << 20
)

// Request is what the agent has sent, apart from its own side requests.
type Request struct {
	// Prompt is the newest prompt, without what the agent has put around it.
	Prompt string `json:"prompt"`
	// ToolResults are those that came after the prompt.
	ToolResults []string `json:"tool_results"`
	// Tools are the names of the tools on offer.
	Tools    []string `json:"tools"`
	Subagent bool     `json:"subagent"`
	// Body is null once newer requests have taken its room.
	Body json.RawMessage `json:"body"`
	// AnsweredAtMs is when the response ended, in Unix time, or 0.
	AnsweredAtMs float64 `json:"answered_at_ms"`

	// step counts the responses since the prompt.
	step int
	// side is our own answer to a request that no test means to script.
	side string
}

// protocol is one service's wire format.
type protocol interface {
	read(header http.Header, body gjson.Result) Request
	// call returns the tool call of a reply, or nil.
	call(reply Reply, body gjson.Result) *Tool
	// interpose returns a call that has to come before the script goes on, or nil.
	interpose(body gjson.Result) *Tool
	stream(out *stream, text []string, call *Tool)
}

// Server is one scripted model.
type Server struct {
	// URL has a random path, so that other users of the machine cannot reach the script.
	URL string
	web *http.Server

	mu         sync.Mutex
	rules      []Rule
	requests   []*Request
	keptBytes  int
	unscripted *fault.Error
}

// Start listens on a free port.
func Start(rules []Rule) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fault.New(fault.LaunchFailed, "cannot start the scripted model: %v", err)
	}
	prefix, routes := "/"+rand.Text(), http.NewServeMux()
	s := &Server{URL: "http://" + listener.Addr().String() + prefix, rules: rules}
	routes.HandleFunc("POST "+prefix+"/v1/messages", s.handler(anthropic{}))
	routes.HandleFunc("POST "+prefix+"/v1/responses", s.handler(openAI{}))
	routes.HandleFunc("POST "+prefix+"/v1/messages/count_tokens", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, object{"input_tokens": 1})
	})
	s.web = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = s.web.Serve(listener) }() // it ends with the error of being closed
	return s, nil
}

// Close ends every stream.
func (s *Server) Close() { s.web.Close() }

// Add extends the script.
func (s *Server) Add(rules []Rule) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rules = append(s.rules, rules...)
}

// Requests returns what the agent has sent, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := []Request{}
	for _, request := range s.requests {
		requests = append(requests, *request)
	}
	return requests
}

// TakeUnscripted returns the first prompt without a rule since the last call, as an error, or nil.
func (s *Server) TakeUnscripted() (failure *fault.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure, s.unscripted = s.unscripted, nil
	return failure
}

func (s *Server) handler(wire protocol) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		raw, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if err != nil || !json.Valid(raw) {
			writeError(w, Error{http.StatusBadRequest, "the request is not JSON, or is too large"})
			return
		}
		body := gjson.ParseBytes(raw)
		request := wire.read(r.Header, body)
		reply := Reply{Text: request.side}
		if request.side == "" {
			request.Body = raw
			reply = s.choose(&request)
			defer s.noteAnswered(&request)
			if call := wire.interpose(body); call != nil {
				reply = Reply{Tool: call}
			}
		}
		if reply.Error != nil {
			writeError(w, *reply.Error)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		wire.stream(&stream{w, r, reply}, slices.Collect(strings.Lines(reply.Text)), wire.call(reply, body))
	}
}

func (s *Server) choose(request *Request) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests, s.keptBytes = append(s.requests, request), s.keptBytes+len(request.Body)
	for index := 0; s.keptBytes > maxKeptBytes && index < len(s.requests)-1; index++ {
		s.keptBytes, s.requests[index].Body = s.keptBytes-len(s.requests[index].Body), nil
	}
	switch rule := match(s.rules, request.Prompt); {
	case rule != nil && request.step < len(rule.Replies):
		return rule.Replies[request.step]
	case rule != nil:
		return Reply{Text: closingReply}
	}
	var known []string
	for _, rule := range s.rules[max(0, len(s.rules)-20):] {
		known = append(known, rule.Prompt.String())
	}
	if s.unscripted == nil {
		s.unscripted = fault.New(fault.Unscripted, "the script has no reply to the prompt %s", fault.Quote(request.Prompt)).
			Suggest("Add a rule for it. The script has: [%s]", strings.Join(known, ", ")).With("prompt", request.Prompt)
	}
	return Reply{Error: &Error{http.StatusBadRequest, "the test's script has no reply to this prompt"}}
}

func (s *Server) noteAnswered(request *Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	request.AnsweredAtMs = float64(time.Now().UnixMicro()) / 1000
}

var errorTypes = map[int]string{400: "invalid_request_error", 401: "authentication_error", 403: "permission_error", 429: "rate_limit_error", 529: "overloaded_error"}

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
	_ = json.NewEncoder(w).Encode(value) // the agent may have gone
}

// stream writes server-sent events. Once the agent has hung up, it no longer pauses.
type stream struct {
	w       http.ResponseWriter
	request *http.Request
	reply   Reply
}

func (s *stream) event(kind string, fields object) {
	fields["type"] = kind
	encoded, _ := json.Marshal(fields) // a tool's input was checked when it was decoded
	fmt.Fprintf(s.w, "event: %s\ndata: %s\n\n", kind, encoded)
	_ = http.NewResponseController(s.w).Flush() // the agent may have gone
}

// lines sends a text at the reply's pace.
func (s *stream) lines(text []string, send func(line string)) {
	for _, line := range text {
		select {
		case <-s.request.Context().Done():
		case <-time.After(s.reply.Delay):
		}
		send(line)
	}
	if s.reply.Hold {
		<-s.request.Context().Done()
	}
}

func newID(prefix string) string { return prefix + "_" + rand.Text() }

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(strings.TrimSpace(text), prefix) })
}

// TextOf reads content that is a string or a list of blocks.
func TextOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	return strings.Join(strs(content.Get("#.text")), "\n")
}

func strs(list gjson.Result) []string {
	texts := []string{}
	for _, each := range list.Array() {
		texts = append(texts, each.String())
	}
	return texts
}

// The answers to an agent's own requests for a title, and for a summary to compact its context with.
const (
	titleReply   = `{"title":"Scripted conversation"}`
	summaryReply = "A scripted conversation."
)
