package awn

import (
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// ID writes a session's handle as the eight digits that awn's clients expect.
func ID(session int64) string { return fmt.Sprintf("%08d", session) }

// onSession makes a method run on the session that the request's id names. As in awn, any prefix of an id will do
// if it fits only one session. A session's name works too.
func onSession(run method) method {
	return func(c call) (any, error) {
		id := c.params.Get("id").Str
		sessions, err := c.sessionsThatFit(id)
		if err != nil {
			return nil, err
		}
		if len(sessions) != 1 {
			return nil, fault.New(fault.SessionNotFound, "the id %s fits %d sessions", fault.Quote(id), len(sessions)).
				With("session_id", id)
		}
		c.session = sessions[0]
		return run(c)
	}
}

func (c call) sessionsThatFit(id string) ([]int64, error) {
	switch {
	case id == "":
		return nil, nil
	case isDigits(id): // A name is never a number.
		return c.sessionsWithPrefix(id)
	default:
		return c.sessionsWithName(id), nil
	}
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (c call) sessionsWithPrefix(prefix string) ([]int64, error) {
	listed, err := c.host.Query(c.ctx, "list", object{})
	if err != nil {
		return nil, err
	}
	var sessions []int64
	for _, info := range listed.(*api.ListResult).Sessions {
		if strings.HasPrefix(ID(info.Session), prefix) {
			sessions = append(sessions, info.Session)
		}
	}
	return sessions, nil
}

// sessionsWithName returns one session or none. It compares the name, because find also takes a handle.
func (c call) sessionsWithName(name string) []int64 {
	found, err := c.host.Query(c.ctx, "find", object{"name": name})
	if err != nil {
		return nil
	}
	info := found.(*api.SessionInfo)
	if info.Name != name {
		return nil
	}
	return []int64{info.Session}
}
