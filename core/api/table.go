// Package api is the method table. Every front end calls the core through it, with JSON in and out.
package api

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Version is the version of the core, which the bindings check when they load it.
const Version = "0.1.0"

// Method is one entry of the table.
type Method struct {
	Name    string
	Summary string
	// Params and Result are the struct types of the request and the reply.
	Params, Result reflect.Type

	// ordered makes calls on one session run one at a time, in the order in which they were made.
	ordered bool
	handle  func(call *call, params any) (any, error)
}

// hasty is implemented by the parameters of calls that can often end without blocking. Running
// those on the caller's thread saves two thread switches, which cost more than the work does.
type hasty interface {
	// atOnce runs the call if it can. Otherwise it has no effect, and returns nil for both.
	atOnce(c *call) (result any, err error)
}

// IsMethod reports whether the table has a method.
func IsMethod(name string) bool {
	_, ok := methods[name]
	return ok
}

// Methods returns the table, by name.
func Methods() []Method {
	return slices.SortedFunc(maps.Values(methods), func(a, b Method) int { return strings.Compare(a.Name, b.Name) })
}

var methods = index(
	method("info", "Describe the library.", info),
	method("spawn", "Start a program in a new terminal and wait until it has settled.", spawn),
	ordered(method("send", "Send one input and wait until the program has reacted.", send)),
	method("read", "Return the screen as it is now.", read),
	method("wait", "Wait until a condition holds.", wait),
	ordered(method("exec", "Run a line in a shell or REPL and return its output.", execute)),
	method("look", "Return the screen with its elements, or only what has changed.", look),
	method("watch", "Wait for the next update, and return what a viewer needs to draw it.", watch),
	method("detect", "Find the menus, buttons and fields on the screen.", detect),
	ordered(method("choose", "Move a menu's selection to an item and confirm it.", choose)),
	ordered(method("pipeline", "Run a list of steps.", pipeline)),
	method("locate", "Find the matches of a locator.", locate),
	method("expect", "Retry an assertion until it holds.", expect),
	method("snapshot", "Retry until the screen matches a snapshot file, or write that file.", matchSnapshot),
	method("screenshot", "Draw the screen as text, ANSI, SVG or PNG.", screenshot),
	method("record", "Start, mark or stop an asciicast recording.", record),
	method("replay", "Return the screen at a moment of a recording.", replay),
	method("open_group", "Open a group for the sessions of one test.", openGroup),
	method("report", "Describe a group's last screens and write its trace.", report),
	ordered(method("resize", "Change the size of the terminal.", resize)),
	method("agent_launch", "Start a coding agent or a REPL in a workspace, and wait until it is ready.", launchAgent),
	method("agent_ask", "Submit a prompt, and wait until its turn ends or needs an answer.", onAgent(ask)),
	method("agent_wait", "Wait until the agent is idle or needs an answer.", onAgent(waitIdle)),
	method("agent_answer", "Approve, deny or answer the agent's dialog, and wait as agent_ask does.", onAgent(answer)),
	method("agent_interrupt", "Stop the turn that is running.", onAgent(interrupt)),
	method("agent_events", "Return the agent's hook events.", onAgent(events)),
	method("agent_script", "Add rules to the agent's scripted model.", onAgent(addScript)),
	method("agent_requests", "Return what the agent has sent to its scripted model.", onAgent(requests)),
	method("agent_auth", "Check an agent's login, and log in if asked to.", checkAuth),
	method("agent_redirect", "Finish a login with the redirect that the caller's browser has got.", finishLogin),
	method("thread_state", "Return the conversation, at once or after its next change.", onAgent(threadState)),
	method("thread_send", "Apply a batch of commands to the conversation.", onAgent(sendCommands)),
	ordered(method("agent_input", "Type an agentInput message into the session that it is for.", agentInput)),
	method("focus", "Make a session the one that agentInput goes to by default.", focus),
	method("harness_step", "Take a thread client's loop through one event.", stepHarness),
	method("stream_open", "Start one request of a thread client.", openStream),
	method("stream_next", "Wait for a request's next state, or its end.", nextState),
	method("stream_close", "End a request.", closeStream),
	method("find", "Describe the session that has a name or an id.", findSession),
	method("list", "List the open sessions.", list),
	method("close", "End the program and all of its descendants, and forget the session.", closeSession),
	method("close_all", "Close the sessions of a group, or all that this client has spawned.", closeAll),
)

