package api

import (
	"cmp"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
	"github.com/tuiharness/tuiharness/core/shell/integration"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/vt10x"
	"github.com/tuiharness/tuiharness/core/term/xterm"
	"github.com/tuiharness/tuiharness/core/testrun"
	"github.com/tuiharness/tuiharness/core/trial"
)

func init() {
	register("spawn", "Start a program in a new terminal and wait until it has settled.", spawn)
}

var emulators = map[string]func(term.Options) term.Emulator{
	"xterm": func(options term.Options) term.Emulator { return xterm.New(options) },
	"vt10x": func(options term.Options) term.Emulator { return vt10x.New(options) },
}

// SessionParams are the fields of every method that starts a session.
type SessionParams struct {
	// Name is another way to name the session, and is the id of its thread.
	Name string `json:"name"`
	// Emulator is the terminal that the program runs in.
	Emulator string `json:"emulator" enum:"xterm,vt10x" default:"xterm"`
	// Theme has the colours that the terminal reports to the program, and that pictures are drawn in.
	Theme string `json:"theme" enum:"dark,light" default:"dark"`
	// Graphemes gives an emoji sequence, such as a flag, two cells in all, as mode 2027 does. Rich counts widths so,
	// and curses counts each code point. It needs the emulator "xterm".
	Graphemes bool `json:"graphemes"`
	// Record is the path of an asciicast file to record to, from the first byte on.
	Record string `json:"record" format:"path"`
	// Group is the handle of the test that the session belongs to. The tui fixture sets it.
	Group *int64 `json:"group"`
	// TimeoutMs is the default timeout of the session's later calls. An agent's turns have their profile's.
	TimeoutMs Millis `json:"timeout_ms" default:"5000"`
	Caller
}

// ProgramParams say what to run, and in how large a terminal.
type ProgramParams struct {
	// Command is the program. It is looked up in the program's own PATH, and no shell is involved.
	Command string `json:"command" format:"path" required:"true"`
	// Args are the program's arguments.
	Args []string `json:"args" format:"path"`
	// Cwd is the directory in which the program runs.
	Cwd string `json:"cwd" format:"path" otherwise:"the caller's"`
	// Env has changes to the environment, which are applied last. A value of null removes a variable.
	Env map[string]*string `json:"env" format:"path"`
	Environment
	// Cols is the width of the terminal, from 2 to 1000.
	Cols int `json:"cols" default:"80"`
	// Rows is the height of the terminal, from 1 to 1000.
	Rows int `json:"rows" default:"24"`
}

// SpawnParams are the parameters of spawn.
type SpawnParams struct {
	ProgramParams
	// Scrollback is the number of rows of history to keep.
	Scrollback int `json:"scrollback" default:"10000"`
	// Check fails the call with LAUNCH_FAILED if the program fails before it has settled.
	Check bool `json:"check"`
	// DrawMs is how long to wait for a screen that is still blank after settling.
	DrawMs *Millis `json:"draw_ms"`
	// DebounceMs is the longest delay with which the program may react to an input, as a search field does. Every
	// input then waits for timers of up to that length, also where a ticking one hides them. It adds to SettleMs.
	DebounceMs *Millis `json:"debounce_ms"`
	// RecordInput puts what is sent into the recording too, passwords included unless they are sent as secrets.
	RecordInput bool `json:"record_input"`
	// ShellIntegration has an interactive bash, zsh, fish or dash mark its prompts and exit codes for exec. The
	// marks are invisible, and the shell reads the user's start-up files as always.
	ShellIntegration bool `json:"shell_integration" default:"true"`
	SessionParams
	SettleParams
}

// SpawnResult is the result of spawn.
type SpawnResult struct {
	// Session is the handle by which later calls name the session.
	Session int64 `json:"session"`
	// Pid is the program's process id.
	Pid int `json:"pid"`
	session.Settled
}

func spawn(c *call, p *SpawnParams) (*SpawnResult, error) { return spawnFor(c, p, nil) }

// spawnFor starts a program, and makes it the call's session. conversation is nil unless the program is an agent.
func spawnFor(c *call, p *SpawnParams, conversation *agent.Agent) (*SpawnResult, error) {
	handles := c.client.handles
	group, err := handles.FindGroup(p.Group)
	if err != nil {
		return nil, err
	}
	c.group = group
	c.label = "spawn " + fault.Quote(strings.Join(p.argv(), " "))
	if err := cmp.Or(p.check(), handles.CheckName(p.Name)); err != nil {
		return nil, err
	}
	started, err := p.start(c.client, group, nil)
	if err != nil {
		return nil, err
	}
	started.Agent = conversation
	c.Entry = started
	if err := handles.Add(started); err != nil {
		handles.Discard(started)
		return nil, err
	}
	result, err := p.awaitStart(c)
	if err != nil {
		handles.Discard(started)
	}
	return result, err
}

func (p *SpawnParams) argv() []string { return append([]string{p.Command}, p.Args...) }

