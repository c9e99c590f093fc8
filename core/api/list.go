package api

import (
	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/screen"
)

func init() {
	register("list", "List the open sessions.", list)
	register("find", "Describe the session that has a name or an id.", findSession)
}

// SessionInfo describes an open session.
type SessionInfo struct {
	// Session is the session's handle.
	Session int64 `json:"session"`
	// Name is the name that the session was given, or is empty.
	Name string `json:"name"`
	// Agent is the profile of a session that holds a conversation.
	Agent string `json:"agent,omitzero"`
	// Pid is the program's process id.
	Pid int `json:"pid"`
	// Command is the program, as it was given.
	Command string `json:"command"`
	// Args are the program's arguments.
	Args []string `json:"args"`
	// Cwd is the directory in which the program was started.
	Cwd string `json:"cwd"`
	// Emulator is the terminal that the program runs in.
	Emulator string `json:"emulator" enum:"xterm,vt10x"`
	// Cols is the width of the terminal now.
	Cols int `json:"cols"`
	// Rows is the height of the terminal now.
	Rows int `json:"rows"`
	// Alternate says that the alternate screen is shown.
	Alternate bool `json:"alternate"`
	// Exit is how the program ended, or null while it runs.
	Exit *screen.Exit `json:"exit"`
	// Stopped is true while the program is suspended, as by Ctrl+Z. It is present only then.
	Stopped bool `json:"stopped,omitzero"`
}

// ListResult is the result of list.
type ListResult struct {
	// Sessions are the open sessions, oldest first.
	Sessions []SessionInfo `json:"sessions"`
}

func list(c *call, _ *struct{}) (*ListResult, error) {
	result := &ListResult{Sessions: []SessionInfo{}}
	for _, e := range c.client.handles.All() {
		result.Sessions = append(result.Sessions, describe(e))
	}
	return result, nil
}

// FindParams are the parameters of find.
type FindParams struct {
	// Name is a session's name, or its handle in decimal, with or without leading zeros.
	Name string `json:"name"`
}

func findSession(c *call, p *FindParams) (*SessionInfo, error) {
	found, err := c.client.handles.FindByName(p.Name)
	if err != nil {
		return nil, err
	}
	return new(describe(found)), nil
}

func describe(e *registry.Entry) SessionInfo {
	info := SessionInfo{
		Session:  e.ID,
		Name:     e.Name,
		Pid:      e.Session.Pid(),
		Command:  e.Command[0],
		Args:     e.Command[1:],
		Cwd:      e.Cwd,
		Emulator: e.Emulator,
	}
	if e.Agent != nil {
		info.Agent = e.Agent.Profile().Name
	}
	// A session that has failed has no view. It is still listed, so that it can be closed.
	if view, err := e.Session.View(0); err == nil {
		info.Cols = view.Cols
		info.Rows = len(view.Rows)
		info.Alternate = view.Alternate
		info.Exit = view.Exit
		info.Stopped = view.Stopped
	}
	return info
}
