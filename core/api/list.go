package api

import (
	"strconv"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

// SessionInfo describes an open session.
type SessionInfo struct {
	Session int64  `json:"session"`
	Name    string `json:"name"`
	// Agent is the profile of a session that holds a conversation.
	Agent     string       `json:"agent,omitzero"`
	Pid       int          `json:"pid"`
	Command   string       `json:"command"`
	Args      []string     `json:"args"`
	Cwd       string       `json:"cwd"`
	Emulator  string       `json:"emulator"`
	Cols      int          `json:"cols"`
	Rows      int          `json:"rows"`
	Alternate bool         `json:"alternate"`
	Exit      *screen.Exit `json:"exit"`
}

// ListResult is the result of list.
type ListResult struct {
	Sessions []SessionInfo `json:"sessions"`
}

func list(c *call, _ *struct{}) (*ListResult, error) {
	result := &ListResult{Sessions: []SessionInfo{}}
	for _, e := range c.client.registry.all() {
		info := SessionInfo{
			Session: e.id, Name: e.name, Pid: e.session.Pid(),
			Command: e.command[0], Args: e.command[1:], Cwd: e.cwd, Emulator: e.emulator,
		}
		if e.agent != nil {
			info.Agent = e.agent.Profile().Name
		}
		if view, err := e.session.View(0); err == nil { // a failed session is listed, so that it can be closed
			info.Cols, info.Rows, info.Alternate, info.Exit = view.Cols, len(view.Rows), view.Alternate, view.Exit
		}
		result.Sessions = append(result.Sessions, info)
	}
	return result, nil
}

// FindParams are the parameters of find.
type FindParams struct {
	// Name is a session's name, or its handle in decimal, with or without leading zeros.
	Name string `json:"name"`
}

func findSession(c *call, p *FindParams) (*SessionInfo, error) {
	listed, _ := list(c, nil)
	handle, _ := strconv.ParseInt(p.Name, 10, 64)
	var names []string
	for _, info := range listed.Sessions {
		if info.Session == handle || info.Name == p.Name && p.Name != "" {
			return &info, nil
		}
		if info.Name != "" {
			names = append(names, info.Name)
		}
	}
	return nil, fault.Unknown(fault.SessionNotFound, "session", p.Name, names)
}

// InfoResult is the result of info.
type InfoResult struct {
	Version string `json:"version"`
	// Keeper is the path of the keeper, or "".
	Keeper string `json:"keeper"`
	// Warning says what does not work on this machine, or is "".
	Warning string `json:"warning"`
}

func info(*call, *struct{}) (*InfoResult, error) {
	result := &InfoResult{Version: Version, Keeper: proc.Keeper}
	if proc.Keeper == "" {
		result.Warning = "no tuiharness-keeper was found: close ends only the processes in a program's session and tree, " +
			"and nothing cleans up if this process is killed"
	}
	return result, nil
}
