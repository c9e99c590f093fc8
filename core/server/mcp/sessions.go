package mcp

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// AgentCore's defaults.
const (
	defaultCols, defaultRows = 100, 30
	defaultTimeoutMs         = 10_000
	drawLimitMs              = 2000
	launchLimitMs            = 6000
)

func (s *Server) addSessionTools() {
	addTool(s, "tui_launch", "Launch TUI", openWorld, fmt.Sprintf(
		"Start a program in a new terminal, and return its sessionId and its first screen once it has drawn. No shell is involved: "+
			"put each argument in args. Without a command it runs %s. A program that fails at once is an error with its exit code and screen. "+
			"At most %d sessions can be open.", fault.Quote(strings.Join(s.Command, " ")), s.MaxSessions), request.launch)
	addTool(s, "tui_close", "Close Session", destructive,
		"End a session's program and all that it started, and return its exit status and its screen from just before. "+
			"Close every session that you are done with, also after its program has exited.", request.close)
	addTool(s, "tui_list_sessions", "List Sessions", readOnly,
		"List the open sessions, with each one's command and whether it is still alive.", request.listSessions)
}

type launchArgs struct {
	Command string            `json:"command,omitempty" jsonschema:"The program, as a path or a name on PATH"`
	Args    []string          `json:"args,omitempty"`
	Cwd     string            `json:"cwd,omitempty" jsonschema:"The working directory. Default: the server's"`
	Cols    *int              `json:"cols,omitempty" jsonschema:"Default 100"`
	Rows    *int              `json:"rows,omitempty" jsonschema:"Default 30"`
	Env     map[string]string `json:"env,omitempty" jsonschema:"Variables to add to the server's environment"`
}

type launched struct {
	SessionID  string     `json:"sessionId"`
	Pid        int        `json:"pid"`
	Dimensions dimensions `json:"dimensions"`
	// Attach is the command with which a person can watch the session.
	Attach string `json:"attach,omitzero"`
	*reading
}

func (r request) launch(args *launchArgs) (any, error) {
	if args.Command == "" {
		if args.Command = r.Command[0]; args.Args == nil {
			args.Args = r.Command[1:]
		}
	}
	var spawned api.SpawnResult
	t, attach, err := r.start("spawn", &spawned, object{
		"command": args.Command, "args": args.Args, "cwd": args.Cwd, "env": args.Env, "check": true, "draw_ms": drawLimitMs, "settle_ms": launchLimitMs,
		"cols": cmp.Or(args.Cols, new(defaultCols)), "rows": cmp.Or(args.Rows, new(defaultRows)), "timeout_ms": defaultTimeoutMs,
	}, &spawned.Session)
	if err != nil {
		return nil, launchFailure(err, args)
	}
	shown, err := r.read(t, readingArgs{})
	if err != nil {
		return nil, err
	}
	return launched{t.id, spawned.Pid, shown.Screen.Dimensions, attach, shown}, nil
}

// start calls a method that opens a session, here and with this environment, and adds the session to the pool.
func (r request) start(method string, result any, params object, handle *int64) (t *terminal, attach string, err error) {
	if params["cwd"], err = filepath.Abs(params["cwd"].(string)); err != nil {
		return nil, "", fault.File("resolve", "the working directory", err)
	}
	env := api.Variables(os.Environ())
	delete(env, "INIT_CWD") // npm's, where it has started the server: a program would take it for its own directory
	params["base_env"] = env
	if err := r.reserve(); err != nil {
		return nil, "", err
	}
	defer func() { r.admit(t) }()
	// A daemon may start the program although the call is cancelled, and its handle would be lost.
	bounded := context.WithoutCancel(r)
	if err := r.Table.Call(bounded, method, params, result); err != nil {
		return nil, "", err
	}
	if r.Launched != nil {
		attach, err = r.Launched(bounded, *handle)
	}
	if err != nil || r.Err() != nil {
		return nil, "", cmp.Or(err, r.Table.Call(bounded, "close", object{"session": *handle}, nil), say("The launch was cancelled."))
	}
	return &terminal{id: uuid.NewString(), handle: *handle, created: time.Now(), isAgent: method == "agent_launch", owner: r.client}, attach, nil
}

func launchFailure(err error, args *launchArgs) error {
	failure := fault.From(err)
	if failure.Code != fault.LaunchFailed {
		return explain("Launch failed: ", err)
	}
	var exit struct{ Code *int }
	code := "none"
	if convert(failure.Context["exit"], &exit) == nil && exit.Code != nil {
		code = fmt.Sprint(*exit.Code)
	}
	cause, screen, _ := strings.Cut(failure.Message, "\n\n")
	cwd, _ := filepath.Abs(args.Cwd) // start has resolved it
	return say("Launch failed: %s\nCommand: %s\nCWD: %s\nExit code: %s\n\n%s",
		cause, strings.Join(append([]string{args.Command}, args.Args...), " "), cwd, code, cmp.Or(screen, failure.Suggestion))
}

type sessionArgs struct {
	SessionID string `json:"sessionId" jsonschema:"From tui_launch"`
}

type closeArgs struct {
	sessionArgs
	Signal string `json:"signal,omitempty" jsonschema:"SIGTERM (default), SIGHUP, SIGINT, SIGKILL or any other. SIGKILL follows after a second"`
}

type exitStatus struct {
	ExitCode *int    `json:"exitCode"`
	Signal   *string `json:"signal"`
}

func (r request) close(args *closeArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	last, readErr := r.read(t, readingArgs{}) // a session that cannot be read must still close
	var closed api.CloseResult
	if err := cmp.Or(r.call(t, "close", object{"signal": cmp.Or(args.Signal, "SIGTERM")}, &closed), readErr); err != nil {
		return nil, explain("Failed to close session "+t.id+": ", err)
	}
	r.pool.remove(t)
	return struct {
		exitStatus
		FinalScreen screenState `json:"finalScreen"`
	}{exitStatus{closed.Exit.Code, closed.Exit.Signal}, last.Screen}, nil
}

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
	slices.SortFunc(open, func(a, b listed) int { return a.created.Compare(b.created) })
	sessions := []sessionInfo{}
	for _, each := range open {
		sessions = append(sessions, sessionInfo{
			each.id, each.Pid, commandLine(each.SessionInfo), each.Cwd, dimensions{each.Cols, each.Rows},
			bufferType(each.Alternate), each.Exit == nil, timestamp(each.created),
		})
	}
	return object{"sessions": sessions}, err
}

func timestamp(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000Z") }
