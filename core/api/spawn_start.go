package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
	"github.com/tuiharness/tuiharness/core/shell/integration"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/vt10x"
	"github.com/tuiharness/tuiharness/core/term/xterm"
	"github.com/tuiharness/tuiharness/core/testrun"
)

// This file has the steps of starting a program that spawn, restart and agent_resume share.

var emulators = map[string]func(term.Options) term.Emulator{
	"xterm": func(options term.Options) term.Emulator { return xterm.New(options) },
	"vt10x": func(options term.Options) term.Emulator { return vt10x.New(options) },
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
	if p.Emulator != "vt10x" { // vt10x keeps no history.
		e.Scrollback = p.Scrollback
	}
	if group != nil {
		e.Member = group.Join(started, testrun.Program{Name: p.Name, Command: e.Command, Theme: theme})
	}
	return e, nil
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
		if err := c.Session.CheckLaunch(p.Command); err != nil {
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
