// Package store keeps the daemon's state directory, so that a session's last screen, exit status and conversation can
// still be read after the daemon has stopped or was killed. The directory has these files:
//
//	daemon.lock       locked by the daemon that uses the directory
//	session-ID.json   one for each session that has not been closed
//	thread-ID.json    one more for each of those that holds a conversation
//	last-id-ID        empty; its name has the highest id that was given out
//
// The last id keeps a closed session's id from being used again. It is in a file's name because a name cannot be
// half written.
package store

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/tuiharness/tuiharness/core/api"
)

const (
	formatVersion = 1

	sessionPrefix = "session-"
	sessionFile   = sessionPrefix + "%d.json"
	threadPrefix  = "thread-"
	threadFile    = threadPrefix + "%d.json"
	lastIDPrefix  = "last-id-"
	lastIDFile    = lastIDPrefix + "%d"

	privateFile = 0o600
	privateDir  = 0o700
)

// storedSession is the content of a session's file. It leaves out the environment, which may hold secrets.
type storedSession struct {
	Version int `json:"version"`
	api.SessionInfo
	// Screen is terminal output that draws the last screen.
	Screen string `json:"screen"`
}

// Store is a locked state directory, and the registry whose sessions it keeps.
type Store struct {
	dir      string
	lock     *os.File
	registry *api.Registry
	client   *api.Client
	log      *log.Logger
	skipped  []string
	// following counts the goroutines of Follow.
	following sync.WaitGroup

	// mu also spans reading a session and writing its file, so that a save cannot bring back the file of a
	// session that has just been closed.
	mu     sync.Mutex
	lastID int64
	// stored has the sessions that have a file.
	stored map[int64]bool
	// threads has what is in the file of each conversation, by its session.
	threads map[int64]threadOnDisk
}

// Open locks a state directory, which it makes if necessary. A later failure to read or write a file there does
// not fail any session, and goes to the log.
func Open(dir string, registry *api.Registry, log *log.Logger) (*Store, error) {
	lock, err := lockDir(dir)
	if err != nil {
		return nil, err
	}
	return &Store{
		dir:      dir,
		lock:     lock,
		registry: registry,
		client:   registry.NewClient(),
		log:      log,
		skipped:  []string{},
		stored:   map[int64]bool{},
		threads:  map[int64]threadOnDisk{},
	}, nil
}

// path takes sessionFile, threadFile or lastIDFile as its format.
func (s *Store) path(format string, id int64) string {
	return filepath.Join(s.dir, fmt.Sprintf(format, id))
}

func (s *Store) remove(path string) {
	if err := os.Remove(path); err != nil {
		s.log.Print(err)
	}
}

// object is a JSON object.
type object = map[string]any

func (s *Store) openSessions() ([]api.SessionInfo, error) {
	listed, err := api.Invoke[*api.ListResult](context.Background(), s.client, "list", object{})
	if err != nil {
		return nil, err
	}
	return listed.Sessions, nil
}
