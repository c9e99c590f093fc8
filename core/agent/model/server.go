package model

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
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
	// maxListedRules bounds the rules that an error lists.
	maxListedRules = 20
)

// protocols is by the path that each is served at. A service with another wire format adds its line here.
var protocols = map[string]protocol{
	"/v1/messages":  anthropic{},
	"/v1/responses": openAI{},
}

// Request is one request that the agent has sent to the scripted model. The agent's own requests, such as the one
// for a title, are left out.
type Request struct {
	// Prompt is the newest prompt, without what the agent has put around it.
	Prompt string `json:"prompt"`
	// ToolResults are the results of the tool calls that came after the prompt.
	ToolResults []string `json:"tool_results"`
	// Tools are the names of the tools on offer.
	Tools []string `json:"tools"`
	// Subagent is true if a subagent has sent the request.
	Subagent bool `json:"subagent"`
	// Body is the whole request. It is null once newer requests have taken its room.
	Body json.RawMessage `json:"body"`
	// AnsweredAtMs is when the response ended, in milliseconds since 1970. It is 0 until then.
	AnsweredAtMs float64 `json:"answered_at_ms"`

	// step counts the responses since the prompt.
	step int
	// fixedReply is our own answer to a request that no test means to script, or "".
	fixedReply string
}

// startPrompt forgets what came before a prompt.
func (r *Request) startPrompt(prompt string) {
	r.Prompt = prompt
	r.ToolResults = []string{}
	r.step = 0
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
	prefix := "/" + rand.Text()
	s := &Server{URL: "http://" + listener.Addr().String() + prefix, rules: rules}
	routes := http.NewServeMux()
	for path, wire := range protocols {
		routes.HandleFunc("POST "+prefix+path, func(w http.ResponseWriter, r *http.Request) { s.serve(wire, w, r) })
	}
	routes.HandleFunc("POST "+prefix+"/v1/messages/count_tokens", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, object{"input_tokens": 1})
	})
	s.web = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = s.web.Serve(listener) }() // It ends with the error of being closed.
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
func (s *Server) TakeUnscripted() *fault.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure := s.unscripted
	s.unscripted = nil
	return failure
}

func (s *Server) serve(wire protocol, w http.ResponseWriter, r *http.Request) {
	raw, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if err != nil || !json.Valid(raw) {
		writeError(w, Error{Status: http.StatusBadRequest, Message: "the request is not JSON, or is too large"})
		return
	}
	body := gjson.ParseBytes(raw)
	request := wire.read(r.Header, body)
	reply := Reply{Text: request.fixedReply}
	if request.fixedReply == "" {
		request.Body = raw
		s.keep(&request)
		defer s.noteAnswered(&request)
		reply = s.choose(&request)
		if call := wire.interpose(body); call != nil {
			reply = Reply{Tool: call}
		}
	}
	if reply.Error != nil {
		writeError(w, *reply.Error)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	wire.respond(&stream{writer: w, request: r, reply: reply}, wire.call(reply, body))
}

// keep adds a request to the list. The newest keeps its body, however large that is.
func (s *Server) keep(request *Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keptBytes += len(request.Body)
	for _, older := range s.requests {
		if s.keptBytes <= maxKeptBytes {
			break
		}
		s.keptBytes -= len(older.Body)
		older.Body = nil
	}
	s.requests = append(s.requests, request)
}

func (s *Server) choose(request *Request) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if rule := match(s.rules, request.Prompt); rule != nil {
		return rule.replyAt(request.step)
	}
	if s.unscripted == nil {
		s.unscripted = s.describeUnscripted(request.Prompt)
	}
	return Reply{Error: &Error{Status: http.StatusBadRequest, Message: "the test's script has no reply to this prompt"}}
}

func (s *Server) describeUnscripted(prompt string) *fault.Error {
	var known []string
	unlisted := max(0, len(s.rules)-maxListedRules)
	if unlisted > 0 {
		known = append(known, fmt.Sprintf("%d earlier rules", unlisted))
	}
	for _, rule := range s.rules[unlisted:] {
		known = append(known, rule.Prompt.String())
	}
	return fault.New(fault.Unscripted, "the script has no reply to the prompt %s", fault.Quote(prompt)).
		Suggest("Add a rule for it. The script has: [%s]", strings.Join(known, ", ")).
		With("prompt", prompt)
}

func (s *Server) noteAnswered(request *Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	request.AnsweredAtMs = float64(time.Now().UnixMicro()) / 1000
}
