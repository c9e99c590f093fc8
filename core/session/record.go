package session

import (
	"errors"
	"os"

	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session/internal/spool"
)

// Recording says where to record a session as an asciicast, and whether with its input.
type Recording struct {
	Path  string
	Input bool
}

// open creates the file. One with input is private, since input holds passwords.
func (r Recording) open() (spool.File, error) {
	mode := files.Shared
	if r.Input {
		mode = files.Private
	}
	file, err := files.Open(r.Path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return nil, err
	}
	if r.Input && isRegular(file) {
		// The file may have been there before. If it is another user's, its mode is their choice.
		_ = file.Chmod(mode)
	}
	return file, nil
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// failure turns an error of the recording's spool into the one that callers see. It returns nil for nil.
func (r Recording) failure(cause error) error {
	if cause == nil {
		return nil
	}
	failure := fault.File("write the recording", r.Path, cause)
	if errors.Is(cause, spool.ErrTooFarBehind) || errors.Is(cause, spool.ErrStalled) {
		return failure.Suggest("Record to a file on a working disk, or keep reading the pipe.")
	}
	return failure
}

// recordingStart says what a recording begins with.
type recordingStart int

const (
	fromFirstByte recordingStart = iota
	fromCurrentScreen
)

// Record starts a recording from the current screen.
func (s *Session) Record(recording Recording) error {
	return s.startRecording(recording, fromCurrentScreen)
}

// ReplaceRecording is like Record, but first ends the recording that is running. One that already goes to the same
// file goes on instead, because starting again would erase it.
func (s *Session) ReplaceRecording(recording Recording) error {
	running := s.recorder.Load()
	if running == nil {
		return s.Record(recording)
	}
	if running.spool.Err() == nil && isSameFile(running.recording.Path, recording.Path) {
		if running.recording.Input != recording.Input {
			return fault.New(fault.Validation, "the session is already being recorded to that file, with other options")
		}
		return nil
	}
	if err := recording.checkWritable(); err != nil {
		return err
	}
	if err := s.stopRecorder(running); err != nil {
		return err
	}
	return s.Record(recording)
}

func isSameFile(path, otherPath string) bool {
	info, err := os.Stat(path)
	otherInfo, otherErr := os.Stat(otherPath)
	return err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}

// checkWritable finds a bad path while the earlier recording can still go on. It does not open a FIFO, whose reader
// would take the closing for the end.
func (r Recording) checkWritable() error {
	if info, err := os.Stat(r.Path); err == nil && info.Mode().Type() == os.ModeNamedPipe {
		return nil
	}
	file, err := r.open()
	if err != nil {
		return r.failure(err)
	}
	return r.failure(file.Close())
}

// startRecording returns once the file has the header, so that a file that cannot be written is reported at once.
func (s *Session) startRecording(recording Recording, start recordingStart) error {
	r, err := s.attachRecorder(recording, start)
	if err != nil {
		return err
	}
	if err := r.spool.Flush(); err != nil {
		return s.stopRecorder(r)
	}
	return nil
}

func (s *Session) attachRecorder(recording Recording, start recordingStart) (*recorder, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, fault.New(fault.SessionNotFound, "the session is closed, so it cannot be recorded")
	}
	if s.recorder.Load() != nil {
		return nil, fault.New(fault.Validation, "the session is already being recorded").
			Suggest("Stop that recording first.")
	}
	r := newRecorder(s, recording)
	s.recorder.Store(r)
	s.observers = append(s.observers, r)
	if start == fromCurrentScreen {
		r.resume()
	}
	return r, nil
}

// Mark adds a marker to the recording, and reports the recording's failure if it has failed.
func (s *Session) Mark(label string) error {
	r, err := s.addMarker(label)
	if err != nil {
		return err
	}
	r.spool.Sync()
	return r.recording.failure(r.spool.Err())
}

func (s *Session) addMarker(label string) (*recorder, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.activeRecorderLocked()
	if r == nil {
		return nil, fault.New(fault.Validation, "the session is not being recorded")
	}
	r.event(cast.Marker, screen.Redact(label, s.secrets))
	return r, nil
}

// activeRecorderLocked returns the recorder that still takes events, or nil.
func (s *Session) activeRecorderLocked() *recorder {
	r := s.recorder.Load()
	if r == nil || r.stopped {
		return nil
	}
	return r
}

// StopRecording ends the recording, if there is one. If it returns nil, the file is whole and closed.
func (s *Session) StopRecording() error {
	r := s.recorder.Load()
	if r == nil {
		return nil
	}
	return s.stopRecorder(r)
}

// stopRecorder leaves the recorder in place until its file is closed. So a Close at the same time waits for the file
// too, and no new recording can start on a file that is still being written.
func (s *Session) stopRecorder(r *recorder) error {
	s.mu.Lock()
	s.removeObserverLocked(r)
	r.stop()
	s.mu.Unlock()

	err := r.spool.Close()

	s.mu.Lock()
	s.recorder.CompareAndSwap(r, nil)
	s.mu.Unlock()
	return r.recording.failure(err)
}

// syncRecording waits until the recording's file has everything up to now, unless the file has stalled. Calls do this
// before they return, so that the file has what their caller has seen even if the host is killed straight afterwards.
// The session must not be locked.
func (s *Session) syncRecording() {
	if r := s.recorder.Load(); r != nil {
		r.spool.Sync()
	}
}

// throttleForRecording slows the reading of output down to the pace of a recording's file that is slow but has not
// stalled, so that the recording loses nothing. The session must not be locked.
func (s *Session) throttleForRecording() {
	if r := s.recorder.Load(); r != nil {
		r.spool.Throttle()
	}
}