func method[P, R any](name, summary string, handle func(*call, *P) (R, error)) Method {
	return Method{
		Name: name, Summary: summary,
		Params: reflect.TypeFor[P](), Result: reflect.TypeFor[R](),
		handle: func(c *call, params any) (any, error) { return handle(c, params.(*P)) },
	}
}

func ordered(m Method) Method {
	m.ordered = true
	return m
}

func index(entries ...Method) map[string]Method {
	table := map[string]Method{}
	for _, entry := range entries {
		table[entry.Name] = entry
	}
	return table
}

// call is one request in progress.
type call struct {
	ctx    context.Context
	client *Client
	// entry is the session that the request names, if its parameters have a Target.
	*entry
	// letNextIn lets the session's next ordered call start before this one has returned.
	letNextIn func()
	// group is the session's, or nil. A handler that sets label appears in its trace.
	group *group
	label string
}

func newCall(ctx context.Context, client *Client, entry *entry, place *place) *call {
	c := &call{ctx: ctx, client: client, entry: entry, letNextIn: place.end}
	if entry != nil {
		c.group = entry.inGroup
	}
	return c
}

// Target is the part of a request that names its session.
type Target struct {
	Session *int64 `json:"session"`
}

func (t *Target) target() *Target { return t }

type targeted interface{ target() *Target }

// routed is implemented by parameters that find their session themselves, or else none.
type routed interface{ route(*Registry) *entry }

// Request is a call as a front end received it.
type Request struct {
	Method string
	// Params is a JSON object. Nothing means {}.
	Params []byte
	// Session, if set, is the session that the call is for, as if it stood in Params.
	Session *int64
}

// Call runs a request to its end.
func (c *Client) Call(ctx context.Context, request Request) Reply {
	early, rest := c.Start(request)
	if early != nil {
		return *early
	}
	return rest(ctx)
}

// Start checks a request and takes its place in the session's order, without blocking. It returns
// either the reply or the rest of the call, which must then be run once, from any goroutine.
func (c *Client) Start(request Request) (early *Reply, rest func(context.Context) Reply) {
	var place *place
	defer func() {
		if early != nil {
			place.end()
		}
	}()
	defer fault.Recover(func(err *fault.Error) { early = new(Failure(err)) })
	method, params, entry, err := c.resolve(request)
	if err != nil {
		return new(Failure(err)), nil
	}
	if method.ordered && entry != nil {
		place = entry.inputs.join()
	}
	if quick, ok := params.(hasty); ok && place.isReady() {
		attempt := newCall(context.Background(), c, entry, place)
		if result, err := attempt.traced(func() (any, error) { return quick.atOnce(attempt) }); result != nil || err != nil {
			return new(replyOf(result, err)), nil
		}
	}
	return nil, func(ctx context.Context) (reply Reply) {
		defer fault.Recover(func(err *fault.Error) { reply = Failure(err) })
		defer place.end()
		if err := place.await(ctx); err != nil {
			return Failure(err)
		}
		running := newCall(ctx, c, entry, place)
		return replyOf(running.traced(func() (any, error) { return method.handle(running, params) }))
	}
}

func (c *Client) resolve(request Request) (method Method, params any, entry *entry, err error) {
	if method, err = fault.LookUp(methods, "method", request.Method); err != nil {
		return method, nil, nil, err
	}
	params = reflect.New(method.Params).Interface()
	if err := Decode(request.Params, params); err != nil {
		return method, nil, nil, err
	}
	if message, ok := params.(routed); ok {
		return method, params, message.route(c.registry), nil
	}
	named, ok := params.(targeted)
	if !ok {
		return method, params, nil, nil
	}
	id := named.target().Session
	switch {
	case id != nil && request.Session != nil && *id != *request.Session:
		return method, nil, nil, fault.New(fault.Validation, "the call is for session %d, but its parameters name session %d", *request.Session, *id)
	case id == nil && request.Session == nil:
		return method, nil, nil, fault.New(fault.Validation, `%s needs the field "session"`, method.Name)
	case id == nil:
		id = request.Session
	}
	entry, err = c.registry.find(*id)
	return method, params, entry, err
}

// timeout returns the call's own timeout, or else the session's.
func (c *call) timeout(own *Millis) time.Duration { return own.or(c.defaultTimeout) }
