package live

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/coder/websocket"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
)

// A process shares its sessions through two entries in a folder of the state directory. ID.sock is a local socket.
// ID.name has the process's name, and is locked for as long as the process lives. That file is what a view looks
// for, because a socket is no file on Windows.
const (
	sharesFolder = "mcp"
	socketSuffix = ".sock"
	nameSuffix   = ".name"
	idLength     = 8

	privateDir  = 0o700
	privateFile = 0o600
)

// Sharing says what a process shares with the live views of its user.
type Sharing struct {
	Table    Table
	StateDir string
	// Name is the heading above its sessions.
	Name string
	// Token, if set, is required of a view, as the daemon requires it.
	Token string
}

// Share lets live views reach a table's sessions, until stop is called.
func Share(sharing Sharing) (stop func(), err error) {
	findShares(sharing.StateDir) // This clears up after killed processes, also for a user who never opens a view.
	base := filepath.Join(sharing.StateDir, sharesFolder, rand.Text()[:idLength])
	if err := os.MkdirAll(filepath.Dir(base), privateDir); err != nil {
		return nil, fault.File("make", filepath.Dir(base), err)
	}
	listener, err := local.Listen(base + socketSuffix)
	if err != nil {
		return nil, fault.File("listen on", base+socketSuffix, err)
	}
	nameFile, err := announce(base+nameSuffix, sharing.Name)
	if err != nil {
		listener.Close()
		return nil, fault.File("write", base+nameSuffix, err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() { _ = serve(ctx, listener, http.HandlerFunc(sharing.serveSocket)) }() // A view shows that it has failed.
	return func() {
		cancel()
		listener.Close()
		nameFile.Close()
		removeShare(base)
	}, nil
}

// announce writes the name only once it has the lock. Others leave an empty file alone, so the lock is free.
func announce(path, name string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, privateFile)
	if err != nil {
		return nil, err
	}
	local.TryLock(file)
	if _, err := file.WriteString(name); err != nil {
		file.Close()
		_ = os.Remove(path) // The first error says more.
		return nil, err
	}
	return file, nil
}

func (s Sharing) serveSocket(w http.ResponseWriter, request *http.Request) {
	if refusal := server.CheckToken(request, s.Token); refusal != nil {
		server.Refuse(w, http.StatusUnauthorized, refusal)
		return
	}
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return // Accept has answered the request.
	}
	serveCalls(request.Context(), socket, s.call)
}

func (s Sharing) call(ctx context.Context, method string, params object) (any, error) {
	if err := checkMethod(method); err != nil {
		return nil, err
	}
	var result json.RawMessage
	err := s.Table.Call(ctx, method, params, &result)
	return result, err
}

// share is what a view knows of a process that shares its sessions.
type share struct{ id, name, socket string }

// findShares returns the shares of the processes that are running, and removes those of the others.
func findShares(stateDir string) []share {
	folder := filepath.Join(stateDir, sharesFolder)
	entries, _ := os.ReadDir(folder) // The folder is missing until a process has shared something.
	var shares []share
	for _, entry := range entries {
		id, isNameFile := strings.CutSuffix(entry.Name(), nameSuffix)
		if !isNameFile {
			continue
		}
		base := filepath.Join(folder, id)
		name, _ := os.ReadFile(base + nameSuffix)
		switch {
		case len(name) == 0: // Its process is about to write it, or has just removed it.
		case isAbandoned(base + nameSuffix):
			removeShare(base)
		default:
			shares = append(shares, share{id: id, name: string(name), socket: base + socketSuffix})
		}
	}
	return shares
}

func isAbandoned(path string) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, privateFile)
	if err != nil {
		return false
	}
	defer file.Close()
	return local.TryLock(file)
}

// removeShare ignores errors, since another process may have been quicker.
func removeShare(base string) {
	_ = os.Remove(base + socketSuffix)
	_ = os.Remove(base + nameSuffix)
}
