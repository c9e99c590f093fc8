package store_test

import (
	"context"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server/store"
)

type object = map[string]any

// daemon uses a store as the real one does.
type daemon struct {
	*testing.T
	store  *store.Store
	client *api.Client
	// running is the context of the sessions that are followed.
	running context.Context
	cancel  context.CancelFunc
}

func start(t *testing.T, dir string) *daemon {
	t.Helper()
	registry := api.NewRegistry(os.Environ)
	opened, err := store.Open(dir, registry, log.New(io.Discard, "", 0))
	if err != nil {
		t.Fatal(err)
	}
	opened.Restore()
	d := &daemon{T: t, store: opened, client: registry.NewClient()}
	d.running, d.cancel = context.WithCancel(t.Context())
	t.Cleanup(d.stop)
	return d
}

func (d *daemon) stop() {
	d.cancel()
	d.store.CloseSessions()
	d.store.Unlock()
}

func call[R any](d *daemon, method string, params object) R {
	d.Helper()
	result, err := api.Invoke[R](d.Context(), d.client, method, params)
	if err != nil {
		d.Fatalf("%s: %v", method, err)
	}
	return result
}

func (d *daemon) spawn(script string) int64 {
	d.Helper()
	params := object{"command": "sh", "args": []string{"-c", script}, "rows": 3}
	id := call[*api.SpawnResult](d, "spawn", params).Session
	d.store.Follow(d.running, id)
	return id
}

func (d *daemon) read(id int64) api.ReadResult {
	d.Helper()
	return call[api.ReadResult](d, "read", object{"session": id})
}

func writeFiles(t *testing.T, dir string, contents map[string]string) {
	t.Helper()
	for name, content := range contents {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func expectFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, want) {
		t.Errorf("the directory has %q, want %q", names, want)
	}
}

func TestTheReleasedFormatOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../tests/released/state-1")); err != nil {
		t.Fatal(err)
	}
	d := start(t, dir)
	screen := d.read(call[*api.SessionInfo](d, "find", object{"name": "kept"}).Session)
	if !slices.Equal(screen.Lines, []string{"red 日本 12:34", "second", ""}) || *screen.Exit.Code != 3 {
		t.Errorf("got %q and %v", screen.Lines, screen.Exit)
	}
	if id := d.spawn("true"); id != 3 {
		t.Errorf("the next id is %d, although 2 has been used", id)
	}
}

func TestTheNextDaemonHasTheScreenFromBeforeTheProgramWasEnded(t *testing.T) {
	dir := t.TempDir()
	first := start(t, dir)
	id := first.spawn(`trap 'printf "\033[2J"; exit 7' HUP; read line; echo "got $line"; read line`)
	call[any](first, "send", object{"session": id, "submit": "it"})
	call[any](first, "wait", object{"session": id, "text": "got it", "timeout_ms": 30_000})
	first.stop()

	screen := start(t, dir).read(id)
	if screen.Lines[1] != "got it" || screen.Exit.Code == nil || *screen.Exit.Code != 7 {
		t.Errorf("got %q and %v", screen.Lines, screen.Exit)
	}
}

func TestAClosedSessionLeavesOnlyItsID(t *testing.T) {
	dir := t.TempDir()
	first := start(t, dir)
	first.spawn("exec cat")
	closed := first.spawn("exec cat")
	expectFiles(t, dir, "daemon.lock", "last-id-2", "session-1.json", "session-2.json")
	call[any](first, "close", object{"session": closed})
	first.store.ForgetClosed()
	first.stop()
	expectFiles(t, dir, "daemon.lock", "last-id-2", "session-1.json")

	if id := start(t, dir).spawn("true"); id != 3 {
		t.Errorf("the next id is %d", id)
	}
}

func TestAFileThatCannotBeRestoredIsReportedAndKept(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"session-4.json": `{"version":1,"sess`,
		"session-5.json": `{"version":2,"session":5}`,
	})
	d := start(t, dir)
	skipped := strings.Join(d.store.Skipped(), "\n")
	for _, want := range []string{"session-4.json: it is damaged", "session-5.json: it holds session 5 in format 2"} {
		if !strings.Contains(skipped, want) {
			t.Errorf("%q is not in %q", want, skipped)
		}
	}
	d.spawn("true")
	d.store.ForgetClosed()
	d.stop()
	expectFiles(t, dir, "daemon.lock", "last-id-6", "session-4.json", "session-5.json", "session-6.json")
}

func TestOnlyADaemonsOwnUnfinishedWritesAreRemoved(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		".tuiharness-A-session-1.json": "",
		".tuiharness-B-last-id-1":      "",
		".tuiharness-C-picture.png":    "",
		"session-1.json.old":           "",
	})
	start(t, dir)
	expectFiles(t, dir, ".tuiharness-C-picture.png", "daemon.lock", "session-1.json.old")
}

func TestADirectoryHasOneDaemonAtATime(t *testing.T) {
	dir := t.TempDir()
	first := start(t, dir)
	_, err := store.Open(dir, api.NewRegistry(os.Environ), log.Default())
	if err == nil || fault.From(err).Code != fault.DaemonAlreadyRunning {
		t.Errorf("opening it again: %v", err)
	}
	if !store.IsLocked(dir) {
		t.Error("it is not locked while in use")
	}
	first.stop()
	if store.IsLocked(dir) {
		t.Error("it is still locked")
	}
}
