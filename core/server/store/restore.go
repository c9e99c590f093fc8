package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/files"
)

// Restore adds the stored sessions to the registry, as sessions whose programs have ended. It must run before
// any session is started.
func (s *Store) Restore() {
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		s.log.Print(err)
	}
	for _, entry := range entries {
		s.restoreFile(entry.Name())
	}
}

// Skipped describes each session's file that Restore could not use. Those files stay as they are.
func (s *Store) Skipped() []string { return s.skipped }

func (s *Store) restoreFile(name string) {
	if id, ok := idInName(name, sessionFile); ok {
		s.registry.Reserve(id) // A new session must not replace this file, even if it is skipped.
		if err := s.restoreSession(id); err != nil {
			s.skip(s.path(sessionFile, id), err)
		}
		return
	}
	if id, ok := idInName(name, lastIDFile); ok {
		s.registry.Reserve(id)
		s.lastID = max(s.lastID, id)
		return
	}
	if isUnfinishedWrite(name) {
		s.remove(filepath.Join(s.dir, name))
	}
}

func (s *Store) skip(path string, reason error) {
	description := fmt.Sprintf("%s: %v", path, reason)
	s.skipped = append(s.skipped, description)
	s.log.Printf("skipped %s", description)
}

// idInName returns the id in a file's name, if the name is exactly what the format gives for that id.
func idInName(name, format string) (int64, bool) {
	var id int64
	_, err := fmt.Sscanf(name, format, &id)
	return id, err == nil && name == fmt.Sprintf(format, id)
}

// isUnfinishedWrite reports whether a file is a temporary one that a killed daemon has left. Other programs'
// temporary files are not ours to remove.
func isUnfinishedWrite(name string) bool {
	target, ok := files.Unfinished(name)
	if !ok {
		return false
	}
	startsTarget := func(prefix string) bool { return strings.HasPrefix(target, prefix) }
	return slices.ContainsFunc([]string{sessionPrefix, threadPrefix, lastIDPrefix}, startsTarget)
}

func (s *Store) restoreSession(id int64) error {
	var session storedSession
	if err := readJSON(s.path(sessionFile, id), &session); err != nil {
		return err
	}
	if session.Version != formatVersion || session.Session != id {
		return fmt.Errorf("it holds session %d in format %d, not session %d in format %d",
			session.Session, session.Version, id, formatVersion)
	}
	conversation, err := s.readThread(id)
	if err != nil {
		s.skip(s.path(threadFile, id), err) // The session's screen can still be read.
	}
	if err := s.client.Restore(session.SessionInfo, session.Screen, conversation); err != nil {
		return err
	}
	s.stored[id] = true
	if conversation != nil {
		s.threads[id] = threadOnDisk{resumable: conversation.Resumption != nil}
	}
	return nil
}

// readJSON leaves the path out of its errors, because skip adds that.
func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	if err := json.Unmarshal(content, into); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	return nil
}
