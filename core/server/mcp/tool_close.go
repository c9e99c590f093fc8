package mcp

import (
	"cmp"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/api"
)

var closeTool = tool{
	name:  "tui_close",
	title: "Close Session",
	hints: destructive,
	description: "End a session's program and all that it started, " +
		"and return its exit status and its screen from just before. " +
		"Close every session that you are done with, also after its program has exited.",
	help: []argumentHelp{sessionHelp, compactHelp, {
		"signal": agentcore.CloseSignal + " by default. SIGKILL follows after a second",
	}},
	enums: []argumentValues{{
		"signal": {"SIGTERM", "SIGKILL", "SIGHUP", "SIGINT", "SIGQUIT", "SIGABRT", "SIGUSR1", "SIGUSR2"},
	}},
}

type closeArgs struct {
	sessionArgs
	Signal string `json:"signal,omitempty"`
	compactArgs
}

type closeResult struct {
	exitStatus
	FinalScreen screenState `json:"finalScreen"`
	layout
}

func (r request) close(args *closeArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	// A session that cannot be read must still be closed, so this error is looked at afterwards.
	last, readErr := r.read(t, readArgs{briefArgs: briefArgs{compactArgs: args.compactArgs}})
	var closed api.CloseResult
	closeErr := r.call(t, "close", object{"signal": cmp.Or(args.Signal, agentcore.CloseSignal)}, &closed)
	if err := cmp.Or(closeErr, readErr); err != nil {
		return nil, explain("Failed to close session "+t.id+": ", err)
	}
	r.pool.remove(t)
	return closeResult{
		exitStatus:  exitStatus{ExitCode: closed.Exit.Code, Signal: closed.Exit.Signal},
		FinalScreen: last.Screen,
		layout:      last.layout,
	}, nil
}
