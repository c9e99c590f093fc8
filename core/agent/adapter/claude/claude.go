// Package claude is the adapter of Claude Code.
package claude

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
)

// ownHookMark is a part of the command of our own hooks.
const ownHookMark = "TUIHARNESS_HOOK_LOG"

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter {
	return &claude{
		Adapter:   adapter.NewCodingAgent(setup, newFormat(setup)),
		hookWait:  setup.Profile.HookWait(),
		firstSeen: map[int]time.Time{},
	}
}

// claude adds to the adapter that the coding agents share. Claude Code shows a dialog while the hooks that may answer
// it still run, and reports nothing when they end, so this watches their processes.
type claude struct {
	adapter.Adapter
	hookWait time.Duration
	// pid is the program's, or 0 if it is a recording.
	pid         int
	dialogShown bool
	// firstSeen has the time at which each running hook was found, by its pid.
	firstSeen map[int]time.Time
}

func (c *claude) Settings() turn.Settings {
	settings := c.Adapter.Settings()
	settings.HooksAnswerDialogs = c.hookWait > 0
	return settings
}

func (c *claude) Attach(terminal adapter.Terminal) {
	c.Adapter.Attach(terminal)
	if live, ok := terminal.(adapter.Live); ok {
		c.pid = live.Pid()
	}
}

func (c *claude) Observe(view session.View, phase turn.Phase) []event.Event {
	events := c.Adapter.Observe(view, phase)
	for _, each := range events {
		if screen, ok := each.(event.ScreenChanged); ok {
			c.dialogShown = screen.DialogShown
		}
	}
	var hooks event.HooksObserved
	if c.dialogShown && c.pid != 0 {
		hooks.Running = c.pollHooks()
	}
	return append(events, hooks)
}

// pollHooks notes the user's hooks that are running, and reports whether any is to be waited for. One that has
// outlasted the wait is not, because it may wait for a person, or be an asynchronous one.
func (c *claude) pollHooks() bool {
	now := time.Now()
	running := map[int]time.Time{}
	isAwaited := false
	for _, process := range proc.Descendants(c.pid) {
		if !isUsersHook(process) {
			continue
		}
		since, isKnown := c.firstSeen[process.Pid]
		if !isKnown {
			since = now
		}
		running[process.Pid] = since
		isAwaited = isAwaited || now.Sub(since) < c.hookWait
	}
	c.firstSeen = running
	return isAwaited
}

// isUsersHook goes by the two variables that only a hook gets. The Bash tool gets only CLAUDE_PID, and an MCP server
// only CLAUDE_PROJECT_DIR. What a hook has left running is no child of Claude Code's.
func isUsersHook(process proc.Descendant) bool {
	isProjectDir := func(variable string) bool { return strings.HasPrefix(variable, "CLAUDE_PROJECT_DIR=") }
	isChild := slices.Contains(process.Env, "CLAUDE_PID="+strconv.Itoa(process.Parent))
	isOurs := strings.Contains(strings.Join(process.Args, " "), ownHookMark)
	return isChild && slices.ContainsFunc(process.Env, isProjectDir) && !isOurs
}
