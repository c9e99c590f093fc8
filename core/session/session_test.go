package session_test

import (
	"bytes"
	"syscall"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// fragile is a terminal with a bug.
type fragile struct{ term.Emulator }

func (f fragile) Write(output []byte) []byte {
	if bytes.Contains(output, []byte("!")) {
		panic("a bug")
	}
	return f.Emulator.Write(output)
}

func TestAPanicFailsOnlyItsOwnSession(t *testing.T) {
	run := func(script string) (*session.Session, error) {
		terminal := fragile{xterm.New(term.Options{Cols: 20, Rows: 5, Theme: screen.Themes["dark"]})}
		started, err := session.Start(proc.Command{Name: "sh", Args: []string{"-c", script}}, terminal, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		_, err = started.Wait(t.Context(), session.Ended(), time.Minute)
		return started, err
	}
	broken, err := run("echo !; cat")
	if failure := fault.From(err); failure.Code != fault.Internal || failure.Context["stack"] == nil {
		t.Errorf("got %+v", failure)
	}
	healthy, err := run("echo fine")
	if view, closeErr := healthy.Close(proc.Hangup, 0); err != nil || closeErr != nil || view.Lines()[0] != "fine" {
		t.Errorf("the other session: %v, %v", err, closeErr)
	}
	if _, err := broken.Close(proc.Hangup, time.Minute); err == nil || syscall.Kill(broken.Pid(), 0) == nil {
		t.Errorf("after its close: %v", err)
	}
}
