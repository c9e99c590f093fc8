package proc

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const fakeJob Job = 7

// fakeSystem is a Backend with one scripted program. It logs what is done to the program, and when.
type fakeSystem struct {
	closedTerminal
	mode Mode
	// programEndsOn and restEndsOn are the signals that end the program and what it leaves behind. Kill ends both,
	// unless the program is unkillable.
	programEndsOn Signal
	restEndsOn    Signal
	unkillable    bool
	// exitDelay is how long the program takes to act on its signal.
	exitDelay time.Duration

	started    time.Time
	log        []string
	endProgram func()
	endRest    func()
	programEnd chan struct{}
	restEnd    chan struct{}
}

func (f *fakeSystem) start(t *testing.T) *Process {
	t.Helper()
	process, err := startOn(f, Command{Name: "program"}, 80, 24)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.endProgram)
	t.Cleanup(f.endRest)
	return process
}

func (f *fakeSystem) Start(Command, int, int) (Parts, error) {
	f.started = time.Now()
	f.programEnd = make(chan struct{})
	f.restEnd = make(chan struct{})
	f.endProgram = sync.OnceFunc(func() { close(f.programEnd) })
	f.endRest = sync.OnceFunc(func() { close(f.restEnd) })
	return Parts{Pid: 70, Job: fakeJob, Terminal: f, Tree: f, Probe: blindProbe{}}, nil
}

func (f *fakeSystem) HasSignal(signal Signal) bool { return signal == Terminate }
func (f *fakeSystem) Pause(time.Duration)          {}
func (f *fakeSystem) Mode() Mode                   { return f.mode }
func (f *fakeSystem) Members() []int               { return []int{70, 71} }
func (f *fakeSystem) HasJob(Job) bool              { return true }

func (f *fakeSystem) Supervise(exited func(screen.Exit)) {
	<-f.programEnd
	exited(screen.Exit{Code: new(3)})
	<-f.restEnd
}

func (f *fakeSystem) SignalJobs(signal Signal, jobs []Job) {
	f.note("%s to %v", signal, jobs)
	if signal == f.programEndsOn {
		time.AfterFunc(f.exitDelay, f.endProgram)
	}
}

func (f *fakeSystem) SignalJob(signal Signal, job Job) error {
	f.note("%s to %v", signal, job)
	return nil
}

func (f *fakeSystem) SignalAll(signal Signal) {
	f.note("%s to all", signal)
	if signal == f.restEndsOn {
		f.endRest()
	}
}

func (f *fakeSystem) Kill() {
	f.note("kill")
	if !f.unkillable {
		f.endProgram()
		f.endRest()
	}
}

func (f *fakeSystem) note(format string, args ...any) {
	f.log = append(f.log, fmt.Sprintf("%v: %s", time.Since(f.started), fmt.Sprintf(format, args...)))
}

func TestEndEscalates(t *testing.T) {
	cases := map[string]struct {
		system fakeSystem
		signal Signal
		want   []string
	}{
		"everything ends when asked": {
			system: fakeSystem{programEndsOn: Hangup, restEndsOn: Terminate},
			signal: Hangup,
			want:   []string{"0s: SIGHUP to [7]", "0s: SIGTERM to all", "0s: kill"},
		},
		"the program ignores the signal": {
			signal: Hangup,
			want:   []string{"0s: SIGHUP to [7]", "1s: kill"},
		},
		"descendants get the rest of the grace period": {
			system: fakeSystem{programEndsOn: Hangup, exitDelay: 300 * time.Millisecond},
			signal: Hangup,
			want:   []string{"0s: SIGHUP to [7]", "300ms: SIGTERM to all", "1s: kill"},
		},
		"SIGKILL gives descendants no time": {
			system: fakeSystem{programEndsOn: Kill},
			signal: Kill,
			want:   []string{"0s: SIGKILL to [7]", "0s: kill"},
		},
		"another job owns the terminal": {
			system: fakeSystem{mode: Mode{Foreground: 9}},
			signal: Hangup,
			want:   []string{"0s: SIGHUP to [7 9]", "1s: kill"},
		},
		"the program owns the terminal": {
			system: fakeSystem{mode: Mode{Foreground: fakeJob}},
			signal: Hangup,
			want:   []string{"0s: SIGHUP to [7]", "1s: kill"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				if err := c.system.start(t).End(c.signal, time.Second); err != nil {
					t.Fatal(err)
				}
				if !slices.Equal(c.system.log, c.want) {
					t.Errorf("got %q, want %q", c.system.log, c.want)
				}
			})
		})
	}
}

