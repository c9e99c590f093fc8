package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/files"
)

// storedThread is the content of a conversation's file. That is apart from its session's, because it is large and
// changes less often than the screen.
type storedThread struct {
	Version int `json:"version"`
	api.SavedThread
}

// threadOnDisk describes a conversation's file.
type threadOnDisk struct {
	revision int64
	// digest tells whether a later revision has anything new to store. Most only change the screen's hash.
	digest [sha256.Size]byte
	// resumable says that the file names a workspace, which then has to outlive this daemon.
	resumable bool
}

// saveThreadChanges returns when ctx or the program has ended, or the session is closed.
func (s *Store) saveThreadChanges(ctx context.Context, id int64) {
	params := object{"session": id}
	for {
		update, err := api.Invoke[api.ThreadState](ctx, s.client, "thread_state", params)
		if err != nil {
			return
		}
		s.mu.Lock()
		s.saveThreadLocked(id)
		s.mu.Unlock()
		if params["after"] == update.Revision {
			return // The call returns without a change only after the program's end.
		}
		params["after"] = update.Revision
		select {
		case <-ctx.Done():
		case <-time.After(saveInterval):
		}
	}
}

// SaveThreads stores each conversation that has changed. The daemon calls it before it tells a client of a turn's end,
// so that what a client has seen is not lost.
func (s *Store) SaveThreads() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id := range s.threads {
		s.saveThreadLocked(id)
	}
}

// saveThreadLocked does nothing for a session that is closed or holds no conversation.
func (s *Store) saveThreadLocked(id int64) {
	conversation, secrets := s.client.Thread(id)
	if conversation == nil {
		return
	}
	onDisk, hasFile := s.threads[id]
	revision := conversation.Revision()
	if hasFile && revision == onDisk.revision {
		return
	}
	saved := conversation.Save(secrets)
	content, err := json.Marshal(storedThread{Version: formatVersion, SavedThread: saved})
	if err != nil {
		s.log.Print(err)
		return
	}
	digest := sha256.Sum256(content)
	if digest != onDisk.digest {
		if err := files.Write("the conversation", s.path(threadFile, id), content, privateFile); err != nil {
			s.log.Print(err)
			return
		}
	}
	s.threads[id] = threadOnDisk{revision: revision, digest: digest, resumable: saved.Resumption != nil}
	if saved.Resumption != nil {
		conversation.Workspace.OutliveHost()
	}
}

// readThread returns nil if a session has no such file.
func (s *Store) readThread(id int64) (*api.SavedThread, error) {
	var stored storedThread
	err := readJSON(s.path(threadFile, id), &stored)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if stored.Version != formatVersion {
		return nil, fmt.Errorf("it is in format %d, not %d", stored.Version, formatVersion)
	}
	return &stored.SavedThread, nil
}
