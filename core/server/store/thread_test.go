package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/thread"
)

func (d *daemon) openThread() int64 {
	d.Helper()
	params := object{"command": "sh", "prompt": `^\$ $`, "env": object{"PS1": "$ "}, "name": "work"}
	id := call[*api.AgentResult](d, "agent_launch", params).Session
	d.store.Follow(d.running, id)
	return id
}

func TestAThreadIsReadAfterAKillWithoutItsSecrets(t *testing.T) {
	dir := t.TempDir()
	killed := start(t, dir)
	id := killed.openThread()
	call[any](killed, "send", object{"session": id, "text": "key="})
	call[any](killed, "send", object{"session": id, "submit": "hunter2", "secret": true})
	call[any](killed, "agent_ask", object{"session": id, "prompt": "echo the key is $key"})
	call[any](killed, "agent_ask", object{"session": id, "prompt": "sleep 999", "wait": false})
	killed.store.SaveThreads()
	left := t.TempDir()
	for _, name := range []string{"session-1.json", "thread-1.json"} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || strings.Contains(string(content), "hunter2") {
			t.Fatalf("%s has %s: %v", name, content, err)
		}
		writeFiles(t, left, map[string]string{name: string(content)})
	}

	d := start(t, left)
	state := call[api.ThreadState](d, "thread_state", object{"session": id}).State
	var texts string
	for _, message := range state.Messages {
		texts += thread.TextOf(message.Parts) + "|"
	}
	if !strings.Contains(texts, "echo the key is $key|the key is ") || state.Status.Phase != thread.Idle {
		t.Errorf("the thread is %s, with %s", state.Status.Phase, texts)
	}
	cutShort, _ := state.Messages.Turn(state.Messages.LatestPrompt())
	if failure := cutShort.Messages[0].Error; failure == nil || failure.Code != "SESSION_EXITED" {
		t.Errorf("the turn that was running has the error %+v", failure)
	}
	call[any](d, "close", object{"session": id})
	d.store.ForgetClosed()
	expectFiles(t, left, "daemon.lock")
}

func TestTheStoredFormatOfAThreadOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../tests/released/state-with-thread-1")); err != nil {
		t.Fatal(err)
	}
	d := start(t, dir)
	messages := call[api.ThreadState](d, "thread_state", object{"session": 1}).State.Messages
	if len(messages) != 2 || thread.TextOf(messages[1].Parts) != "Hi" || messages[1].Parts[1].Output != "42" {
		t.Errorf("the messages are %+v", messages)
	}
	// The launch's parameters are read before the variable that it has set is missed.
	_, err := api.Invoke[any](t.Context(), d.client, "agent_resume", object{"session": 1, "base_env": object{}})
	if err == nil || !strings.Contains(err.Error(), "the variable KEY") {
		t.Errorf("resuming gives the error %v", err)
	}
}

func TestASessionOpensWithoutItsThreadsFile(t *testing.T) {
	dir := t.TempDir()
	first := start(t, dir)
	id := first.openThread()
	first.stop()
	writeFiles(t, dir, map[string]string{"thread-1.json": "{"})

	d := start(t, dir)
	if skipped := d.store.Skipped(); len(skipped) != 1 || d.read(id).Lines[0] != "$" {
		t.Errorf("skipped %q, and the screen is %q", skipped, d.read(id).Lines)
	}
	d.stop()

	// The first release has stored a thread's session in this way.
	if err := os.Remove(filepath.Join(dir, "thread-1.json")); err != nil {
		t.Fatal(err)
	}
	d = start(t, dir)
	if skipped := d.store.Skipped(); len(skipped) != 0 || d.read(id).Lines[0] != "$" {
		t.Errorf("skipped %q, and the screen is %q", skipped, d.read(id).Lines)
	}
}
