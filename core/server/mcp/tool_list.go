package mcp

import (
	"slices"
	"time"
)

var listSessionsTool = tool{
	name:        "tui_list_sessions",
	title:       "List Sessions",
	hints:       readOnly,
	description: "List the open sessions, with each one's command and whether it is still alive.",
}

// sessionInfo is AgentCore's SessionInfo.
type sessionInfo struct {
	SessionID  string     `json:"sessionId"`
	Pid        int        `json:"pid"`
	Command    string     `json:"command"`
	Cwd        string     `json:"cwd"`
	Dimensions dimensions `json:"dimensions"`
	BufferType string     `json:"bufferType"`
	Alive      bool       `json:"alive"`
	Created    string     `json:"created"`
}

func (r request) listSessions(*struct{}) (any, error) {
	open, err := r.list()
	if err != nil {
		return nil, err
	}
	slices.SortFunc(open, func(a, b listedTerminal) int { return a.created.Compare(b.created) })
	sessions := []sessionInfo{}
	for _, t := range open {
		sessions = append(sessions, sessionInfo{
			SessionID:  t.id,
			Pid:        t.info.Pid,
			Command:    t.commandLine(),
			Cwd:        t.info.Cwd,
			Dimensions: dimensions{Cols: t.info.Cols, Rows: t.info.Rows},
			BufferType: bufferType(t.info.Alternate),
			Alive:      t.info.Exit == nil,
			Created:    timestamp(t.created),
		})
	}
	return object{"sessions": sessions}, nil
}

// timestamp writes a time as JavaScript's toISOString does.
func timestamp(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000Z") }
