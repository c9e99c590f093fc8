// Package trial starts fresh runs of one program, for the commands that try it out in many ways.
package trial

import (
	"context"
	"maps"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/proc/confine"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

const (
	// Scrollback is the number of rows of history that a run keeps.
	Scrollback = 1000
	// startLimit bounds the wait for a program to settle at first, and drawLimit that for a blank screen to change.
	startLimit = 3 * time.Second
	drawLimit  = 3 * time.Second
	// closeGrace lets a program remove its lock files, which the next run would trip over.
	closeGrace = time.Second
)

// Program is what to run, and in what terminal.
type Program struct {
	Name string
	Args []string
	Dir  string
	// BaseEnv and Env make up the environment, as in [session.Environment].
	BaseEnv    map[string]string
	Env        map[string]*string
	Cols, Rows int
	Theme      *screen.Theme
	// Confinement is nil for a program that may do what its user may.
	Confinement *confine.Policy
}

// WithVariable returns the program with one more variable set.
func (p Program) WithVariable(name, value string) Program {
	env := map[string]*string{}
	maps.Copy(env, p.Env)
	env[name] = &value
	p.Env = env
	return p
}

// Run is one run of a program. The caller must End it.
type Run struct {
	*session.Session
	// First is the view once the program had drawn and settled.
	First session.View
}

// Start runs the program, and returns when it has drawn and settled, or has had its time for that.
func (p Program) Start(ctx context.Context, observers ...session.Observer) (*Run, error) {
	run, err := p.Launch(observers...)
	if err != nil {
		return nil, err
	}
	if err := run.awaitStart(ctx); err != nil {
		run.End()
		return nil, err
	}
	return run, nil
}

// Launch runs the program, and returns at once. The run has no first view.
func (p Program) Launch(observers ...session.Observer) (*Run, error) {
	terminal := p.NewTerminal()
	env := session.Environment(p.BaseEnv, terminal.TERM(), p.Env)
	command := proc.Command{Name: p.Name, Args: p.Args, Dir: p.Dir, Env: env}
	var started *session.Session
	var err error
	start := func() { started, err = session.Start(command, terminal, nil, nil, observers...) }
	if cause := p.Confinement.Apply(start); cause != nil {
		return nil, fault.New(fault.LaunchFailed, "cannot confine %s: %v", fault.Quote(p.Name), cause)
	}
	if err != nil {
		return nil, err
	}
	return &Run{Session: started}, nil
}

// NewTerminal returns a blank terminal like that of each run.
func (p Program) NewTerminal() term.Emulator {
	return xterm.New(term.Options{Cols: p.Cols, Rows: p.Rows, Scrollback: Scrollback, Theme: p.Theme})
}

func (r *Run) awaitStart(ctx context.Context) error {
	settle := session.Settle{Limit: startLimit}
	settled, err := r.Settle(ctx, settle)
	if err != nil {
		return err
	}
	if _, err := r.AwaitDrawing(ctx, drawLimit, settle, settled); err != nil {
		return err
	}
	r.First, err = r.View(0)
	return err
}

// PressNamed presses keys by their names.
func (r *Run) PressNamed(ctx context.Context, delivery session.Delivery, names ...string) error {
	keys, err := input.ParseKeys(names)
	if err != nil {
		return err
	}
	_, err = r.Press(ctx, keys, delivery)
	return err
}

// End closes the run. A process that even a kill does not end is left to its keeper.
func (r *Run) End() { _, _ = r.Close(proc.Hangup, closeGrace) }
