package api

import (
	"cmp"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
)

func init() {
	register("spawn", "Start a program in a new terminal and wait until it has settled.", spawn)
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

// SpawnParams are the parameters of spawn.
type SpawnParams struct {
	ProgramParams
	// Scrollback is the number of scrolled-away rows to keep.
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

func (p *SpawnParams) check() error {
	if p.Check && !p.Settle {
		return fault.New(fault.Validation, "check looks at the first settle, so it cannot go with settle: false").
			Naming("check")
	}
	if p.RecordInput && p.Record == "" {
		return fault.New(fault.Validation, "record_input goes only with record").Naming("record_input", "record")
	}
	if p.Graphemes && p.Emulator == "vt10x" {
		return fault.New(fault.Validation, "graphemes needs the emulator xterm, since vt10x has no wide characters").
			Naming("graphemes")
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
