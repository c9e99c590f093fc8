package api

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/redact"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/testrun"
)

// call is one request in progress, as its handler sees it.
type call struct {
	ctx    context.Context
	client *Client
	// Entry is the session that the request names, or nil. Its fields are the call's: c.Session, c.Shell and c.Agent.
	*registry.Entry
	// request has the parameters as they were written. It is nil unless the method keeps them.
	request []byte
	// ticket is the call's place in the session's input queue. It is nil unless the method is ordered.
	ticket *registry.Ticket
	// group is the test that the call belongs to, or nil.
	group *registry.Group
	// label describes the call in its group's trace. A handler that only reads sets none, and is left out.
	label string
	// source is the line of the test that has made the call, or "".
	source string
	// started and before are the time and the frame at which the work began, for the trace.
	started time.Time
	before  *screen.Frame
	// evidence is what a handler tells the trace about the screen that it has judged.
	evidence testrun.Evidence
}

// Caller is the part of a request that says where it comes from.
type Caller struct {
	// Source is the line of the test that makes the call, as PATH:LINE, for the trace. The bindings fill it in.
	Source string `json:"source" listed:"false"`
}

// fromCaller is implemented by the parameters that embed Caller.
type fromCaller interface{ source() string }

func (c *Caller) source() string { return c.Source }

func newCall(client *Client, target *registry.Entry, ticket *registry.Ticket, params any) *call {
	c := &call{ctx: context.Background(), client: client, Entry: target, ticket: ticket}
	if target != nil {
		c.group = target.InGroup
	}
	if caller, ok := params.(fromCaller); ok {
		c.source = caller.source()
	}
	return c
}

// run waits for the call's turn, and then runs its handler.
func (c *call) run(ctx context.Context, method Method, params any) (reply Reply) {
	c.ctx = ctx
	defer fault.Recover(func(err *fault.Error) { reply = Failure(err) })
	defer c.ticket.Release()
	if err := c.ticket.AwaitTurn(c.ctx); err != nil {
		return Failure(err)
	}
	return replyOf(c.traced(func() (any, error) { return method.handle(c, params) }))
}

// traced runs a handler, hides the session's secrets in its error, and adds it to the group's trace.
func (c *call) traced(handle func() (any, error)) (any, error) {
	if c.started.IsZero() {
		c.started = time.Now()
		c.before = c.viewForTrace().Frame
	}
	result, err := handle()
	if err != nil && c.Entry != nil {
		err = redact.Error(err, c.Session.Secrets())
	}
	// tryNow returns neither a result nor an error if it would block. The call is then traced after its handler.
	hasRun := result != nil || err != nil
	if c.group == nil || c.label == "" || !hasRun {
		return result, err
	}
	finished := testrun.Call{
		Label:    c.label,
		Source:   c.source,
		Started:  c.started,
		Before:   c.before,
		After:    c.viewForTrace(),
		Evidence: c.evidence,
		Result:   result,
		Err:      err,
	}
	if c.Entry != nil {
		finished.Member = c.Member
	}
	c.group.Trace(finished)
	return result, err
}

func (c *call) viewForTrace() session.View {
	if c.group == nil || c.Entry == nil {
		return session.View{}
	}
	view, _ := c.Session.View(0) // A session that has failed leaves a view without a frame.
	return view
}

// conceal hides a text that the call is about to type. Call typed when the text has been sent.
func (c *call) conceal(text string) (typed func()) {
	c.Session.Conceal(text)
	if c.group != nil {
		c.group.Conceal(text)
	}
	return c.Session.SkipEcho()
}

// Timeout is the part of a request that bounds its wait.
type Timeout struct {
	// TimeoutMs is how long the call may wait.
	TimeoutMs *Millis `json:"timeout_ms" otherwise:"the session's"`
}

// timeout returns the call's own timeout, or else the session's.
func (c *call) timeout(own *Millis) time.Duration { return own.Or(c.DefaultTimeout) }

// delivery says how long the program may take to read the call's input, and how the call then settles.
func (c *call) delivery(timeout *Millis, settle SettleParams) session.Delivery {
	return session.Delivery{Timeout: c.timeout(timeout), Settle: settle.options()}
}
