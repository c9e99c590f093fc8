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

// kittyEnter is the start of the Enter key for a program that has asked for all keys as escape codes.
const kittyEnter = "\x1b[13"

// inputHistory is what a session remembers of the inputs that it has written.
type inputHistory struct {
	count uint64
	// linesEntered counts the inputs that have a line end.
	linesEntered uint64
	// latestAt is the time of the latest input, and latestRevision is the session's revision then.
	latestAt       time.Time
	latestRevision uint64
	// latestEnd is the last byte of the latest input, which is all that settling needs of it.
	latestEnd string
}

// BeginInput returns the view and the modes that an input is encoded for. It also notes the frame that a wait for a
// change will compare with.
func (s *Session) BeginInput(ctx context.Context) (View, screen.Modes, error) {
	if ctx.Err() != nil {
		return View{}, screen.Modes{}, cancelledBeforeSending()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	view, err := s.viewLocked(0)
	if err != nil {
		return View{}, screen.Modes{}, err
	}
	if view.Exit != nil {
		failure := view.Failure(fault.SessionExited, "the program %v, so it takes no input", view.Exit)
		return View{}, screen.Modes{}, failure
	}
	s.beforeInput = view.Frame
	return view, s.terminal.Modes(), nil
}

func cancelledBeforeSending() error {
	return fault.New(fault.Cancelled, "cancelled before anything was sent")
}

func (s *Session) frameBeforeInput() *screen.Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.beforeInput
}

// Write sends all of data, or fails with an error that says how much went.
func (s *Session) Write(ctx context.Context, data string, timeout time.Duration) error {
	if s.process.Stopped() {
		timeout = min(timeout, stoppedWriteLimit)
	}
	deadline := time.Now().Add(timeout)
	if err := s.writing.lockWithin(ctx, timeout); err != nil {
		return s.writeFailure(ctx, err, 0, len(data), timeout)
	}
	defer s.writing.unlock()
	if err := s.process.AdmitInput(data); err != nil {
		return err
	}
	s.noteInput(data)
	sent, err := s.process.Write(ctx, []byte(data), deadline)
	if err != nil {
		return s.writeFailure(ctx, err, sent, len(data), timeout)
	}
	return nil
}

func (s *Session) noteInput(data string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inputs.count++
	s.inputs.latestAt = time.Now()
	s.inputs.latestRevision = s.revision
	s.inputs.latestEnd = strings.Clone(data[max(0, len(data)-1):])
	if strings.ContainsAny(data, "\r\n") || strings.Contains(data, kittyEnter) {
		s.inputs.linesEntered++
	}
	if r := s.activeRecorderLocked(); r != nil {
		r.input(data)
	}
}

func (s *Session) writeFailure(ctx context.Context, cause error, sent, total int, timeout time.Duration) error {
	view, err := s.view(0)
	if err != nil {
		return err
	}
	var failure *fault.Error
	switch {
	case ctx.Err() != nil:
		failure = fault.New(fault.Cancelled, "cancelled after sending %d of %d bytes", sent, total)
	case view.Exit != nil:
		const message = "the program %v after %d of %d bytes were sent"
		failure = view.Failure(fault.SessionExited, message, view.Exit, sent, total)
	case errors.Is(cause, os.ErrDeadlineExceeded):
		const message = "timed out after %v with %d of %d bytes sent: the program is not reading"
		failure = view.Failure(fault.Timeout, message, timeout, sent, total)
		if view.IsRunning() {
			failure.Suggest("Wait until the program reads its input, or raise the timeout.")
		}
	default:
		failure = view.Failure(fault.InvalidInput, "the terminal took %d of %d bytes: %v", sent, total, cause)
	}
	return failure.With("sent", sent).With("total", total)
}

// Writes counts the inputs so far.
func (s *Session) Writes() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.inputs.count
}

// HasReadAllInput reports whether nothing is on its way to the program, so that a short write will not block.
func (s *Session) HasReadAllInput() bool {
	return !s.writing.isLocked() && !s.process.InputPending()
}
