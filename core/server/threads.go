package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server/rpc"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/core/thread/client"
)

const (
	threadsPath       = "/v1/threads/"
	keepaliveInterval = 15 * time.Second
	// maxThreadRequestBytes has room for the state, which clients post although it is ignored.
	maxThreadRequestBytes = api.MaxRequestBytes + thread.MaxFrameBytes
)

// serveThread applies a client's commands, and streams the state until the agent is idle, asks something or has gone.
func (d *Daemon) serveThread(w http.ResponseWriter, request *http.Request) {
	protocol, err := fault.LookUp(thread.Protocols, "protocol", strings.TrimPrefix(request.URL.Path, threadsPath))
	if err != nil {
		Refuse(w, http.StatusNotFound, err)
		return
	}
	if request.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		Refuse(w, http.StatusMethodNotAllowed, fault.New(fault.Validation, "a thread takes POST"))
		return
	}
	session, applied, err := d.applyCommands(http.MaxBytesReader(w, request.Body, maxThreadRequestBytes))
	if err != nil {
		Refuse(w, threadErrorStatus(err), err)
		return
	}
	response := &threadResponse{
		daemon:   d,
		session:  session,
		writer:   w,
		encoder:  &thread.Encoder{Protocol: protocol},
		crowded:  len(d.threadRequests) > d.MaxConnections,
		lastSent: time.Now(),
	}
	response.serve(request.Context(), applied)
}

func threadErrorStatus(err error) int {
	switch fault.From(err).Code {
	case fault.Validation:
		return http.StatusBadRequest
	case fault.SessionNotFound:
		return http.StatusNotFound
	case fault.LimitExceeded:
		return http.StatusRequestEntityTooLarge
	default:
		return http.StatusInternalServerError
	}
}

// threadRequest has the only fields of a request that are read, so that no other can name a program to run.
type threadRequest struct {
	Commands []json.RawMessage `json:"commands"`
	ThreadID string            `json:"threadId"`
}

// applyCommands returns the session of the thread that a request names, and what its commands have done.
func (d *Daemon) applyCommands(body io.Reader) (int64, *api.Applied, error) {
	encoded, err := io.ReadAll(body)
	if err != nil {
		return 0, nil, fault.New(fault.LimitExceeded, "cannot read the request: %v", err)
	}
	var posted threadRequest
	if err := json.Unmarshal(encoded, &posted); err != nil || posted.ThreadID == "" {
		const problem = "the request must be a JSON object with a threadId and a list of commands"
		return 0, nil, fault.New(fault.Validation, problem)
	}
	session, found := d.findThread(posted.ThreadID)
	if !found {
		return 0, nil, fault.New(fault.SessionNotFound, "there is no thread %s", fault.Quote(posted.ThreadID)).
			Suggest("Start it with tuiharness thread open. assistant-ui's runtime names it in body: {threadId}.")
	}
	params := object{"session": session, "commands": posted.Commands}
	applied, err := invoke[*api.Applied](d.running, d, "thread_send", params)
	return session, applied, err
}

// findThread takes a name or an id of eight digits. A shorter number is not a thread, so that an app which counts
// its own threads from 1 cannot type into a session by accident.
func (d *Daemon) findThread(id string) (session int64, found bool) {
	info, err := invoke[*api.SessionInfo](d.running, d, "find", object{"name": id})
	if err != nil || info.Agent == "" {
		return 0, false
	}
	return info.Session, id == info.Name || id == ID(info.Session)
}

// threadResponse streams the states of a thread to one client.
type threadResponse struct {
	daemon  *Daemon
	session int64
	writer  http.ResponseWriter
	encoder *thread.Encoder
	// crowded is true if so many clients follow threads already that this one gets only the first state.
	crowded  bool
	lastSent time.Time
	// lastCost is how long the latest state took to encode and send.
	lastCost time.Duration
}

func (r *threadResponse) serve(ctx context.Context, applied *api.Applied) {
	for name, value := range r.encoder.Headers {
		r.writer.Header().Set(name, value)
	}
	err := r.sendStates(ctx, applied)
	if err != nil && ctx.Err() == nil {
		r.send(r.encoder.Failure(fault.From(err).Headline()))
	}
	r.send([]byte(r.encoder.End))
}

func (r *threadResponse) sendStates(ctx context.Context, applied *api.Applied) error {
	next := func(latest client.Update) (client.Update, error) { return r.awaitUpdate(ctx, latest) }
	refused := applied.Refused
	for state, err := range client.Follow(client.Update(applied.ThreadState), next) {
		if err != nil {
			return err
		}
		began := time.Now()
		frames, err := r.framesFor(state, refused)
		if err != nil {
			return err
		}
		refused = nil // They are reported once, after the first state.
		if len(frames) > 0 && !r.send(frames) {
			return nil
		}
		r.lastCost = time.Since(began)
	}
	return nil
}

// framesFor returns what there is to send, which is a keepalive if nothing has changed for long.
func (r *threadResponse) framesFor(state thread.State, refused []*fault.Error) ([]byte, error) {
	frames, err := r.encoder.State(state)
	if err != nil {
		return nil, err
	}
	for _, failure := range refused {
		frames = append(frames, r.encoder.Failure(failure.Headline())...)
	}
	if len(frames) == 0 && time.Since(r.lastSent) >= keepaliveInterval {
		return []byte(r.encoder.Keepalive), nil
	}
	return frames, nil
}

// awaitUpdate returns the update after latest, or latest again when a keepalive is due.
func (r *threadResponse) awaitUpdate(ctx context.Context, latest client.Update) (client.Update, error) {
	// Pausing for as long as the last state took keeps a large thread from using a whole processor.
	if !pause(ctx, max(frameInterval, r.lastCost)) {
		return latest, ctx.Err()
	}
	if r.crowded {
		const problem = "the commands were taken, but %d clients follow threads already"
		return latest, fault.New(fault.LimitExceeded, problem, r.daemon.MaxConnections)
	}
	untilKeepalive, cancel := context.WithDeadline(ctx, r.lastSent.Add(keepaliveInterval))
	defer cancel()
	params := object{"session": r.session, "after": latest.Revision}
	update, err := invoke[api.ThreadState](untilKeepalive, r.daemon, "thread_state", params)
	if fault.Is(err, fault.Cancelled) {
		return latest, nil
	}
	return client.Update(update), err
}

// send reports whether the client has taken the frames.
func (r *threadResponse) send(frames []byte) bool {
	r.lastSent = time.Now()
	control := http.NewResponseController(r.writer)
	_ = control.SetWriteDeadline(r.lastSent.Add(rpc.WriteLimit)) // The daemon's connections all support deadlines.
	if _, err := r.writer.Write(frames); err != nil {
		return false
	}
	return control.Flush() == nil
}
