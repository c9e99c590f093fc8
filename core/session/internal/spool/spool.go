// Package spool writes a file in the background, behind a bounded buffer.
package spool

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	// maxBacklogBytes is how far a file may fall behind before its spool fails.
	maxBacklogBytes = 16 << 20
	// throttleBytes is the backlog at which the producer is made to wait for a file that is merely slow.
	throttleBytes = 1 << 20
	// writeDelay is how long data is collected while nobody waits for it. Waking the goroutine for each piece of a
	// flood would cost more than writing it.
	writeDelay = 5 * time.Millisecond
	// lagLimit is how long data may stay unwritten before nobody waits for the file any more.
	lagLimit = time.Second
	// flushLimit bounds the waits that need the file's answer: for its first bytes, and for its last.
	flushLimit = 3 * time.Second
	// abortLimit bounds the wait for the goroutine of a failed spool. That ends at once, unless it is stuck in a
	// system call that cannot be interrupted.
	abortLimit = time.Second
)

// The failures that come from a file that does not keep up.
var (
	ErrTooFarBehind = fmt.Errorf("the file fell more than %d MiB behind, so it lacks the rest", maxBacklogBytes>>20)
	ErrStalled      = fmt.Errorf("the file did not take its data within %v, so it is incomplete", flushLimit)
)

// File is the part of *os.File that a spool uses.
type File interface {
	io.WriteCloser
	SetWriteDeadline(deadline time.Time) error
}

// Spool is an io.Writer that never blocks. A goroutine of its own opens, writes and closes the file, so a file that
// stalls can hold up nothing else. The first failure ends the spool.
type Spool struct {
	// failed ends with the first failure as its cause.
	failed context.Context
	fail   context.CancelCauseFunc
	// wake tells the goroutine to look at the fields below again.
	wake chan struct{}
	// done is closed when the goroutine has closed the file.
	done chan struct{}

	mu sync.Mutex
	// writing is on its way to the file, and queued comes next. Either may be nil.
	writing *batch
	queued  *batch
	closing bool
}

// buffers keeps a flood from making garbage as fast as it makes output.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// batch is data that goes to the file in one write.
type batch struct {
	data *bytes.Buffer
	// since is when its first byte was queued.
	since time.Time
	// written is closed once the file has all of it.
	written chan struct{}
}

// New starts a spool, whose goroutine calls open. Close must be called in the end.
func New(open func() (File, error)) *Spool {
	s := &Spool{wake: make(chan struct{}, 1), done: make(chan struct{})}
	s.failed, s.fail = context.WithCancelCause(context.Background())
	go s.run(open)
	return s
}

// Err returns the spool's first failure, or nil.
func (s *Spool) Err() error { return context.Cause(s.failed) }

// Write queues all of data or none of it.
func (s *Spool) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.backlogLocked().bytes > maxBacklogBytes {
		s.fail(ErrTooFarBehind)
	}
	if err := s.Err(); err != nil {
		s.queued = nil
		return 0, err
	}
	if s.queued == nil {
		s.queued = &batch{data: buffers.Get().(*bytes.Buffer), since: time.Now(), written: make(chan struct{})}
		time.AfterFunc(writeDelay, s.wakeWriter)
	}
	return s.queued.data.Write(data)
}

func (s *Spool) wakeWriter() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// backlog is the data that a file does not have yet.
type backlog struct {
	bytes int
	// since is when the oldest byte was queued.
	since time.Time
	// written is closed once the file has all of it.
	written <-chan struct{}
}

func (s *Spool) backlog() backlog {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.backlogLocked()
}

func (s *Spool) backlogLocked() backlog {
	var result backlog
	for _, unwritten := range []*batch{s.writing, s.queued} {
		if unwritten == nil {
			continue
		}
		if result.since.IsZero() {
			result.since = unwritten.since
		}
		result.bytes += unwritten.data.Len()
		result.written = unwritten.written
	}
	return result
}

// Sync waits until the file has everything so far, unless it has stalled.
func (s *Spool) Sync() { s.catchUp(0) }

// Throttle waits for a file that is far behind, unless it has stalled. A producer that calls it between its writes
// is slowed down to the file's pace, and so loses nothing.
func (s *Spool) Throttle() { s.catchUp(throttleBytes) }

// catchUp waits for the file to take the backlog, if that is larger than tolerated. The time counts from when the
// backlog began, so a file that has stalled delays its callers only once.
func (s *Spool) catchUp(toleratedBytes int) {
	if behind := s.backlog(); behind.bytes > toleratedBytes {
		s.await(behind.written, lagLimit-time.Since(behind.since))
	}
}

// Flush waits for the file to take the backlog, and fails the spool if it does not.
func (s *Spool) Flush() error {
	if behind := s.backlog(); behind.bytes > 0 {
		s.require(behind.written)
	}
	return s.Err()
}

// Close writes what is queued and closes the file. It may be called again, and from several goroutines.
func (s *Spool) Close() error {
	s.mu.Lock()
	s.closing = true
	s.mu.Unlock()

	s.require(s.done)
	select {
	case <-s.done:
	case <-time.After(abortLimit):
	}
	return s.Err()
}

// require fails the spool unless an event comes within flushLimit.
func (s *Spool) require(event <-chan struct{}) {
	happened := s.await(event, flushLimit)
	if !happened {
		s.fail(ErrStalled)
	}
}

// await wakes the goroutine and waits for an event of it, but not beyond the limit or the spool's failure.
func (s *Spool) await(event <-chan struct{}, limit time.Duration) (happened bool) {
	s.wakeWriter()
	select {
	case <-event:
		return true
	case <-s.failed.Done():
		return false
	case <-time.After(limit):
		return false
	}
}

// run is the spool's goroutine.
func (s *Spool) run(open func() (File, error)) {
	defer close(s.done)
	defer fault.Recover(func(failure *fault.Error) { s.fail(failure) })
	file, err := open()
	if err != nil {
		s.fail(err)
		return
	}
	// A deadline interrupts a write to a pipe or a terminal. Nothing can interrupt one to a disk.
	stop := context.AfterFunc(s.failed, func() { _ = file.SetWriteDeadline(time.Now()) })
	defer stop()
	if err := s.writeBatches(file); err != nil {
		s.fail(err)
	}
	if err := file.Close(); err != nil {
		s.fail(err)
	}
}

// writeBatches returns when the spool has failed, or is closing and has nothing left to write.
func (s *Spool) writeBatches(file io.Writer) error {
	for s.Err() == nil {
		next, closing := s.takeBatch()
		switch {
		case next != nil:
			if _, err := file.Write(next.data.Bytes()); err != nil {
				return err
			}
			close(next.written)
		case closing:
			return nil
		default:
			select {
			case <-s.wake:
			case <-s.failed.Done():
			}
		}
	}
	return nil
}

// takeBatch lets go of the batch that has been written, and returns the next one or nil.
func (s *Spool) takeBatch() (next *batch, closing bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writing != nil {
		s.writing.data.Reset()
		buffers.Put(s.writing.data)
	}
	s.writing = s.queued
	s.queued = nil
	return s.writing, s.closing
}