func TestEndDoesNotSignalAProgramThatHasExited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		system := &fakeSystem{restEndsOn: Terminate}
		process := system.start(t)
		system.endProgram()
		if exit := process.Wait(); *exit.Code != 3 {
			t.Errorf("the program %v", exit)
		}
		if err := process.End(Hangup, time.Second); err != nil {
			t.Fatal(err)
		}
		if want := []string{"0s: SIGTERM to all", "0s: kill"}; !slices.Equal(system.log, want) {
			t.Errorf("got %q, want %q", system.log, want)
		}
	})
}

func TestEndGivesUpOnProcessesThatCannotBeKilled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		system := &fakeSystem{unkillable: true}
		err := system.start(t).End(Hangup, time.Second)
		wantFault(t, err, fault.Timeout, "the processes [70 71] still run 5s after SIGKILL")
	})
}

// panickingTree is a back end with a bug.
type panickingTree struct{ *fakeSystem }

func (panickingTree) Supervise(func(screen.Exit)) { panic("a bug") }

func TestAPanicOfTheBackEndKillsTheProgramAndLeavesItsExitUnknown(t *testing.T) {
	system := &fakeSystem{unkillable: true}
	process := newProcess(Parts{Tree: panickingTree{system}})
	process.supervise()
	if exit := process.Wait(); exit != (screen.Exit{}) {
		t.Errorf("the program %v", exit)
	}
	if len(system.log) != 1 || !strings.HasSuffix(system.log[0], "kill") {
		t.Errorf("the log is %q", system.log)
	}
}

func TestAnEndedProcessKeepsItsExitAndTakesNoInput(t *testing.T) {
	process := Ended(12, screen.Exit{Code: new(4)})
	if err := process.End(Hangup, time.Hour); err != nil {
		t.Fatal(err)
	}
	if exit := process.Wait(); *exit.Code != 4 {
		t.Errorf("the program %v", exit)
	}
	if _, err := process.Write(t.Context(), []byte("a"), time.Time{}); err == nil {
		t.Error("it took input")
	}
}

func TestParseSignalAsksTheBackEnd(t *testing.T) {
	for _, name := range []string{"SIGTERM", "term", "SigTerm"} {
		if signal, err := parseSignalOn(&fakeSystem{}, name); signal != Terminate {
			t.Errorf("%s gives %q, %v", name, signal, err)
		}
	}
	for _, name := range []string{"SIGUSR1", "15", ""} {
		_, err := parseSignalOn(&fakeSystem{}, name)
		wantFault(t, err, fault.Validation, "signal")
	}
}

func TestACommandThatNoSystemCanRunIsRefused(t *testing.T) {
	cases := []struct {
		command Command
		want    string
	}{
		{Command{Name: "a\x00"}, "has a NUL byte"},
		{Command{Name: "a", Args: []string{"\x00"}}, "has a NUL byte"},
		{Command{Name: "a", Dir: "\x00"}, "has a NUL byte"},
		{Command{Name: "a", Env: map[string]string{"A": "\x00"}}, `variable "A" has a NUL byte`},
		{Command{Name: "a", Env: map[string]string{"A=B": ""}}, "not a valid name"},
		{Command{Name: "a", Env: map[string]string{"": ""}}, "not a valid name"},
	}
	for _, c := range cases {
		_, err := startOn(&fakeSystem{}, c.command, 80, 24)
		wantFault(t, err, fault.Validation, c.want)
	}
}

func TestAdmitInputFollowsTheLineEditor(t *testing.T) {
	cases := map[string]struct {
		earlier  string
		input    string
		admitted bool
	}{
		"a full line":           {input: "abcd\r", admitted: true},
		"one byte more":         {input: "abcde"},
		"over two inputs":       {earlier: "abc", input: "de"},
		"after a line end":      {earlier: "abc\n", input: "abcd", admitted: true},
		"after Ctrl+U":          {earlier: "abc\x15", input: "abcd", admitted: true},
		"after Backspace":       {earlier: "abcd\x7f", input: "e", admitted: true},
		"after a refused input": {earlier: "abcde", input: "abcd", admitted: true},
		"too long in between":   {input: "abcde\r"},
	}
	for name, c := range cases {
		process := newProcess(Parts{Terminal: &fakeSystem{mode: Mode{LineMode: true, MaxLineBytes: 4}}})
		_ = process.AdmitInput(c.earlier)
		if err := process.AdmitInput(c.input); (err == nil) != c.admitted {
			t.Errorf("%s: %v", name, err)
		}
	}
	raw := newProcess(Parts{Terminal: &fakeSystem{mode: Mode{MaxLineBytes: 4}}})
	if err := raw.AdmitInput("abcde"); err != nil {
		t.Errorf("in raw mode: %v", err)
	}
}

func wantFault(t *testing.T, err error, code fault.Code, text string) {
	t.Helper()
	if failure := fault.From(err); failure.Code != code || !strings.Contains(failure.Message, text) {
		t.Errorf("got %s %q, want %s with %q", failure.Code, failure.Message, code, text)
	}
}
