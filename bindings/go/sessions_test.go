package tuiharness_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func TestCreateWithOpts(t *testing.T) {
	f := newFixture(t)
	dir := t.TempDir()
	recording := filepath.Join(dir, "run.cast")
	session := must(f.client.CreateWithOpts(t.Context(), sdk.CreateOpts{
		Command: "sh", Args: []string{"-c", `echo "$WORD"; pwd; stty size; exec cat`},
		Rows: 6, Cols: 200, Env: map[string]string{"WORD": "given"}, Dir: dir, RecordPath: recording,
	}))
	f.shows(f.waitFor(session.ID, "6 200"), "given", dir, "6 200")
	must(f.client.Close(t.Context(), session.ID))
	if content := string(must(os.ReadFile(recording))); !strings.Contains(content, "given") {
		t.Errorf("the recording is %s", content)
	}
}

func TestCreateUsesTheCallersDirectoryAndFailsForAMissingProgram(t *testing.T) {
	f := newFixture(t)
	f.script("pwd; exec cat", must(os.Getwd()))
	_, err := f.client.Create(t.Context(), "no-such-program")
	wantCode(t, err, "LAUNCH_FAILED")
}

func TestListDescribesSessionsAsCreateDoes(t *testing.T) {
	f := newFixture(t)
	first := must(f.client.Create(t.Context(), "cat", "-v"))
	second := must(f.client.CreateWithOpts(t.Context(), sdk.CreateOpts{Command: "cat", Args: []string{}, Name: "b"}))
	if first.ID != "00000001" || first.Pid == 0 {
		t.Errorf("got %+v", first)
	}
	if listed := must(f.client.List(t.Context())); !reflect.DeepEqual(listed, []sdk.Session{first, second}) {
		t.Errorf("got %+v, want %+v and %+v", listed, first, second)
	}
}

func TestHandleTakesAnIDOrAName(t *testing.T) {
	f := newFixture(t)
	must(f.client.Create(t.Context(), "cat"))
	for _, id := range []string{f.shell(), "00000002", "2"} {
		if handle := must(f.client.Handle(t.Context(), id)); handle != 2 {
			t.Errorf("%s is %d", id, handle)
		}
	}
	_, err := f.client.Handle(t.Context(), "")
	wantCode(t, err, "SESSION_NOT_FOUND")
	_, err = f.client.Handle(t.Context(), "shel")
	wantCode(t, err, "SESSION_NOT_FOUND")
	if !strings.Contains(err.Error(), `did you mean "shell"`) {
		t.Errorf("got %v", err)
	}
}

func TestResize(t *testing.T) {
	f := newFixture(t)
	id := f.shell()
	f.ok(f.client.Resize(t.Context(), id, 7, 33))
	if size := must(f.client.Exec(t.Context(), id, "stty size", patient)).Output; size != "7 33" {
		t.Errorf("got %q", size)
	}
}

func TestRecordStartsFromTheCurrentScreen(t *testing.T) {
	f := newFixture(t)
	id := f.echoing("")
	recording := filepath.Join(t.TempDir(), "run.cast")
	f.ok(f.client.Record(t.Context(), id, recording))
	f.received(id, "")
	must(f.client.Close(t.Context(), id))
	var replayed struct{ Screen sdk.Screen }
	f.ok(f.client.Call(t.Context(), "replay", sdk.Params{"path": recording}, &replayed))
	f.shows(replayed.Screen, "ready:|")
}

func TestCloseGivesTheExitAndForgetsTheSession(t *testing.T) {
	f := newFixture(t)
	id := f.shell()
	f.ok(f.client.Type(t.Context(), id, "exit 4\n"))
	must(f.client.Wait(t.Context(), id, sdk.WaitExit(), patient))
	if exit := must(f.client.Close(t.Context(), id)); exit.Code == nil || *exit.Code != 4 {
		t.Errorf("got %+v", exit)
	}
	_, err := f.client.Close(t.Context(), id)
	wantCode(t, err, "SESSION_NOT_FOUND")
}
