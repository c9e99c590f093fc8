// Package session joins one running program to its terminal: send, read, wait and settle.
package session

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
)

// Session is a program in a terminal. Its methods may be called from any goroutine.
type Session struct {
	process *proc.Process
	// writing is locked during a write, so that a reply never lands inside a paste.
	writing timedLock
	// finished is closed when the exit has been published and the terminal closed.
	finished chan struct{}
	// recorder is nil unless the session is being recorded. It changes only while mu is locked.
	recorder atomic.Pointer[recorder]
	// typingSecret says that a secret is being typed key by key.
	typingSecret atomic.Bool

	// mu guards the fields below. Every call needs it, so nothing may block while it is locked.
	mu       sync.Mutex
	terminal term.Emulator
	// frame caches the terminal's frame until the next update.
	frame *screen.Frame
	// syncUpdate is the synchronized update that the program has open.
	syncUpdate syncUpdate
	// observers see the output besides the terminal.
	observers []Observer

	// revision counts the updates: the pieces of output and the other events that waits wake for.
	revision uint64
	// updatedAt is the time of the latest update.
	updatedAt time.Time
	resizes   int
	// updated is closed at the next update. It is nil while nobody waits.
	updated chan struct{}
	// settledRevision is the revision at the end of the latest settle that succeeded, or nil before the first.
	settledRevision *uint64

	// debounce is what SetDebounce has named, and habits is what settling has learned about the program.
	debounce time.Duration
	habits   habits
	// beforeInput is the frame as it was when the latest input was sent.
	beforeInput *screen.Frame
	inputs      inputHistory
	// replies are the terminal's answers to the program's queries that have not been written yet.
	replies []byte
	// replying says that a goroutine is writing replies.
	replying bool
	// replyCount counts the times that replies have been queued.
	replyCount uint64

	secrets []string
	// aside takes the output in the place of the terminal while it is not nil.
	aside *[]byte
	// exit is nil while the program runs.
	exit *screen.Exit
	// handover is set together with exit.
	handover *Handover
	// failure is the panic that has broken the session, if any.
	failure *fault.Error
	// closed says that Close has been called.
	closed bool
}

func newSession(terminal term.Emulator, secrets []string) *Session {
	return &Session{
		writing:     newTimedLock(),
		finished:    make(chan struct{}),
		terminal:    terminal,
		beforeInput: terminal.Frame(),
		secrets:     secrets,
	}
}

// Start runs a command in a blank terminal, and returns without waiting for it to draw. recording may be nil.
// The observers see the output from its first byte.
func Start(
	command proc.Command, terminal term.Emulator, recording *Recording, secrets []string, observers ...Observer,
) (*Session, error) {
	s := newSession(terminal, secrets)
	s.observers = observers
	if recording != nil {
		if err := s.startRecording(*recording, fromFirstByte); err != nil {
			return nil, err
		}
	}
	blank := s.beforeInput
	process, err := proc.Start(command, blank.Cols, len(blank.Rows))
	if err != nil {
		_ = s.StopRecording() // The first failure is the one to report.
		return nil, err
	}
	s.process = process
	s.background(s.readOutput)
	s.background(s.publishExit)
	return s, nil
}

// Restore makes a session whose program has ended, from a terminal that shows its last screen.
func Restore(terminal term.Emulator, pid int, exit screen.Exit) *Session {
	s := newSession(terminal, nil)
	s.process = proc.Ended(pid, exit)
	s.exit = &exit
	close(s.finished)
	return s
}

// Pid returns the program's process id.
func (s *Session) Pid() int { return s.process.Pid }

// Members returns the program and its descendants, as far as they still run.
func (s *Session) Members() []proc.Member { return s.process.Members() }

// HangUp closes the terminal, as closing a window does, and leaves it to the program to end.
func (s *Session) HangUp() { s.process.HangUp() }

// AwaitGone reports whether the program and all of its descendants end within a limit.
func (s *Session) AwaitGone(limit time.Duration) bool { return s.process.AwaitGone(limit) }

// Close ends the program and its descendants, as [proc.Process.End] does, and returns the last view.
func (s *Session) Close(signal proc.Signal, grace time.Duration) (View, error) {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()

	endErr := s.process.End(signal, grace)
	if endErr == nil {
		<-s.finished
	} else {
		s.process.Close()
	}
	recordingErr := s.StopRecording()
	if err := cmp.Or(endErr, recordingErr); err != nil {
		return View{}, err
	}
	return s.View(0)
}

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
	s.notifyLocked()
}

// notifyLocked counts an update and wakes the waits.
func (s *Session) notifyLocked() {
	s.frame = nil
	s.revision++
	s.updatedAt = time.Now()
	if s.updated != nil {
		close(s.updated)
		s.updated = nil
	}
}

// Observer follows a session's output. Its methods are called with the session locked.
type Observer interface {
	Feed(output []byte)
	Resize(cols, rows int)
}

// AddObserver shows an observer all later output, and returns the frame that this output follows.
func (s *Session) AddObserver(added Observer) *screen.Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.observers = append(s.observers, added)
	return s.terminal.Frame()
}

// RemoveObserver does nothing for an observer that is not there.
func (s *Session) RemoveObserver(removed Observer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.removeObserverLocked(removed)
}

func (s *Session) removeObserverLocked(removed Observer) {
	s.observers = slices.DeleteFunc(s.observers, func(other Observer) bool { return other == removed })
}
