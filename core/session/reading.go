package session

import (
	"context"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Reading is who waits for input at one moment, with the terminal as it is then.
type Reading struct {
	// Readers is empty while any input or output is on its way.
	proc.Readers
	View  View
	Mode  proc.Mode
	Modes screen.Modes
}

// Reading asks the system who waits for input. Like observe, it checks in the order in which input flows.
func (s *Session) Reading() (Reading, error) {
	s.drain(maxBufferedBytes)
	revisionBefore, wasReplying := s.outputState()
	repliesBefore := s.repliesSoFar()
	var readers proc.Readers
	if !wasReplying && !s.process.InputPending() {
		readers = s.process.Readers()
	}
	s.drain(maxBufferedBytes)
	view, err := s.view(0)
	if err != nil {
		return Reading{}, err
	}
	// A reader that does nothing else has written all of its own output, so any more is a background job's.
	isExclusive := len(readers.List) == 1 && readers.List[0].IsExclusive()
	mayStillWrite := view.revision != revisionBefore && !isExclusive
	mayBeWoken := s.repliesSoFar() != repliesBefore
	if mayStillWrite || mayBeWoken || view.unfinished {
		readers = proc.Readers{}
	}
	return Reading{Readers: readers, View: view, Mode: s.process.Mode(), Modes: s.Modes()}, nil
}

func (s *Session) repliesSoFar() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.replyCount
}

// NeedsInput reports whether only input lets the foreground job go on.
func (s *Session) NeedsInput() bool {
	now, err := s.observe(proc.Foreground)
	return err == nil && now.NeedsInput && !now.inputPending
}

// HasJob reports whether a job still has a process.
func (s *Session) HasJob(job proc.Job) bool { return s.process.HasJob(job) }

// OwnJob returns the job of the program that the session has started.
func (s *Session) OwnJob() proc.Job { return s.process.OwnJob() }

// LinesEntered counts the inputs that have had a line end.
func (s *Session) LinesEntered() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.inputs.linesEntered
}

// Aside enters a line of the harness's own, and returns its echo and its output up to where isWhole holds. Neither
// reaches the screen, the observers or a recording. It returns nil, and sends nothing, if a user has typed a part of
// a line that would be entered with it.
func (s *Session) Aside(ctx context.Context, line string, isWhole func([]byte) bool, limit time.Duration) []byte {
	s.writing.lock()
	defer s.writing.unlock()
	if s.process.HasPartialLine() {
		return nil
	}
	s.setAside(new([]byte))
	defer s.setAside(nil)
	if _, err := s.process.Write(ctx, []byte(line+enterKey), time.Now().Add(limit)); err != nil {
		return nil
	}
	var output []byte
	whole := Condition{Awaited: "the shell", Check: func(View) (Verdict, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		output = *s.aside
		return Verdict{Met: isWhole(output)}, nil
	}}
	// The wait is not cancelled, or the rest of the output would reach the screen.
	_, _ = s.Until(context.WithoutCancel(ctx), whole, limit) // The caller sees whether the output is whole.
	return output
}

func (s *Session) setAside(output *[]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.aside = output
}

// Mode returns how the terminal is set up now.
func (s *Session) Mode() proc.Mode { return s.process.Mode() }
