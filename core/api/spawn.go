package api

import (
	"cmp"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/vt10x"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

const (
	defaultCols       = 80
	defaultRows       = 24
	defaultScrollback = 10_000
	defaultEmulator   = "xterm"
	defaultTheme      = "dark"
	defaultTimeout    = 5 * time.Second
	defaultSettle     = 2 * time.Second
)

var emulators = map[string]func(term.Options) term.Emulator{
	"xterm": func(options term.Options) term.Emulator { return xterm.New(options) },
	"vt10x": func(options term.Options) term.Emulator { return vt10x.New(options) },
}

// SettleParams are the fields of every method that waits for the program to react.
type SettleParams struct {
	Settle   *bool   `json:"settle"`
	SettleMs *Millis `json:"settle_ms"`
	QuietMs  *Millis `json:"quiet_ms"`
}

func (p SettleParams) options() session.Settle {
	quiet := p.QuietMs.or(0)
	return session.Settle{Skip: !valueOr(p.Settle, true), Limit: p.SettleMs.or(defaultSettle + quiet), Quiet: quiet}
}

// SpawnParams are the parameters of spawn.
type SpawnParams struct {
	Name       string             `json:"name"`
	Command    string             `json:"command"`
	Args       []string           `json:"args"`
	Cwd        string             `json:"cwd"`
	Env        map[string]*string `json:"env"`
	BaseEnv    map[string]string  `json:"base_env"`
	Cols       *int               `json:"cols"`
	Rows       *int               `json:"rows"`
	Emulator   string             `json:"emulator"`
	Theme      string             `json:"theme"`
	Scrollback *int               `json:"scrollback"`
	Check      bool               `json:"check"`
	// DrawMs is how long to wait for a screen that is still blank after settling.
	DrawMs *Millis `json:"draw_ms"`
	Group  *int64  `json:"group"`
	// Record is the path of a recording that starts with the first byte.
	Record      string `json:"record"`
	RecordInput bool   `json:"record_input"`
	// TimeoutMs is the default for the session's later calls.
	TimeoutMs *Millis `json:"timeout_ms"`
	SettleParams
}

// SpawnResult is the result of spawn.
type SpawnResult struct {
	Session int64 `json:"session"`
	Pid     int   `json:"pid"`
	session.Settled
}

func spawn(c *call, p *SpawnParams) (*SpawnResult, error) { return spawnFor(c, p, nil) }

// spawnFor starts the program of an agent, if there is one.
func spawnFor(c *call, p *SpawnParams, conversation *agent.Agent) (_ *SpawnResult, err error) {
	if c.group, err = c.client.registry.findGroup(p.Group); err != nil {
		return nil, err
	}
	argv := append([]string{p.Command}, p.Args...)
	c.label = "spawn " + fault.Quote(strings.Join(argv, " "))
	options, err := p.check()
	if err = cmp.Or(err, c.client.registry.checkName(p.Name)); err != nil {
		return nil, err
	}
	var recording *session.Recording
	if p.Record != "" {
		if recording, err = openRecording(p.Record, p.RecordInput); err != nil {
			return nil, err
		}
	}
	terminal := emulators[p.Emulator](options)
	command := p.resolveCommand(c.client.registry.environ, terminal.TERM())
	started, err := session.Start(command, terminal, recording, c.group.knownSecrets())
	if err != nil {
		return nil, err
	}
	c.entry = &entry{
		session: started, owner: c.client, inGroup: c.group, agent: conversation,
		name: p.Name, command: argv, cwd: command.Dir, emulator: p.Emulator, theme: options.Theme,
		defaultTimeout: p.TimeoutMs.or(defaultTimeout),
	}
	if c.group != nil {
		c.group.join(c.entry)
	}
	var settled session.Settled
	if err = c.client.registry.add(c.entry); err == nil {
		settled, err = started.Settle(c.ctx, p.options())
	}
	if err == nil && p.DrawMs != nil {
		settled, err = started.AwaitDrawing(c.ctx, p.DrawMs.or(0), p.options(), settled)
	}
	if err == nil && p.Check {
		err = checkLaunch(started, p.Command)
	}
	if err == nil { // the group may have been closed meanwhile, without this session
		_, err = c.client.registry.findGroup(p.Group)
	}
	if err != nil {
		_, _ = c.client.registry.close(c.entry, proc.Kill, 0) // the first failure is the one to report
		return nil, err
	}
	return &SpawnResult{c.id, started.Pid(), settled}, nil
}

// check fills in the defaults, and returns the terminal's options.
func (p *SpawnParams) check() (term.Options, error) {
	switch {
	case p.Command == "":
		return term.Options{}, fault.New(fault.Validation, `spawn needs the field "command"`)
	case p.Check && p.options().Skip:
		return term.Options{}, fault.New(fault.Validation, "check looks at the first settle, so it cannot go with settle: false")
	case p.RecordInput && p.Record == "":
		return term.Options{}, fault.New(fault.Validation, "record_input goes only with record")
	}
	p.Emulator = cmp.Or(p.Emulator, defaultEmulator)
	_, emulatorErr := fault.LookUp(emulators, "emulator", p.Emulator)
	theme, themeErr := fault.LookUp(screen.Themes, "theme", cmp.Or(p.Theme, defaultTheme))
	options := term.Options{
		Cols: valueOr(p.Cols, defaultCols), Rows: valueOr(p.Rows, defaultRows),
		Scrollback: valueOr(p.Scrollback, defaultScrollback), Theme: theme,
	}
	return options, cmp.Or(emulatorErr, themeErr, checkSize(options.Cols, options.Rows), inRange("scrollback", options.Scrollback, 0, MaxScrollback))
}

// Variables turns what os.Environ gives into a base_env.
func Variables(environ []string) map[string]string {
	variables := map[string]string{}
	for _, variable := range environ {
		if name, value, ok := strings.Cut(variable, "="); ok && name != "" {
			variables[name] = value
		}
	}
	return variables
}

func (p *SpawnParams) resolveCommand(environ func() []string, termName string) proc.Command {
	base := p.BaseEnv
	if base == nil {
		base = Variables(environ())
	}
	dir := files.Absolute(p.Cwd)
	if _, inherited := base["PWD"]; inherited && p.Cwd != "" {
		base["PWD"] = dir // some programs trust it over getcwd
	}
	return proc.Command{Name: p.Command, Args: p.Args, Dir: dir, Env: session.Environment(base, termName, p.Env)}
}

func checkLaunch(started *session.Session, command string) error {
	view, err := started.View(0)
	if err != nil || view.Exit == nil || !view.Exit.Failed() {
		return err
	}
	return view.Failure(fault.LaunchFailed, "%s %v while starting", fault.Quote(command), view.Exit).
		With("command", command).With("exit", view.Exit)
}
