package model

import (
	"crypto/rand"
	"io"
	"log"
	"math"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Server is one scripted model.
type Server struct {
	// URL has a random path, so that other users of the machine cannot reach the script.
	URL string
	web *http.Server

	mu         sync.Mutex
	player     *player
	log        requestLog
	responses  responseStore
	unscripted *fault.Error
}

// Start listens on a free port.
func Start(rules []Rule) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fault.New(fault.LaunchFailed, "cannot start the scripted model: %v", err)
	}
	prefix := "/" + rand.Text()
	s := &Server{URL: "http://" + listener.Addr().String() + prefix, player: newPlayer()}
	s.player.add(rules)
	s.web = &http.Server{
		Handler:           http.StripPrefix(prefix, s.routes()),
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	go func() { _ = s.web.Serve(listener) }() // It ends with the error of being closed.
	return s, nil
}

// Close ends every stream.
func (s *Server) Close() { s.web.Close() }

// Add extends the script.
func (s *Server) Add(rules []Rule) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.player.add(rules)
}

// Requests returns what the agent has sent, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := []Request{}
	for _, request := range s.log.requests {
		requests = append(requests, *request)
	}
	return requests
}

// TakeUnscripted returns the first request since the last call that the script could not answer, as an error, or nil.
func (s *Server) TakeUnscripted() *fault.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure := s.unscripted
	s.unscripted = nil
	return failure
}

func (s *Server) generate(e exchange) {
	chosen := s.choose(e.request)
	if chosen.entry != nil {
		defer s.noteAnswered(chosen.entry)
	}
	reply := chosen.reply
	e.out.Pace = reply.Pace
	if reply.Thinking == "" && reply.Text == "" {
		e.out.Pause() // There is no piece of text to pause before.
	}
	if reply.Error != nil {
		fail(e, *reply.Error)
		return
	}
	response := &wire.Response{ID: rand.Text(), Thinking: reply.Thinking, Text: reply.Text, Calls: chosen.calls}
	response.Usage = reply.Usage.of(e.request, response)
	if e.request.Stored {
		s.store(e.request, response)
	}
	e.format.Respond(e.out, e.request, response)
}

func (s *Server) choose(request *wire.Request) answer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.responses.restore(request); err != nil {
		return answer{reply: refusal(err.Error())}
	}
	chosen := s.player.answer(request)
	if chosen.failure != nil {
		chosen.entry.Unscripted = strings.TrimSuffix(chosen.failure.Message+". "+chosen.failure.Suggestion, ". ")
		chosen.reply = refusal(chosen.entry.Unscripted)
		if s.unscripted == nil {
			s.unscripted = chosen.failure
		}
	}
	if chosen.entry != nil {
		s.log.add(chosen.entry)
	}
	return chosen
}

// refusal has a status after which no client tries again.
func refusal(message string) Reply {
	return Reply{Error: &Error{Status: http.StatusBadRequest, Message: message}}
}

func fail(e exchange, failure Error) {
	if pause := failure.RetryAfter; pause != nil {
		e.out.Writer.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(pause.Seconds()))))
		e.out.Writer.Header().Set("Retry-After-Ms", strconv.FormatInt(pause.Milliseconds(), 10))
	}
	e.format.Fail(e.out.Writer, failure.Status, failure.Message)
}

func (s *Server) store(request *wire.Request, response *wire.Response) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.responses.add(request, response)
}

func (s *Server) noteAnswered(request *Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	request.AnsweredAtMs = float64(time.Now().UnixMicro()) / 1000
}
