package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

const (
	threadsPath       = "/v1/threads/"
	keepaliveInterval = 15 * time.Second
	// maxThreadRequestBytes has room for the state, which clients post although it is ignored.
	maxThreadRequestBytes = api.MaxRequestBytes + thread.MaxFrameBytes
)

var statusByCode = map[fault.Code]int{
	fault.Validation: http.StatusBadRequest, fault.SessionNotFound: http.StatusNotFound, fault.LimitExceeded: http.StatusRequestEntityTooLarge,
}

// serveThread applies a client's commands, and streams the state until the agent is idle, asks something or has gone.
func (d *Daemon) serveThread(w http.ResponseWriter, request *http.Request) {
	protocol, err := fault.LookUp(thread.Protocols, "protocol", request.URL.Path[len(threadsPath):])
	if err != nil {
		Refuse(w, http.StatusNotFound, err)
		return
	}
	if request.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		Refuse(w, http.StatusMethodNotAllowed, fault.New(fault.Validation, "a thread takes POST"))
		return
	}
	session, applied, err := d.applyCommands(w, request)
	if err != nil {
		status, known := statusByCode[fault.From(err).Code]
		if !known {
			status = http.StatusInternalServerError
		}
		Refuse(w, status, err)
		return
	}
	for name, value := range protocol.Headers {
		w.Header().Set(name, value)
	}
	send := func(frame []byte) bool {
		control := http.NewResponseController(w)
		_ = control.SetWriteDeadline(time.Now().Add(writeLimit)) // every connection of ours has deadlines
		_, err := w.Write(frame)
		return err == nil && control.Flush() == nil
	}
	if err := d.streamStates(request.Context(), session, applied, &thread.Encoder{Protocol: protocol}, send); err != nil {
		send(protocol.Failure(fault.From(err).Headline()))
	}
	send([]byte(protocol.End))
}

// applyCommands ignores every other field of the request, so that none can name a program to run.
func (d *Daemon) applyCommands(w http.ResponseWriter, request *http.Request) (session int64, _ *api.Applied, _ error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, request.Body, maxThreadRequestBytes))
	if err != nil {
		return 0, nil, fault.New(fault.LimitExceeded, "cannot read the request: %v", err)
	}
	var posted struct {
		Commands []json.RawMessage `json:"commands"`
		ThreadID string            `json:"threadId"`
	}
	if err := json.Unmarshal(body, &posted); err != nil || posted.ThreadID == "" {
		return 0, nil, fault.New(fault.Validation, "the request must be a JSON object with a threadId and a list of commands")
	}
	listed, err := invoke[*api.ListResult](d.running, d, "list", object{})
	if err != nil {
		return 0, nil, err
	}
	for _, info := range listed.Sessions {
		if info.Agent != "" && (info.Name == posted.ThreadID || ID(info.Session) == posted.ThreadID) {
			applied, err := invoke[*api.Applied](d.running, d, "thread_send", object{"session": info.Session, "commands": posted.Commands})
			return info.Session, applied, err
		}
	}
	return 0, nil, fault.New(fault.SessionNotFound, "there is no thread %s", fault.Quote(posted.ThreadID)).Suggest("Start it with tuiharness thread open.")
}

func (d *Daemon) streamStates(ctx context.Context, session int64, applied *api.Applied, encoder *thread.Encoder, send func([]byte) bool) error {
	now, refused, crowded := applied.ThreadState, applied.Refused, len(d.threadRequests) > d.MaxConnections
	for lastSent := time.Now(); ; {
		began := time.Now()
		frame, err := encoder.State(now.State)
		if err != nil {
			return err
		}
		for _, failure := range refused {
			frame = append(frame, encoder.Failure(failure.Headline())...)
		}
		if refused = nil; len(frame) == 0 && time.Since(lastSent) >= keepaliveInterval {
			frame = []byte(encoder.Keepalive)
		}
		if len(frame) > 0 {
			if lastSent = time.Now(); !send(frame) {
				return nil
			}
		}
		if now.State.Status.Phase != thread.Running || !pause(ctx, max(frameInterval, time.Since(began))) {
			return nil
		}
		if crowded {
			return fault.New(fault.LimitExceeded, "the commands were taken, but %d clients follow threads already", d.MaxConnections)
		}
		waiting, cancel := context.WithDeadline(ctx, lastSent.Add(keepaliveInterval))
		next, err := invoke[api.ThreadState](waiting, d, "thread_state", object{"session": session, "after": now.Revision})
		if cancel(); err == nil {
			now = next
		} else if fault.From(err).Code != fault.Cancelled {
			return err
		}
	}
}
