//go:build unix

package tuitest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/bindings/go/tuitest"
)

// The tests of this file set flags or variables, so they are not parallel.

func tracesInTempDir(t *testing.T) string {
	dir := t.TempDir()
	setFlag(t, "tuitest.tracedir", dir, "")
	return dir
}

func TestAFailureHasTheScreensAndATrace(t *testing.T) {
	dir := tracesInTempDir(t)
	output := fails(t, func(t testing.TB) {
		script(t, "echo other screen; cat").WaitFor("other")
		term := script(t, "echo first screen; cat")
		term.WaitFor("first")
		term.Submit("hunter2", tuitest.WithSecret())
		tuitest.Expect(t, term, atOnce).ToShow("Saved")
		t.Log("not reached")
	}, `expected "Saved" to be shown`, "| other screen", "is running", "Trace: "+dir)
	if strings.Count(output, "| first screen") != 1 || strings.Contains(output, "not reached") {
		t.Errorf("the output is:\n%s", output)
	}
	trace := readFile(t, filepath.Join(dir, t.Name()+".html"))
	hasAll(t, trace, "submit a secret")
	text := readFile(t, filepath.Join(dir, t.Name()+".md"))
	hasAll(t, text, "the test's failure (failure_test.go:", `term.Submit("***", tuitest.WithSecret())`)
	if !regexp.MustCompile(`> +\d+ \|\s+tuitest.Expect\(t, term, atOnce\)`).MatchString(text) {
		t.Errorf("the trace points at another line:\n%s", text)
	}
	if strings.Contains(output+trace, "hunter2") {
		t.Error("the secret is shown")
	}
}

func TestTheTestsOwnFailureIsReportedToo(t *testing.T) {
	tracesInTempDir(t)
	fails(t, func(t testing.TB) {
		term := script(t, "echo last words; cat")
		term.WaitFor("last")
		term.Close()
		t.Error("its own")
	}, "| last words", "Trace: ")
}

func TestATraceHasTheLineOfAFatalOrAPanic(t *testing.T) {
	if how := os.Getenv("ABORT_BY"); how != "" {
		tuitest.Spawn(t, "cat")
		if how == "panic" {
			panic("its own")
		}
		t.Fatal("its own")
	}
	for how, line := range map[string]string{"panic": `panic\("its own"\)`, "fatal": `t.Fatal\("its own"\)`} {
		dir := t.TempDir()
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-tuitest.tracedir="+dir)
		child.Env = append(os.Environ(), "ABORT_BY="+how)
		if output, err := child.CombinedOutput(); err == nil {
			t.Fatalf("the test has passed:\n%s", output)
		}
		text := readFile(t, filepath.Join(dir, t.Name()+".md"))
		if !regexp.MustCompile(`> +\d+ \|\s+` + line).MatchString(text) {
			t.Errorf("the trace of a %s is:\n%s", how, text)
		}
	}
}

