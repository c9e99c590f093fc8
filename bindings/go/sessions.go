package tuiharness

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/tuiharness/tuiharness/core/local"
)

// CreateOpts describe a program. What is left at zero takes its default.
type CreateOpts struct {
	// Command is the program, as a path or as a name that is looked up in PATH.
	Command string
	// Args are the program's arguments.
	Args []string
	// Name can be used in place of the session's id.
	Name string
	// Rows is the height of the terminal, 24 by default.
	Rows int
	// Cols is the width of the terminal, 80 by default.
	Cols int
	// Env is added to this process's environment.
	Env map[string]string
	// Dir is the program's working directory. By default it is this process's.
	Dir string
	// RecordPath is an asciicast file to record to.
	RecordPath string
	// Graphemes gives an emoji sequence, such as a flag, two cells in all.
	Graphemes bool
	// Theme has the terminal's colours: "dark", which is the default, or "light".
	Theme string
	// Debounce is the longest delay with which the program may react to an input. Every input waits for that.
	Debounce time.Duration
}

// Create starts a program and returns once it has settled.
func (c *Client) Create(ctx context.Context, command string, args ...string) (Session, error) {
	return c.CreateWithOpts(ctx, CreateOpts{Command: command, Args: args})
}

// CreateWithOpts is Create with options.
func (c *Client) CreateWithOpts(ctx context.Context, opts CreateOpts) (Session, error) {
	params := Params{
		"command":  opts.Command,
		"args":     opts.Args,
		"name":     opts.Name,
		"env":      opts.Env,
		"base_env": local.Variables(os.Environ()),
		"cwd":      local.Absolute(cmp.Or(opts.Dir, ".")),
		"record":   local.Absolute(opts.RecordPath),
	}
	if opts.Rows != 0 {
		params["rows"] = opts.Rows
	}
	if opts.Cols != 0 {
		params["cols"] = opts.Cols
	}
	if opts.Debounce != 0 {
		params["debounce_ms"] = opts.Debounce.Seconds() * 1000
	}
	if opts.Theme != "" {
		params["theme"] = opts.Theme
	}
	if opts.Graphemes {
		params["graphemes"] = true
	}
	session := Session{Name: opts.Name, Command: opts.Command, Args: opts.Args}
	err := c.Call(ctx, "spawn", params, &session)
	session.ID = idOf(session.Handle)
	return session, err
}

// idOf writes a handle as the eight digits that awn's clients and the CLI use.
func idOf(handle int64) string { return fmt.Sprintf("%08d", handle) }

// List returns the open sessions, oldest first.
func (c *Client) List(ctx context.Context) ([]Session, error) {
	var listed struct{ Sessions []Session }
	err := c.Call(ctx, "list", nil, &listed)
	for index, session := range listed.Sessions {
		listed.Sessions[index].ID = idOf(session.Handle)
	}
	return listed.Sessions, err
}

// Handle returns the number by which the method table knows the session with an id or a name. It asks the daemon
// only about a name.
func (c *Client) Handle(ctx context.Context, id string) (int64, error) {
	if handle, err := strconv.ParseInt(id, 10, 64); err == nil {
		return handle, nil
	}
	var found Session
	err := c.Call(ctx, "find", Params{"name": id}, &found)
	return found.Handle, err
}

// Resize changes the size of the terminal.
func (c *Client) Resize(ctx context.Context, id string, rows, cols int) error {
	return c.CallOn(ctx, id, "resize", nil, Params{"rows": rows, "cols": cols})
}

// Record starts an asciicast recording from the current screen.
func (c *Client) Record(ctx context.Context, id, path string) error {
	return c.CallOn(ctx, id, "record", nil, Params{"path": local.Absolute(path)})
}

// Restart ends a session's program and starts it again under the same id. It returns the new process id. An Option
// may set "signal" and "grace_ms".
func (c *Client) Restart(ctx context.Context, id string, options ...Option) (pid int, err error) {
	var started struct {
		Pid int `json:"pid"`
	}
	err = c.callWithOptions(ctx, id, "restart", &started, Params{}, options)
	return started.Pid, err
}

// Close ends the program and its descendants, and forgets the session.
func (c *Client) Close(ctx context.Context, id string) (Exit, error) {
	var closed struct{ Exit Exit }
	err := c.CallOn(ctx, id, "close", &closed)
	return closed.Exit, err
}
