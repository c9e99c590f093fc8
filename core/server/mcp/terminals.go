package mcp

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// This file opens, calls, lists and closes terminals, and keeps the pool in step with the table.

// sessionArgs are part of the arguments of every tool that works on a terminal.
type sessionArgs struct {
	SessionID string `json:"sessionId"`
}

var sessionHelp = argumentHelp{"sessionId": "From tui_launch"}

// opening is a call of the table that starts a program.
type opening struct {
	method string
	params object
	// cwd is relative to the server's working directory.
	cwd     string
	isAgent bool
	compactArgs
}

// open starts a program and adds its terminal to the pool. It returns the terminal and the program's pid.
func (r request) open(o opening) (*terminal, int, error) {
	// The table may be in a daemon, which has another directory and environment.
	cwd, err := filepath.Abs(o.cwd)
	if err != nil {
		return nil, 0, fault.File("resolve", "the working directory", err)
	}
	env := local.Variables(os.Environ())
	delete(env, agentcore.DroppedVariable)
	o.params["cwd"] = cwd
	o.params["base_env"] = env

	if err := r.reserve(); err != nil {
		return nil, 0, err
	}
	t, pid, err := r.start(o)
	if err != nil {
		r.pool.release()
		return nil, 0, err
	}
	isOwnersFirst := r.pool.add(t)
	if isOwnersFirst {
		go r.closeWhenGone(t.owner)
	}
	return t, pid, nil
}

// start leaves no program running if it fails.
func (r request) start(o opening) (*terminal, int, error) {
	// A daemon may start the program although the call is cancelled, and its handle would then be lost.
	ctx := context.WithoutCancel(r.ctx)
	var started struct {
		Session int64 `json:"session"`
		Pid     int   `json:"pid"`
	}
	err := r.Table.Call(ctx, o.method, o.params, &started)
	if err != nil {
		return nil, 0, err
	}
	t := &terminal{
		id:      uuid.NewString(),
		handle:  started.Session,
		created: time.Now(),
		isAgent: o.isAgent,
		compact: o.compactOr(r.Compact),
		owner:   r.client,
	}
	if r.Launched != nil {
		t.attach, err = r.Launched(ctx, t.handle)
	}
	if err == nil && r.ctx.Err() == nil {
		return t, started.Pid, nil
	}
	closeErr := r.Table.Call(ctx, "close", object{"session": t.handle}, nil)
	return nil, 0, cmp.Or[error](err, closeErr, toolError("The launch was cancelled."))
}

// reserve takes a place in the pool, or else says how to make room.
func (r request) reserve() error {
	if r.pool.reserve() {
		return nil
	}
	// Listing frees the places of the sessions that a person has closed in the daemon.
	open, err := r.list()
	if err != nil {
		return err
	}
	if r.pool.reserve() {
		return nil
	}
	return toolErrorf("Maximum number of concurrent sessions (%d) reached. %s", r.pool.limit, howToMakeRoom(open))
}

func howToMakeRoom(open []listedTerminal) string {
	if len(open) == 0 {
		return "Try again when the launches in progress have returned."
	}
	for _, t := range open {
		if t.info.Exit != nil {
			return fmt.Sprintf("Call tui_close on %s (%s), whose program has ended.", t.id, t.commandLine())
		}
	}
	return fmt.Sprintf("Call tui_close on one that you no longer need. The least recently used is %s (%s).",
		open[0].id, open[0].commandLine())
}

// call runs a method of the table on a terminal. One that a person has closed in the daemon leaves the pool.
func (r request) call(t *terminal, method string, params object, result any) error {
	params["session"] = t.handle
	err := r.Table.Call(r.ctx, method, params, result)
	if fault.Is(err, fault.SessionNotFound) {
		r.pool.remove(t)
		return sessionNotFound(t.id)
	}
	return err
}

// listedTerminal is a terminal with what the table says about it.
type listedTerminal struct {
	*terminal
	info api.SessionInfo
}

func (t listedTerminal) commandLine() string { return commandLine(t.info.Command, t.info.Args) }

func commandLine(command string, args []string) string {
	return strings.Join(append([]string{command}, args...), " ")
}

// list describes the pool's terminals, the least recently used first. Those that a person has closed in the
// daemon leave the pool.
func (r request) list() ([]listedTerminal, error) {
	// The pool is read first, so that a terminal that is launched meanwhile is not taken for a closed one.
	terminals := r.pool.all()
	var table api.ListResult
	if err := r.Table.Call(r.ctx, "list", object{}, &table); err != nil {
		return nil, err
	}
	infoByHandle := map[int64]api.SessionInfo{}
	for _, info := range table.Sessions {
		infoByHandle[info.Session] = info
	}
	var open []listedTerminal
	for _, t := range terminals {
		if info, ok := infoByHandle[t.handle]; ok {
			open = append(open, listedTerminal{terminal: t, info: info})
		} else {
			r.pool.remove(t)
		}
	}
	return open, nil
}

// closeWhenGone waits until a client has gone, and then ends the programs that it has launched.
func (s *Server) closeWhenGone(client *sdk.ServerSession) {
	_ = client.Wait() // The error only says how the client has left.
	s.pool.forgetClient(client)
	s.closeTerminals(func(t *terminal) bool { return t.owner == client })
}

func (s *Server) closeTerminals(isChosen func(*terminal) bool) {
	var closing sync.WaitGroup
	for _, t := range s.pool.all() {
		if !isChosen(t) {
			continue
		}
		closing.Go(func() {
			// There is no client to tell of a failure.
			_ = s.Table.Call(context.Background(), "close", object{"session": t.handle}, nil)
			s.pool.remove(t)
		})
	}
	closing.Wait()
}
