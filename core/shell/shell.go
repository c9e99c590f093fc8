// Package shell runs a line in a shell or a REPL, knows when it has finished, and returns what it wrote.
//
// It relies on evidence, in this order: the marks that package integration has a shell print, what the system says
// about who waits for input, and only where those cannot tell, what a prompt looks like. docs/internals/exec.md
// explains the method.
package shell

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell/integration"
)

// Shell runs lines in one session, and remembers the prompts that it has seen there.
// Its methods may be called from any goroutine.
type Shell struct {
	session *session.Session
	// integration is nil unless the session's program was made to mark its prompts.
	integration *integration.Integration
	// turn has room for one command, from before it is typed until its caller has the result.
	turn chan struct{}

	mu sync.Mutex
	// levels are the shells and REPLs that have shown a prompt, the outermost first. Each was started from the one
	// before it.
	levels []level
}

// New returns the Shell of a session. marks may be nil.
func New(s *session.Session, marks *integration.Integration) *Shell {
	return &Shell{session: s, integration: marks, turn: make(chan struct{}, 1)}
}

// Close removes what the shell's integration has left. Call it when the session is closed.
func (s *Shell) Close() { s.integration.Close() }

func (s *Shell) awaitTurn(ctx context.Context, timeout time.Duration) error {
	// A free turn is taken first, because the next select would choose at random if the timeout has passed too.
	select {
	case s.turn <- struct{}{}:
		return nil
	default:
	}
	select {
	case s.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return fault.New(fault.Cancelled, "cancelled before anything was sent")
	case <-time.After(timeout):
		const message = "timed out after %d ms waiting for an earlier exec; nothing was sent"
		return fault.New(fault.Timeout, message, timeout.Milliseconds())
	}
}

func (s *Shell) endTurn() { <-s.turn }

// levelAt returns the innermost level whose prompt the program is at.
func (s *Shell) levelAt(now prompt) (level, bool) {
	return s.innermost(func(known level) bool { return known.isAt(now) })
}

// levelOfProgram returns the innermost level of the program that is reading, wherever in it that is.
func (s *Shell) levelOfProgram(now prompt) (level, bool) {
	return s.innermost(func(known level) bool { return known.reader.Program == now.reader.Program })
}

func (s *Shell) innermost(matches func(level) bool) (level, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, candidate := range slices.Backward(s.levels) {
		if matches(candidate) {
			return candidate, true
		}
	}
	return level{}, false
}

func (s *Shell) outermost() (level, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.levels) == 0 {
		return level{}, false
	}
	return s.levels[0], true
}

// maxLevels bounds the list, from which a level that has ended is dropped only when an outer one prompts again.
const maxLevels = 64

// remember notes a prompt as the innermost level. It replaces the level that the prompt belongs to, and those
// inside that one, which have ended.
func (s *Shell) remember(now prompt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	index := slices.IndexFunc(s.levels, func(known level) bool { return known.isAt(now) })
	if index < 0 {
		index = min(len(s.levels), maxLevels)
		s.levels = append(s.levels[:index], newLevel(now))
		return
	}
	s.levels = append(s.levels[:index], s.levels[index].updated(now))
}

// rememberMarked notes a prompt that the session's own shell has marked, which is the outermost there is.
func (s *Shell) rememberMarked(now prompt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	outermost := newLevel(now)
	outermost.takesCommands = true
	s.levels = []level{outermost}
}

// isFirstPrompt reports whether the session's own program reads, and has never been seen to.
func (s *Shell) isFirstPrompt(now prompt) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.levels) == 0 && s.integration == nil && now.Mode.Foreground == s.session.OwnJob()
}

// startsLevel reports whether a prompt that belongs to no known level is that of a shell or a REPL. Otherwise it
// is a question, or asks for the rest of a statement.
func (s *Shell) startsLevel(now prompt) bool {
	if s.isFirstPrompt(now) {
		return true
	}
	if now.isFullScreen() {
		return false
	}
	known, isKnownProgram := s.levelOfProgram(now)
	switch {
	case isKnownProgram && known.asksForMore(now):
		return false
	case isKnownProgram && known.takesCommands && (now.reader.IsExclusive() || now.isShell()):
		return debuggerPrompt.MatchString(now.text)
	case now.isShell():
		return now.isInteractive()
	default:
		return commandPrompt.MatchString(now.text)
	}
}