func TestTheTraceFlagSaysWhenOneIsWritten(t *testing.T) {
	for mode, want := range map[string]int{"on-failure": 1, "on": 2, "off": 0} {
		dir := tracesInTempDir(t)
		setFlag(t, "tuitest.trace", mode, "on-failure")
		t.Run("pass", func(t *testing.T) { record(t, func(t testing.TB) { script(t, "true") }) })
		fails(t, func(t testing.TB) { script(t, "true").WaitFor("never") }, "exited with code 0")
		if traces, _ := filepath.Glob(filepath.Join(dir, "*.html")); len(traces) != want {
			t.Errorf("%s has written %d traces, want %d", mode, len(traces), want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	tracesInTempDir(t)
	fails(t, func(t testing.TB) { tuitest.Spawn(t, "no-such-program") }, "no-such-program")
	term := tuitest.Spawn(t, "cat")
	for want, mistake := range map[string]func(testing.TB){
		`did you mean "Enter"`: func(t testing.TB) { term.For(t).Press("entr") },
		"keys is empty":        func(t testing.TB) { term.For(t).Press() },
		"not valid UTF-8":      func(t testing.TB) { term.For(t).Type("\xff") },
		`"cols"`:               func(t testing.TB) { term.For(t).Type("a", tuitest.WithSize(9, 9)) },
		"must be a string":     func(t testing.TB) { tuitest.Expect(t, term).Not().ToShow(42) },
		"is empty":             func(t testing.TB) { tuitest.Expect(t, term).Not().ToShow("") },
		"WithTimeout must be":  func(t testing.TB) { term.For(t).WaitFor("a", tuitest.WithTimeout(-time.Second)) },
		"WithDelay goes only":  func(t testing.TB) { term.For(t).Paste("a", tuitest.WithDelay(1)) },
		`field "WithWaitFor"`:  func(t testing.TB) { term.For(t).Type("a", tuitest.WithWaitFor("a")) },
		"cannot follow Not":    func(t testing.TB) { tuitest.Expect(t, term).Not().ToMatchSnapshot() },
	} {
		fails(t, mistake, want)
	}
}

func TestEachWayToUpdateASnapshot(t *testing.T) {
	tracesInTempDir(t)
	t.Setenv("CI", "true")
	t.Setenv("TUITEST_UPDATE", "")
	term := script(t, "echo took 12 ms; cat")
	term.WaitFor("took")
	path := filepath.Join(t.TempDir(), "a.txt")
	mask := tuitest.WithMask(regexp.MustCompile(`\d+`))
	options := []tuitest.Option{tuitest.WithPath(path), mask, tuitest.WithMask("ms")}
	compare := func(t testing.TB) { tuitest.Expect(t, term, atOnce).ToMatchSnapshot(options...) }
	fails(t, compare, "does not exist")

	for name, turnOn := range map[string]func(*testing.T){
		"own flag":     func(t *testing.T) { setFlag(t, "tuitest.update", "true", "false") },
		"another flag": func(t *testing.T) { *update = true; t.Cleanup(func() { *update = false }) },
		"variable":     func(t *testing.T) { t.Setenv("TUITEST_UPDATE", "1") },
	} {
		if err := os.WriteFile(path, []byte("tuiharness snapshot 1, 80x24\n|old\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		fails(t, compare, "these rows differ", "go test -tuitest.update")
		t.Run(name, func(t *testing.T) {
			turnOn(t)
			tuitest.Expect(t, term, tuitest.WithTimeout(time.Second)).ToMatchSnapshot(options...)
		})
		hasAll(t, readFile(t, path), "|took ▒ ▒")
		compare(t)
	}
}

// The stored files show that a snapshot is named after the test that takes it, wherever that has gone.
func TestSnapshotNames(t *testing.T) {
	t.Setenv("CI", "true")
	t.Chdir(t.TempDir())
	term := script(t, "echo one; echo two; cat")
	tuitest.Expect(t, term).ToMatchSnapshot()
	t.Run("a subtest", func(t *testing.T) {
		tuitest.Expect(t, term).ToMatchSnapshot(tuitest.WithRegion(tuitest.Region{Height: new(1)}))
		tuitest.Expect(t, term).ToMatchSnapshot(tuitest.WithRegion(tuitest.Region{Row: 1}))
		tuitest.Expect(t, term).ToMatchSnapshot(tuitest.WithName("whole"))
		tuitest.Expect(t, term.GetByText("wo")).ToMatchSnapshot(tuitest.WithName("locator"))
	})
}

func TestAnAuditFailsWithItsFindings(t *testing.T) {
	fails(t, func(t testing.TB) {
		tuitest.Audit(t, "printf", tuitest.WithArgs(`\033[?25l`), tuitest.WithChecks("exit"))
	}, "exit: without any input it exited with code 0, and the cursor is hidden")
	tuitest.Audit(t, "cat", tuitest.WithQuit("Ctrl+D"), tuitest.WithChecks("exit"))
	tuitest.Expect(t, tuitest.Spawn(t, "true")).ToBeRestored()
}

func TestAnExplorationFailsWithItsSteps(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux confines a program")
	}
	fails(t, func(t testing.TB) {
		tuitest.Explore(t, "sh", tuitest.WithArgs("-c", "echo Well?; read line; exit 3"), tuitest.WithSeed(1))
	}, "A crash: it exited with code 3", "1. press Enter")
}
