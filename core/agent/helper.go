package agent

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

const helperScrollback = 1000

// Command is a program to run. Env and Changes are spawn's base_env and env.
type Command struct {
	Name    string
	Args    []string
	Dir     string
	Env     map[string]string
	Changes map[string]*string
}

// start runs a helper in a terminal that belongs to no test, so that nothing of it reaches a trace.
// As with any session, its descendants end with it.
func start(command Command) (*session.Session, error) {
	terminal := xterm.New(term.Options{Cols: 200, Rows: 50, Scrollback: helperScrollback, Theme: screen.Themes["dark"]})
	env := session.Environment(command.Env, terminal.TERM(), command.Changes)
	return session.Start(proc.Command{Name: command.Name, Args: command.Args, Dir: command.Dir, Env: env}, terminal, nil, nil)
}

func stop(helper *session.Session) { _, _ = helper.Close(proc.Kill, 0) } // the helper's own result is the one to report

// outcome is what a helper has printed, and how it ended. exit is nil if its time ran out.
type outcome struct {
	output string
	exit   *screen.Exit
}

func (o outcome) ok() bool { return o.exit != nil && !o.exit.Failed() }

func (o outcome) String() string {
	if o.exit == nil {
		return "did not end in time"
	}
	return o.exit.String()
}

func run(ctx context.Context, command Command, timeout time.Duration) (outcome, error) {
	helper, err := start(command)
	if err != nil {
		return outcome{}, err
	}
	defer stop(helper)
	return finish(ctx, helper, timeout)
}

func finish(ctx context.Context, helper *session.Session, timeout time.Duration) (outcome, error) {
	ended := session.Ended()
	ended.Scrollback = helperScrollback
	last, err := helper.Until(ctx, ended, timeout)
	if err != nil {
		return outcome{}, err
	}
	text := last.Between(screen.Position{Row: -len(last.History)}, screen.Position{Row: len(last.Rows)})
	return outcome{strings.TrimSpace(text), last.Exit}, nil
}
