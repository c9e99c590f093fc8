package testrun

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/thread"
)

// keptScrollback is how many rows of history a trace has of each last screen. They hold the start of a long crash.
const keptScrollback = 200

// Program is what a session runs.
type Program struct {
	// Name is the session's name, or "".
	Name string
	// Command is the program with its arguments.
	Command []string
	Theme   *screen.Theme
}

// Member is what a group knows of one session. It outlives the session.
type Member struct {
	program Program
	pid     int

	mu sync.Mutex
	// readThread returns an agent's conversation. It is nil for any other program, and once the session is closed.
	readThread func() thread.State
	// session is nil once it is closed.
	session *session.Session
	last    memberState
}

// memberState is a session at the latest report, or just before it was closed.
type memberState struct {
	// frame is nil if the session has failed, or if too many others have been closed after it.
	frame *screen.Frame
	// exit is nil unless the program had ended by then. exitAtClose is how closing has ended it.
	exit, exitAtClose *screen.Exit
	closed            bool
	// agent is the profile of a session that holds a conversation, which thread then is.
	agent  string
	thread *thread.State
	// secrets may have more than the group's: the start of one whose typing has failed.
	secrets []string
}

func (m *Member) isClosed() bool { return m.state().closed }

func (m *Member) state() memberState {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.last
}

// FollowAgent adds the conversation of the session's agent to the trace.
func (m *Member) FollowAgent(profile string, readThread func() thread.State) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.last.agent = profile
	m.readThread = readThread
}

// currentThread returns nil for a session that holds no conversation, or is closed.
func (m *Member) currentThread() *thread.State {
	m.mu.Lock()
	read := m.readThread
	m.mu.Unlock()
	if read == nil {
		return nil
	}
	return new(read())
}

func (m *Member) refresh() {
	conversation := m.currentThread()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.session == nil {
		return
	}
	view, _ := m.session.View(keptScrollback) // A session that has failed leaves a view without a frame.
	m.last.frame = view.Frame
	m.last.exit = view.Exit
	m.last.thread = conversation
	m.last.secrets = m.session.Secrets()
}

// leave lets go of the session and its agent, so that they can be freed.
func (m *Member) leave() {
	m.refresh()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.session = nil
	m.readThread = nil
	m.last.closed = true
}

// Ended notes how the program of a session that has left its group has ended.
func (m *Member) Ended(exit *screen.Exit) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.last.exitAtClose = exit
}

func (m *Member) forgetScreen() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.last.frame = nil
	m.last.thread = nil
}

func (m *Member) conceal(secret string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.session != nil {
		m.session.Conceal(secret)
	}
}

// describe does not repeat a screen that the test's failure already shows.
func (m *Member) describe(failure string, secrets []string) string {
	name := fmt.Sprintf("%s (pid %d)", filepath.Base(m.program.Command[0]), m.pid)
	last := m.state()
	if last.frame == nil {
		return name + " has failed inside tuiharness."
	}
	frame := last.frame.Redacted(secrets)
	screen := frame.Describe()
	switch {
	case strings.Contains(failure, screen):
		screen = "Its screen is above."
	case !frame.LooksLike(last.frame):
		screen = session.SecretNote + " " + screen
	}
	description := fmt.Sprintf("%s %s. %s", name, last, screen)
	if last.exit == nil {
		return description
	}
	return strings.TrimSpace(description + "\n\n" + describeCrashInHistory(frame))
}

// String completes a sentence about the program.
func (s memberState) String() string {
	switch {
	case s.exit != nil:
		return s.exit.String()
	case s.closed:
		return "was closed"
	default:
		return "is running"
	}
}