// program describes what to run, for the methods that start it many times.
func (p *ProgramParams) program() (trial.Program, error) {
	program := trial.Program{
		Name:    p.Command,
		Args:    p.Args,
		Dir:     p.directory(),
		BaseEnv: p.BaseEnv,
		Env:     p.Env,
		Cols:    p.Cols,
		Rows:    p.Rows,
		Theme:   screen.Themes["dark"],
	}
	return program, term.CheckSize(p.Cols, p.Rows)
}

// directory returns the absolute working directory, and corrects the variable PWD, which some programs trust over
// getcwd.
func (p *ProgramParams) directory() string {
	dir := files.Absolute(p.Cwd)
	if _, inherited := p.BaseEnv["PWD"]; inherited && p.Cwd != "" {
		p.BaseEnv["PWD"] = dir
	}
	return dir
}

func (p *SpawnParams) check() error {
	if p.Check && !p.Settle {
		return fault.New(fault.Validation, "check looks at the first settle, so it cannot go with settle: false")
	}
	if p.RecordInput && p.Record == "" {
		return fault.New(fault.Validation, "record_input goes only with record")
	}
	if p.Graphemes && p.Emulator == "vt10x" {
		return fault.New(fault.Validation, "graphemes needs the emulator xterm, since vt10x has no wide characters")
	}
	_, emulatorErr := fault.LookUp(emulators, "emulator", p.Emulator)
	_, themeErr := fault.LookUp(screen.Themes, "theme", p.Theme)
	return cmp.Or(
		emulatorErr,
		themeErr,
		term.CheckSize(p.Cols, p.Rows),
		decode.InRange("scrollback", p.Scrollback, 0, param.MaxScrollback),
	)
}

// start runs the program, and returns an entry that has no handle yet. group may be nil. The session
// hides the group's secrets, or without a group those that are given.
func (p *SpawnParams) start(owner registry.Owner, group *registry.Group, secrets []string) (*registry.Entry, error) {
	var recording *session.Recording
	if p.Record != "" {
		recording = &session.Recording{Path: p.Record, Input: p.RecordInput}
	}
	if group != nil {
		secrets = group.Secrets()
	}
	theme := screen.Themes[p.Theme]
	terminal := emulators[p.Emulator](term.Options{
		Cols:       p.Cols,
		Rows:       p.Rows,
		Scrollback: p.Scrollback,
		Theme:      theme,
		Graphemes:  p.Graphemes,
	})
	command := p.command(terminal.TERM())
	var marks *integration.Integration
	if p.ShellIntegration {
		command, marks = integration.Prepare(command)
	}
	unread := new(transcript.Unread)
	started, err := session.Start(command, terminal, recording, secrets, append(marks.Observers(), unread)...)
	if err != nil {
		marks.Close()
		return nil, err
	}
	e := &registry.Entry{
		Session:        started,
		Shell:          shell.New(started, marks),
		Owner:          owner,
		Unread:         unread,
		SpawnParams:    p,
		InGroup:        group,
		Name:           p.Name,
		Command:        p.argv(),
		Cwd:            command.Dir,
		Emulator:       p.Emulator,
		Theme:          theme,
		DefaultTimeout: time.Duration(p.TimeoutMs),
	}
	if p.Emulator != "vt10x" { // That one keeps no history.
		e.Scrollback = p.Scrollback
	}
	if group != nil {
		e.Member = group.Join(started, testrun.Program{Name: p.Name, Command: e.Command, Theme: theme})
	}
	return e, nil
}

func (p *SpawnParams) command(termName string) proc.Command {
	dir := p.directory()
	return proc.Command{Name: p.Command, Args: p.Args, Dir: dir, Env: session.Environment(p.BaseEnv, termName, p.Env)}
}

// awaitStart waits until the program of the call's new session is ready.
func (p *SpawnParams) awaitStart(c *call) (*SpawnResult, error) {
	settled, err := c.Session.Settle(c.ctx, p.options())
	if err != nil {
		return nil, err
	}
	if p.DrawMs != nil {
		settled, err = c.Session.AwaitDrawing(c.ctx, time.Duration(*p.DrawMs), p.options(), settled)
		if err != nil {
			return nil, err
		}
	}
	if p.Check {
		if err := checkLaunch(c.Session, p.Command); err != nil {
			return nil, err
		}
	}
	// If the group was closed before this session had its handle, nobody else will close the session.
	if _, err := c.client.handles.FindGroup(p.Group); err != nil {
		return nil, err
	}
	c.Session.SetDebounce(p.DebounceMs.Or(0))
	return &SpawnResult{Session: c.ID, Pid: c.Session.Pid(), Settled: settled}, nil
}

func checkLaunch(started *session.Session, command string) error {
	view, err := started.View(0)
	if err != nil {
		return err
	}
	if view.Exit == nil || !view.Exit.Failed() {
		return nil
	}
	return view.Failure(fault.LaunchFailed, "%s %v while starting", fault.Quote(command), view.Exit).
		With("command", command).
		With("exit", view.Exit)
}
