package model

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// maxKeptBytes bounds the bodies that are kept for a test to look at, and likewise the conversations that are kept
// for a later request to refer to. The oldest go first.
const maxKeptBytes = 32 << 20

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
	// Unscripted says why the script had no reply to it. It is empty if there was one.
	Unscripted string `json:"unscripted,omitzero"`
}

// newEntry copies the texts, so that they do not hold on to a body that has been dropped.
func newEntry(request *wire.Request, prompt string, results []string) *Request {
	return &Request{
		Prompt:      strings.Clone(prompt),
		ToolResults: cloneTexts(results),
		Tools:       toolNames(request),
		Subagent:    isSubagent(request),
		Body:        json.RawMessage(request.Body.Raw),
	}
}

// requestLog lists requests, oldest first.
type requestLog struct {
	requests []*Request
	bytes    int
}

// add appends a request. The newest keeps its body, however large that is.
func (l *requestLog) add(request *Request) {
	l.bytes += len(request.Body)
	for _, older := range l.requests {
		if l.bytes <= maxKeptBytes {
			break
		}
		l.bytes -= len(older.Body)
		older.Body = nil
	}
	l.requests = append(l.requests, request)
}

// responseStore keeps conversations for the requests that name an earlier response in place of repeating its
// history.
type responseStore struct {
	responses []storedResponse
	bytes     int
}

type storedResponse struct {
	id      string
	history []wire.Message
	tools   []wire.Tool
	bytes   int
}

func (s *responseStore) add(request *wire.Request, response *wire.Response) {
	said := wire.Message{FromModel: true, Texts: []string{response.Text}, Calls: response.Calls}
	history := append(slices.Clip(request.History), said)
	stored := storedResponse{response.ID, history, request.Tools, len(request.Body.Raw)}
	s.responses = append(s.responses, stored)
	s.bytes += stored.bytes
	for s.bytes > maxKeptBytes && len(s.responses) > 1 {
		s.bytes -= s.responses[0].bytes
		s.responses = slices.Delete(s.responses, 0, 1)
	}
}

// restore puts the conversation that a request refers to, if any, before its own history.
func (s *responseStore) restore(request *wire.Request) error {
	if request.Previous == "" {
		return nil
	}
	index := slices.IndexFunc(s.responses, func(stored storedResponse) bool { return stored.id == request.Previous })
	if index < 0 {
		return errors.New("the scripted model does not have the previous response that the request names")
	}
	request.History = slices.Concat(s.responses[index].history, request.History)
	if request.KeepsTools {
		request.Tools = s.responses[index].tools
	}
	return nil
}
