package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/files"
)

const (
	stateVersion = 1
	// saveInterval is the least time between two writes of a running session's screen.
	saveInterval = time.Second
	sessionFile  = "session-%d.json"
	// lastIDFile is empty. Its name keeps a closed session's id from being used again, and cannot be half written.
	lastIDFile = "last-id-%d"
)

// storedSession is the content of a session's file. It has no environment.
type storedSession struct {
	Version int `json:"version"`
	api.SessionInfo
	// Screen is terminal output that draws the last screen.
	Screen string `json:"screen"`
}

// store keeps each session's last screen and exit status in the state directory.
type store struct {
	dir    string
	client *api.Client
	log    *log.Logger
	// skipped describes the files that could not be restored.
	skipped []string

	// mu keeps a save from bringing back the file of a session that has just been closed.
	mu        sync.Mutex
	lastID    int64
	stored    map[int64]bool
	following sync.WaitGroup
}

func (s *store) path(format string, id int64) string {
	return filepath.Join(s.dir, fmt.Sprintf(format, id))
}

// ask calls the table directly, and returns nil if that fails: the session has been closed.
func ask[R any](ctx context.Context, s *store, method string, params object) *R {
	result, _ := api.Invoke[*R](ctx, s.client, method, params)
	return result
}

func (s *store) restore(registry *api.Registry) {
	s.skipped, s.stored = []string{}, map[int64]bool{}
	entries, _ := os.ReadDir(s.dir) // it has just been locked, so it is there
	for _, file := range entries {
		var id int64
		if _, err := fmt.Sscanf(file.Name(), sessionFile, &id); err == nil && filepath.Base(s.path(sessionFile, id)) == file.Name() {
			if err := s.restoreSession(id); err != nil {
				s.skipped = append(s.skipped, fmt.Sprintf("%s: %v", s.path(sessionFile, id), err))
				s.log.Printf("skipped %s", s.skipped[len(s.skipped)-1])
			}
		} else if _, err := fmt.Sscanf(file.Name(), lastIDFile, &id); err == nil {
			s.lastID = max(s.lastID, id)
		} else if target, ok := files.Unfinished(file.Name()); ok && (strings.HasPrefix(target, "session-") || strings.HasPrefix(target, "last-id-")) { // a killed daemon's
			s.report(os.Remove(filepath.Join(s.dir, file.Name())))
		}
		registry.Reserve(id)
	}
}

func (s *store) restoreSession(id int64) error {
	content, err := os.ReadFile(s.path(sessionFile, id))
	if err != nil {
		return errors.Unwrap(err)
	}
	var session storedSession
	switch err := json.Unmarshal(content, &session); {
	case err != nil:
		return fmt.Errorf("it is damaged: %w", err)
	case session.Version != stateVersion || session.Session != id:
		return fmt.Errorf("it holds session %d in format %d, not session %d in format %d", session.Session, session.Version, id, stateVersion)
	}
	if err := s.client.Restore(session.SessionInfo, session.Screen); err != nil {
		return err
	}
	s.stored[id] = true
	return nil
}

// follow stores a new session now, and again after its screen changes or its program ends.
func (s *store) follow(ctx context.Context, id int64) {
	s.reserve(id)
	update := s.save(id)
	s.following.Go(func() {
		for update != nil && update.Screen.Exit == nil && ask[api.Update](ctx, s, "watch", object{"session": id, "after": update.Revision}) != nil {
			ask[api.WaitResult](ctx, s, "wait", object{"session": id, "exit": true, "timeout_ms": saveInterval.Milliseconds()})
			update = s.save(id)
		}
	})
}

func (s *store) reserve(id int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id > s.lastID && s.report(files.Write("the last id", s.path(lastIDFile, id), nil, privateFile)) {
		_ = os.Remove(s.path(lastIDFile, s.lastID)) // the first time, there is none
		s.lastID = id
	}
}

func (s *store) report(err error) (ok bool) {
	if err != nil {
		s.log.Print(err)
	}
	return err == nil
}

func (s *store) open() []api.SessionInfo {
	return ask[api.ListResult](context.Background(), s, "list", object{}).Sessions
}

func (s *store) save(id int64) *api.Update {
	s.mu.Lock()
	defer s.mu.Unlock()
	update := ask[api.Update](context.Background(), s, "watch", object{"session": id, "dump": true})
	for _, info := range s.open() {
		if info.Session == id && update != nil {
			info.Cols, info.Rows, info.Exit = update.Screen.Cols, update.Screen.Rows, update.Screen.Exit
			s.write(storedSession{stateVersion, info, update.Dump})
		}
	}
	return update
}

func (s *store) write(session storedSession) {
	content, err := json.Marshal(session)
	if s.report(err) && s.report(files.Write("the state", s.path(sessionFile, session.Session), content, privateFile)) {
		s.stored[session.Session] = true
	}
}

func (s *store) forgetClosed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	open := s.open()
	for id := range s.stored {
		if !slices.ContainsFunc(open, func(info api.SessionInfo) bool { return info.Session == id }) {
			s.report(os.Remove(s.path(sessionFile, id)))
			delete(s.stored, id)
		}
	}
}

// shutDown ends every program, and stores its screen from before that with its status from after.
func (s *store) shutDown() {
	s.following.Wait()
	var closing sync.WaitGroup
	for _, info := range s.open() {
		closing.Go(func() {
			update := ask[api.Update](context.Background(), s, "watch", object{"session": info.Session, "dump": true})
			closed := ask[api.CloseResult](context.Background(), s, "close", object{"session": info.Session})
			if update != nil && closed != nil {
				s.mu.Lock()
				defer s.mu.Unlock()
				info.Exit = closed.Exit
				s.write(storedSession{stateVersion, info, update.Dump})
			}
		})
	}
	closing.Wait()
}
