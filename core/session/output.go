package session

import (
	"context"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	// readBytes is a little more than a terminal gives in one read.
	readBytes = 8 << 10
	// maxBufferedBytes is more than a terminal holds. A drain that has read this much has everything that was
	// written before it began, however fast a background job adds to it.
	maxBufferedBytes = 256 << 10
	// floodBytes is how much output without a pause is taken for a flood.
	floodBytes = 16 << 10
	// maxReplyBytes bounds the replies that wait for a program that does not read. Later ones are dropped.
	maxReplyBytes = 64 << 10
	// syncUpdateLimit is how long a program may keep a synchronized update open.
	syncUpdateLimit = time.Second
)

// readBuffers are shared so that an idle session holds none.
var readBuffers = sync.Pool{New: func() any { return new([readBytes]byte) }}

// readOutput feeds the terminal until it is closed.
func (s *Session) readOutput() {
	s.process.Watch(func() bool { return s.drain(floodBytes) })
}

// drain feeds the terminal what the program has written so far, up to about limit bytes, and reports whether that
// was all.
func (s *Session) drain(limit int) (empty bool) {
	s.throttleForRecording()
	buffer := readBuffers.Get().(*[readBytes]byte)
	defer readBuffers.Put(buffer)
	for total := 0; total < limit; {
		count := s.readOnce(buffer[:])
		if count == 0 {
			return true
		}
		total += count
	}
	return false
}

// readOnce reads with the session locked, so that output stays in order whichever goroutine drains. The read never
// blocks. After a panic it still returns the count.
func (s *Session) readOnce(buffer []byte) (count int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer fault.Recover(s.failLocked)
	if s.exit != nil {
		return 0
	}
	// A failed session still reads, or its program would block where a signal may not end it.
	count = s.process.Read(buffer)
	if count > 0 && s.failure == nil {
		s.feedLocked(buffer[:count])
	}
	return count
}

func (s *Session) feedLocked(output []byte) {
	if s.aside != nil {
		*s.aside = append(*s.aside, output...)
		s.notifyLocked()
		return
	}
	replies := s.terminal.Write(output)
	s.queueRepliesLocked(replies)
	for _, observer := range s.observers {
		observer.Feed(output)
	}
	s.limitSyncUpdateLocked()
	s.notifyLocked()
}

// syncUpdate is a synchronized update (DEC mode 2026), during which the terminal goes on showing the frame from
// before it. The zero value stands for none.
type syncUpdate struct {
	id uint64
	// timer ends the update if the program does not.
	timer *time.Timer
}

// limitSyncUpdateLocked starts the time limit of an update that has just been opened, and stops that of the last.
func (s *Session) limitSyncUpdateLocked() {
	id := s.terminal.SyncUpdateID()
	if id == s.syncUpdate.id {
		return
	}
	if s.syncUpdate.timer != nil {
		s.syncUpdate.timer.Stop()
	}
	s.syncUpdate = syncUpdate{id: id}
	if id != 0 {
		s.syncUpdate.timer = time.AfterFunc(syncUpdateLimit, func() { s.expireSyncUpdate(id) })
	}
}

func (s *Session) expireSyncUpdate(id uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer fault.Recover(s.failLocked)
	if s.terminal.SyncUpdateID() == id {
		s.terminal.EndSyncUpdate()
		s.notifyLocked()
	}
}

// queueRepliesLocked never blocks, because a program that does not read its replies must still be read from.
func (s *Session) queueRepliesLocked(replies []byte) {
	if len(replies) == 0 || len(s.replies) > maxReplyBytes {
		return
	}
	s.replies = append(s.replies, replies...)
	s.replyCount++
	if !s.replying {
		s.replying = true
		s.background(s.writeReplies)
	}
}

func (s *Session) writeReplies() {
	s.writing.lock()
	defer s.writing.unlock()
	for {
		replies := s.takeReplies()
		if replies == nil {
			return
		}
		_, _ = s.process.Write(context.Background(), replies, time.Time{}) // It fails only after the exit.
	}
}

// takeReplies empties the queue. If it returns nil, the caller must stop, since the next reply starts a new writer.
func (s *Session) takeReplies() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	replies := s.replies
	s.replies = nil
	s.replying = replies != nil
	return replies
}

// publishExit makes the exit known once the program's output has been read. It does not wait for the end of the
// output, which never comes while a background job holds the terminal.
func (s *Session) publishExit() {
	defer close(s.finished)
	defer s.process.Close()
	exit := s.process.Wait()
	s.drain(maxBufferedBytes)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.exit = &exit
	s.terminal.EndSyncUpdate()
	s.handover = s.handoverLocked(s.process.Mode())
	s.limitSyncUpdateLocked()
	s.notifyLocked()
}
