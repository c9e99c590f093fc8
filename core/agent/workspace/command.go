package workspace

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// The size of a helper's terminal.
const (
	helperCols       = 200
	helperRows       = 50
	helperScrollback = 1000
)

// Command is a program to run. Env and Changes are spawn's base_env and env.
type Command struct {
	Name    string
	Args    []string
	Dir     string
	Env     map[string]string
	Changes map[string]*string
}

// Helper is a command that runs in a terminal that belongs to no test, so that nothing of it reaches a trace.
// As with any session, its descendants end with it.
type Helper struct{ *session.Session }

// Start runs the command as a helper.
func (c Command) Start() (Helper, error) {
	terminal := xterm.New(term.Options{
		Cols:       helperCols,
		Rows:       helperRows,
		Scrollback: helperScrollback,
		Theme:      screen.Themes["dark"],
	})
	env := session.Environment(c.Env, terminal.TERM(), c.Changes)
	started, err := session.Start(proc.Command{Name: c.Name, Args: c.Args, Dir: c.Dir, Env: env}, terminal, nil, nil)
	return Helper{started}, err
}

// Run runs the command as a helper, until it ends or its time runs out.
func (c Command) Run(ctx context.Context, timeout time.Duration) (Result, error) {
	helper, err := c.Start()
	if err != nil {
		return Result{}, err
	}
	defer helper.Stop()
	return helper.Finish(ctx, timeout)
}

// Finish waits until the helper ends or the time runs out.
func (h Helper) Finish(ctx context.Context, timeout time.Duration) (Result, error) {
	ended := session.Ended()
	ended.Scrollback = helperScrollback
	last, err := h.Until(ctx, ended, timeout)
	if err != nil {
		return Result{}, err
	}
	text := last.Between(screen.Position{Row: -len(last.History)}, screen.Position{Row: len(last.Rows)})
	return Result{Output: strings.TrimSpace(text), Exit: last.Exit}, nil
}

// Stop kills the helper. A failure to do so is not reported, because it would hide the helper's own result.
func (h Helper) Stop() { _, _ = h.Close(proc.Kill, 0) }

// Result is what a helper has printed, and how it ended.
type Result struct {
	Output string
	// Exit is nil if the helper's time ran out.
	Exit *screen.Exit
}

// Succeeded reports whether the helper ended in time with the code 0.
func (r Result) Succeeded() bool { return r.Exit != nil && !r.Exit.Failed() }

// Ending says how the helper ended, in words that follow its name.
func (r Result) Ending() string {
	if r.Exit == nil {
		return "did not end in time"
	}
	return r.Exit.String()
}
