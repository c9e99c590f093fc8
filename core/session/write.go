package session

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// write delivers all of data, or says how much went.
func (s *Session) write(ctx context.Context, data string, timeout time.Duration) error {
	deadline := time.Now().Add(timeout)
	if err := acquire(ctx, s.writing, timeout); err != nil {
		return s.writeFailure(ctx, err, 0, len(data), timeout)
	}
	defer func() { <-s.writing }()
	if err := s.process.AdmitInput(data); err != nil {
		return err
	}
	s.noteWrite(data)
	if sent, err := s.process.Write(ctx, []byte(data), deadline); err != nil {
		return s.writeFailure(ctx, err, sent, len(data), timeout)
	}
	return nil
}

// kittyEnter starts that key where a program has asked for all keys as escape codes.
const kittyEnter = "\x1b[13"

func (s *Session) noteWrite(data string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wroteAt, s.updatesAtWrite, s.writes = time.Now(), s.updates, s.writes+1
	if strings.ContainsAny(data, "\r\n") || strings.Contains(data, kittyEnter) {
		s.linesEntered++
	}
	if s.recorder != nil {
		s.recorder.input(data)
	}
}

// Writes counts the inputs so far.
func (s *Session) Writes() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.writes
}

// HasReadAllInput reports whether nothing is on its way to the program, so that a short write will not block.
func (s *Session) HasReadAllInput() bool { return len(s.writing) == 0 && !s.process.InputPending() }

// acquire takes a lock that is a channel with room for one.
func acquire(ctx context.Context, lock chan<- struct{}, timeout time.Duration) error {
	select {
	case lock <- struct{}{}:
		return nil
	default:
	}
	select {
	case lock <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(timeout):
		return os.ErrDeadlineExceeded
	}
}

func (s *Session) writeFailure(ctx context.Context, cause error, sent, total int, timeout time.Duration) error {
	view, err := s.View(0)
	if err != nil {
		return err
	}
	var failure *fault.Error
	switch {
	case ctx.Err() != nil:
		failure = fault.New(fault.Cancelled, "cancelled after sending %d of %d bytes", sent, total)
	case view.Exit != nil:
		failure = view.Failure(fault.SessionExited, "the program %v after %d of %d bytes were sent", view.Exit, sent, total)
	case errors.Is(cause, os.ErrDeadlineExceeded):
		failure = view.Failure(fault.Timeout, "timed out after %v with %d of %d bytes sent: the program is not reading", timeout, sent, total).
			Suggest("Wait until the program reads its input, or raise the timeout.")
	default:
		failure = view.Failure(fault.InvalidInput, "the terminal took %d of %d bytes: %v", sent, total, cause)
	}
	return failure.With("sent", sent).With("total", total)
}

// beginInput returns the view and the modes that an input is encoded for, and notes the frame that
// a wait for a change will compare with.
func (s *Session) beginInput(ctx context.Context) (View, screen.Modes, error) {
	if ctx.Err() != nil {
		return View{}, screen.Modes{}, fault.New(fault.Cancelled, "cancelled before anything was sent")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	view, err := s.viewLocked(0)
	if err != nil {
		return view, screen.Modes{}, err
	}
	if view.Exit != nil {
		return view, screen.Modes{}, view.Failure(fault.SessionExited, "the program %v, so it takes no input", view.Exit)
	}
	s.beforeInput = view.Frame
	return view, s.terminal.Modes(), nil
}

// Modes returns the settings that decide which bytes an input becomes.
func (s *Session) Modes() screen.Modes {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terminal.Modes()
}
