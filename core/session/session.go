// Package session joins one running program to its terminal: send, read, wait and settle.
package session

import (
	"cmp"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
)

// Session is a program in a terminal. Its methods may be called from any goroutine.
type Session struct {
	process *proc.Process
	// writing is held during a write, so that a reply never lands inside a paste.
	writing chan struct{}
	// executing is held during an Exec.
	executing chan struct{}
	// pumped is closed when the exit has been published and the terminal closed.
	pumped chan struct{}

	mu       sync.Mutex
	terminal term.Emulator
	// frame caches the terminal's frame until the next output.
	frame *screen.Frame
	// beforeInput is the frame as it was when the latest input was sent.
	beforeInput *screen.Frame
	// updates counts the pieces of output and the other events that waits wake for.
	updates uint64
	// restedAt is updates at the end of the latest settle that succeeded, or nil before the first.
	restedAt *uint64
	// wroteAt and updatesAtWrite are from the latest write.
	wroteAt        time.Time
	updatesAtWrite uint64
	// writes counts the inputs, and linesEntered those that have a line end.
	writes, linesEntered uint64
	// updated is closed at the next update. It is nil while nobody waits.
	updated chan struct{}
	replies []byte
	// replying says that a goroutine is writing replies.
	replying bool
	held     heldFrame
	// observers see the output besides the terminal.
	observers []observer
	recorder  *recorder
	secrets   []string
	// prompt is the prompt after the latest Exec.
	prompt  string
	exit    *screen.Exit
	failure *fault.Error
}

// observer follows a session's output. Its methods are called with the session locked.
type observer interface {
	output(data []byte)
	resize(cols, rows int)
}

func newSession(terminal term.Emulator, secrets []string) *Session {
	return &Session{
		secrets:     secrets,
		terminal:    terminal,
		beforeInput: terminal.Frame(),
		writing:     make(chan struct{}, 1),
		executing:   make(chan struct{}, 1),
		pumped:      make(chan struct{}),
	}
}

// Start runs a command in a blank terminal, and returns without waiting for it to draw. If there is
// a recording, the session takes over its file.
func Start(command proc.Command, terminal term.Emulator, recording *Recording, secrets []string) (*Session, error) {
	s := newSession(terminal, secrets)
	if recording != nil {
		if err := s.startRecorder(*recording); err != nil {
			return nil, err
		}
	}
	process, err := proc.Start(command, s.beforeInput.Cols, len(s.beforeInput.Rows))
	if err != nil {
		return nil, cmp.Or(err, s.StopRecording())
	}
	s.process = process
	s.background(func() { process.Watch(func() bool { return s.drain(floodBytes) }) })
	s.background(s.publishExit)
	return s, nil
}

// Restore makes a session whose program has ended, from a terminal that shows its last screen.
func Restore(terminal term.Emulator, pid int, exit screen.Exit) *Session {
	s := newSession(terminal, nil)
	s.process, s.exit = proc.Ended(pid, exit), &exit
	close(s.pumped)
	return s
}

// Pid returns the program's process id.
func (s *Session) Pid() int { return s.process.Pid }

// background starts a goroutine whose panic fails this session and nothing else.
func (s *Session) background(work func()) {
	go func() {
		defer fault.Recover(s.fail)
		work()
	}()
}

func (s *Session) fail(failure *fault.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failLocked(failure)
}

func (s *Session) failLocked(failure *fault.Error) {
	if s.failure == nil {
		s.failure = failure
	}
	s.notify()
}

// notify wakes the waits. The session must be locked.
func (s *Session) notify() {
	s.frame = nil
	s.updates++
	if s.updated != nil {
		close(s.updated)
		s.updated = nil
	}
}

// View is a session at one moment.
type View struct {
	*screen.Frame
	// Exit is nil while the program runs.
	Exit *screen.Exit

	secrets []string
	updates uint64
	updated <-chan struct{}
	// unfinished says that a synchronized update is open, or that replies are on their way.
	unfinished bool
}

// Screen returns the view as callers receive it.
func (v View) Screen() *screen.Screen { return v.Frame.Screen(v.Exit) }

// View returns the current frame with up to scrollback rows of history.
func (s *Session) View(scrollback int) (View, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.viewLocked(scrollback)
}

func (s *Session) viewLocked(scrollback int) (View, error) {
	if s.failure != nil {
		return View{}, s.failure
	}
	if s.frame == nil {
		s.frame = s.terminal.Frame()
	}
	if s.updated == nil {
		s.updated = make(chan struct{})
	}
	view := View{s.frame, s.exit, s.secrets, s.updates, s.updated, s.replying || s.terminal.Held() != 0}
	if scrollback > 0 {
		view.Frame = new(*s.frame)
		view.History = s.terminal.History(scrollback)
	}
	return view, nil
}

// Revision differs between two views if anything has happened in between.
func (v View) Revision() uint64 { return v.updates }

// Updated is closed at the first update after the view.
func (v View) Updated() <-chan struct{} { return v.updated }

// Dump returns output that draws the screen again, with the secrets hidden.
func (s *Session) Dump() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terminal.Dump(s.secrets)
}

// Details returns what the program has told its terminal besides what to draw.
func (s *Session) Details() screen.Details {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terminal.Details()
}

// Close ends the program and its descendants, as proc.Process.End does, and returns the last view.
func (s *Session) Close(signal proc.Signal, grace time.Duration) (View, error) {
	if err := s.process.End(signal, grace); err != nil {
		s.process.Close()
		return View{}, cmp.Or(err, s.StopRecording())
	}
	<-s.pumped
	if err := s.StopRecording(); err != nil {
		return View{}, err
	}
	return s.View(0)
}
