package store

import (
	"context"
	"encoding/json"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/files"
)

// saveInterval is the least time between two writes of a running session's screen.
const saveInterval = time.Second

// Follow stores a new session now. Until ctx ends, it stores it again after each change, and when its program ends.
func (s *Store) Follow(ctx context.Context, id int64) {
	s.saveLastID(id)
	saved, err := s.save(id)
	if err != nil {
		return // The session has been closed already.
	}
	s.following.Go(func() { s.saveChanges(ctx, id, saved) })
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saveThreadLocked(id)
	if _, isThread := s.threads[id]; isThread {
		s.following.Go(func() { s.saveThreadChanges(ctx, id) })
	}
}

// saveChanges returns when ctx or the program has ended, or the session is closed.
func (s *Store) saveChanges(ctx context.Context, id int64, saved *api.Update) {
	for saved.Screen.Exit == nil {
		_, err := api.Invoke[any](ctx, s.client, "watch", object{"session": id, "after": saved.Revision})
		if err != nil {
			return
		}
		// This wait spaces the writes, but lets an exit be stored at once. It usually times out.
		untilExit := object{"session": id, "exit": true, "timeout_ms": saveInterval.Milliseconds()}
		_, _ = api.Invoke[any](ctx, s.client, "wait", untilExit)

		saved, err = s.save(id)
		if err != nil {
			return
		}
	}
}

func (s *Store) saveLastID(id int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id <= s.lastID {
		return
	}
	if err := files.Write("the last id", s.path(lastIDFile, id), nil, privateFile); err != nil {
		s.log.Print(err)
		return
	}
	_ = os.Remove(s.path(lastIDFile, s.lastID)) // Before the first session, there is no such file.
	s.lastID = id
}

// save writes a session's file, and returns the state that it has written. It fails if the session is closed.
func (s *Store) save(id int64) (*api.Update, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	update, err := s.dump(id)
	if err != nil {
		return nil, err
	}
	byID := object{"name": strconv.FormatInt(id, 10)}
	info, err := api.Invoke[*api.SessionInfo](context.Background(), s.client, "find", byID)
	if err != nil {
		return nil, err
	}
	// The session may have changed since the dump, and the file must describe the dumped screen.
	info.Cols = update.Screen.Cols
	info.Rows = update.Screen.Rows
	info.Exit = update.Screen.Exit
	s.writeLocked(*info, update.Dump)
	return update, nil
}

// dump returns a session's screen, together with the terminal output that draws it again.
func (s *Store) dump(id int64) (*api.Update, error) {
	return api.Invoke[*api.Update](context.Background(), s.client, "watch", object{"session": id, "dump": true})
}

func (s *Store) writeLocked(info api.SessionInfo, dump string) {
	content, err := json.Marshal(storedSession{Version: formatVersion, SessionInfo: info, Screen: dump})
	if err != nil {
		s.log.Print(err)
		return
	}
	if err := files.Write("the state", s.path(sessionFile, info.Session), content, privateFile); err != nil {
		s.log.Print(err)
		return
	}
	s.stored[info.Session] = true
}

// ForgetClosed removes the files of the sessions that have been closed.
func (s *Store) ForgetClosed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	sessions, err := s.openSessions()
	if err != nil {
		s.log.Print(err)
		return
	}
	isOpen := map[int64]bool{}
	for _, info := range sessions {
		isOpen[info.Session] = true
	}
	for id := range s.stored {
		if !isOpen[id] {
			s.remove(s.path(sessionFile, id))
			delete(s.stored, id)
		}
	}
	for id := range s.threads {
		if !isOpen[id] {
			s.remove(s.path(threadFile, id))
			delete(s.threads, id)
		}
	}
}

// CloseSessions ends every program, and keeps its file for the next daemon. The contexts given to Follow must
// have ended.
func (s *Store) CloseSessions() {
	s.following.Wait()
	s.SaveThreads()
	sessions, err := s.openSessions()
	if err != nil {
		s.log.Print(err)
		return
	}
	var closing sync.WaitGroup
	for _, info := range sessions {
		closing.Go(func() { s.closeAndSave(info) })
	}
	closing.Wait()
}

// closeAndSave stores the screen from before the program ends, because many programs clear it as they exit.
func (s *Store) closeAndSave(info api.SessionInfo) {
	update, dumpErr := s.dump(info.Session)
	s.mu.Lock()
	params := object{"session": info.Session, "keep": s.threads[info.Session].resumable}
	s.mu.Unlock()
	closed, err := api.Invoke[*api.CloseResult](context.Background(), s.client, "close", params)
	if dumpErr != nil || err != nil {
		return // The file from the last save stays.
	}
	info.Exit = closed.Exit
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writeLocked(info, update.Dump)
}
