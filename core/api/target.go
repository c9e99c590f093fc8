package api

import (
	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Target is the part of a request that names its session.
type Target struct {
	// Session is the handle that spawn or agent_launch returned.
	Session *int64 `json:"session"`
	Caller
}

func (t *Target) handle() *int64 { return t.Session }

// targeted is implemented by the parameters that embed Target.
type targeted interface{ handle() *int64 }

// routed is implemented by parameters that find their session themselves, or else none.
type routed interface {
	route(*registry.Registry) *registry.Entry
}

func (c *Client) findTarget(request Request, params any) (*registry.Entry, error) {
	switch params := params.(type) {
	case routed:
		return params.route(c.handles), nil
	case targeted:
		handle, err := request.chooseHandle(params.handle())
		if err != nil {
			return nil, err
		}
		return c.handles.Find(handle)
	default:
		return nil, nil
	}
}

// chooseHandle takes the session from the request or from its parameters, which must agree if both have one.
func (r Request) chooseHandle(inParams *int64) (int64, error) {
	switch {
	case inParams == nil && r.Session == nil:
		return 0, fault.New(fault.Validation, `%s needs the field "session"`, r.Method)
	case inParams == nil:
		return *r.Session, nil
	case r.Session != nil && *r.Session != *inParams:
		return 0, fault.New(fault.Validation,
			"the call is for session %d, but its parameters name session %d", *r.Session, *inParams)
	default:
		return *inParams, nil
	}
}
