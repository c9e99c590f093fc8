//go:build unix

package proc

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
)

// patience bounds the waits for something that must happen.
const patience = time.Minute

// onEachBackend runs a test of what every back end must do.
func onEachBackend(t *testing.T, test func(t *testing.T, backend Backend)) {
	t.Run("native", func(t *testing.T) { test(t, native) })
	t.Run("portable", func(t *testing.T) { test(t, portableBackend{}) })
	t.Run("without a keeper", func(t *testing.T) {
		original := Keeper
		Keeper = ""
		defer func() { Keeper = original }()
		test(t, native)
	})
}

// program is a real program with the output that it has written so far.
type program struct {
	*Process
	t      *testing.T
	output strings.Builder
}

func startScript(t *testing.T, backend Backend, script string) *program {
	t.Helper()
	process, err := startOn(backend, Command{Name: "sh", Args: []string{"-c", script}}, 80, 24)
	if err != nil {
		t.Fatal(err)
	}
	p := &program{Process: process, t: t}
	t.Cleanup(func() {
		defer process.Close()
		p.discardOutput()
		if err := process.End(Kill, 0); err != nil {
			t.Error(err)
		}
	})
	return p
}

// discardOutput reads on from now, as a session does. On macOS a session's leader does not exit with output unread.
func (p *program) discardOutput() {
	buffer := make([]byte, 4096)
	go p.Watch(func() (empty bool) { return p.Read(buffer) == 0 })
}

// await polls for a state that no event announces.
func (p *program) await(what string, holds func() bool) {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for !holds() {
		if time.Now().After(deadline) {
			p.t.Fatalf("timed out waiting for %s; the output is %q", what, p.output.String())
		}
		time.Sleep(time.Millisecond)
	}
}

func (p *program) awaitOutput(text string) {
	p.t.Helper()
	buffer := make([]byte, 4096)
	p.await(text, func() bool {
		count := p.Read(buffer)
		p.output.Write(buffer[:count])
		return strings.Contains(p.output.String(), text)
	})
}

func (p *program) send(input string) {
	p.t.Helper()
	if _, err := p.Write(p.t.Context(), []byte(input), time.Time{}); err != nil {
		p.t.Fatal(err)
	}
}

func TestAProgramReadsWritesAndExits(t *testing.T) {
	onEachBackend(t, func(t *testing.T, backend Backend) {
		p := startScript(t, backend, `stty size; read name; stty size; echo "hello $name"; exit 5`)
		p.awaitOutput("24 80")
		if err := p.Resize(30, 5); err != nil {
			t.Fatal(err)
		}
		p.send("you\r")
		p.awaitOutput("5 30\r\nhello you")
		p.discardOutput()
		if exit := p.Wait(); exit.Code == nil || *exit.Code != 5 {
			t.Errorf("the program %v", exit)
		}
	})
}

func TestModeFollowsTheProgram(t *testing.T) {
	onEachBackend(t, func(t *testing.T, backend Backend) {
		p := startScript(t, backend, `echo line; read x; stty raw; echo raw; exec sleep 600`)
		p.awaitOutput("line")
		if mode := p.Mode(); !mode.LineMode || mode.Foreground != p.job {
			t.Errorf("at first: %+v", mode)
		}
		p.send("\r")
		p.awaitOutput("raw")
		if p.Mode().LineMode {
			t.Error("the terminal is still in line mode")
		}
		p.Close()
		if mode := p.Mode(); mode != (Mode{}) {
			t.Errorf("after Close: %+v", mode)
		}
	})
}

func TestInputThatIsNotReadIsPendingAndThenBlocks(t *testing.T) {
	onEachBackend(t, func(t *testing.T, backend Backend) {
		p := startScript(t, backend, `stty raw -echo; echo ready; exec sleep 600`)
		p.awaitOutput("ready")
		if p.InputPending() {
			t.Error("input is pending before any was sent")
		}
		p.send("a")
		if !p.InputPending() {
			t.Error("no input is pending")
		}
		flood := make([]byte, 1<<20)
		sent, err := p.Write(t.Context(), flood, time.Now().Add(10*time.Millisecond))
		if !errors.Is(err, os.ErrDeadlineExceeded) || sent == len(flood) {
			t.Errorf("%d bytes were sent: %v", sent, err)
		}
	})
}

func TestEndSendsTheNamedSignalEvenToAStoppedProgram(t *testing.T) {
	onEachBackend(t, func(t *testing.T, backend Backend) {
		p := startScript(t, backend, `echo ready; kill -STOP $$; exec sleep 600`)
		p.awaitOutput("ready")
		p.discardOutput()
		if err := p.End("SIGUSR1", patience); err != nil {
			t.Fatal(err)
		}
		if exit := p.Wait(); exit.Signal == nil || *exit.Signal != "SIGUSR1" {
			t.Errorf("the program %v", exit)
		}
		if p.HasJob(p.job) {
			t.Error("its job is still there")
		}
	})
}

func TestEndKillsAProgramThatIgnoresTheSignal(t *testing.T) {
	onEachBackend(t, func(t *testing.T, backend Backend) {
		p := startScript(t, backend, `trap '' HUP; echo ready; exec sleep 600`)
		p.awaitOutput("ready")
		p.discardOutput()
		if err := p.End(Hangup, time.Millisecond); err != nil {
			t.Fatal(err)
		}
		if exit := p.Wait(); exit.Signal == nil || *exit.Signal != "SIGKILL" {
			t.Errorf("the program %v", exit)
		}
	})
}

func TestACommandThatCannotStartSaysWhy(t *testing.T) {
	bareScript := filepath.Join(t.TempDir(), "script")
	if err := os.WriteFile(bareScript, []byte("echo hello"), 0o755); err != nil {
		t.Fatal(err)
	}
	cases := []struct {
		command Command
		want    string
	}{
		{Command{Name: "no-such-program"}, "not found in PATH"},
		{Command{Name: "./no-such-program"}, "no such file"},
		{Command{Name: "/"}, "is a directory"},
		{Command{Name: bareScript}, "exec format error"},
		{Command{Name: "sh", Dir: bareScript}, "as the working directory"},
	}
	onEachBackend(t, func(t *testing.T, backend Backend) {
		for _, c := range cases {
			_, err := startOn(backend, c.command, 80, 24)
			wantFault(t, err, fault.LaunchFailed, c.want)
		}
	})
}
