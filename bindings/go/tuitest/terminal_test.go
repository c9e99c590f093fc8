//go:build unix

package tuitest_test

import (
	"errors"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/bindings/go/tuitest"
)

func TestSpawnTakesItsOptions(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	term := script(t, `stty size; echo "$A,$B,${HOME-unset}"; basename "$PWD"; exit 3`, tuitest.WithSize(33, 7),
		tuitest.WithDir(dir), tuitest.WithEnv("A=1", "B=old"), tuitest.WithEnv("B=x=y", "HOME"))
	if exit := term.WaitForExit(); *exit.Code != 3 {
		t.Errorf("the program %v", exit)
	}
	if got, want := term.Text(), "7 33\n1,x=y,unset\n"+filepath.Base(dir); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachInputReachesTheProgram(t *testing.T) {
	t.Parallel()
	term := script(t, `stty raw -echo; printf '\033[?1003;1004;1006;2004hready '; exec cat -v`,
		tuitest.WithSize(300, 5))
	term.WaitFor("ready")
	term.WaitForRawMode()
	for _, test := range []struct {
		send func()
		want string
	}{
		{func() { term.Type("ab", tuitest.WithDelay(time.Millisecond)) }, "ab"},
		{func() { term.Press("up", "ctrl+a") }, "^[[A^A"},
		{func() { term.Paste("c") }, "^[[200~c^[[201~"},
		{func() { term.SendBytes([]byte{0xff}) }, "M-^?"},
		{func() { term.Focus(false) }, "^[[O"},
		{func() { term.Click(1, 2, tuitest.WithButton("right"), tuitest.WithModifiers("Ctrl")) }, "^[[<18;3;2m"},
		{func() { term.MouseDown(2, 2) }, "^[[<0;3;3M"},
		{func() { term.MouseUp(3, 2) }, "^[[<0;3;4m"},
		{func() { term.MouseMove(4, 2) }, "^[[<35;3;5M"},
		{func() { term.Wheel(0, 0, "down", tuitest.WithCount(2)) }, "^[[<65;1;1M^[[<65;1;1M"},
		{func() { term.Drag(tuitest.Position{Row: 1}, tuitest.Position{Row: 1, Col: 1}) }, "^[[<0;2;2m"},
		{func() { term.GetByText("r").Click() }, "^[[<0;1;1m"},
		{func() { term.GetByText("y").Hover() }, "^[[<35;5;1M"},
	} {
		tuitest.Expect(t, term).Not().ToShow(test.want)
		test.send()
		tuitest.Expect(t, term).ToShow(test.want)
	}
	term.Resize(40, 9)
	if screen := term.Screen(); screen.Cols != 40 || screen.Rows != 9 {
		t.Errorf("the size is %dx%d", screen.Cols, screen.Rows)
	}
}

func TestExecAndWaits(t *testing.T) {
	t.Parallel()
	term := tuitest.Spawn(t, "sh", patient)
	if executed := term.Exec("echo $((6 * 7)); false"); executed.Output != "42" || !executed.Finished {
		t.Errorf("got %+v", executed)
	}
	term.Exec("echo port $((8000 + 80)); cat", tuitest.WithWaitFor(regexp.MustCompile(`port \d+`)))
	match := term.WaitFor(regexp.MustCompile(`(?i)^PORT (?P<number>[[:digit:]]+)$`))
	if *match.Groups[0] != "8080" {
		t.Errorf("the group is %q", *match.Groups[0])
	}
	term.Type("typo")
	term.WaitForChange()
	term.Press("ctrl+u")
	term.WaitForGone("typo")
	term.WaitForStable(time.Millisecond, tuitest.WithIgnore(tuitest.Region{Height: new(1)}, "port"))

	_, err := tuitest.Call[any](term, "wait", map[string]any{"text": "never", "timeout_ms": 0})
	if failure, ok := errors.AsType[*tuitest.Error](err); !ok || failure.Code != "TIMEOUT" {
		t.Errorf("got %v", err)
	}
}

func TestPicturesAndRecordingsGoToTheirFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	term := tuitest.Spawn(t, "cat")
	term.StartRecording(filepath.Join(dir, "run.cast"))
	term.Submit("hello")
	term.Mark("greeted")
	term.StopRecording()
	term.Screenshot(filepath.Join(dir, "screen.svg"))
	hasAll(t, readFile(t, filepath.Join(dir, "run.cast")), "hello", "greeted")
	hasAll(t, readFile(t, filepath.Join(dir, "screen.svg")), "<svg", "hello")
	if exit := term.Close(tuitest.WithSignal("TERM")); *exit.Signal != "SIGTERM" {
		t.Errorf("the program %v", exit)
	}
}

func TestNoProcessOutlivesItsTest(t *testing.T) {
	t.Parallel()
	var pids []int
	t.Run("spawn", func(t *testing.T) {
		term := script(t, `trap '' HUP; (sleep 600 & echo "orphan $!."); trap - HUP; cat`)
		orphan, _ := strconv.Atoi(*term.WaitFor(regexp.MustCompile(`orphan (\d+)\.`)).Groups[0])
		pids = []int{term.Pid(), orphan}
		// The test's context has ended by now, and the terminal must still work.
		t.Cleanup(func() { term.Type("late") })
	})
	for _, pid := range pids {
		if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
			t.Errorf("process %d is still there: %v", pid, err)
		}
	}
}

func TestRestartAndNewOutput(t *testing.T) {
	t.Parallel()
	term := script(t, "echo started; exec cat")
	term.Submit("first run")
	term.WaitFor("started")
	hasAll(t, term.ReadNew().Text, "started")
	if again := term.ReadNew().Text; strings.Contains(again, "started") {
		t.Errorf("the output came twice: %q", again)
	}
	shared := term.For(t)
	before := term.Pid()
	term.Restart()
	tuitest.Expect(t, shared).ToShow("started")
	tuitest.Expect(t, shared).Not().ToShow("first run")
	if shared.Pid() == before {
		t.Error("the pid is that of the first run")
	}
	term.Signal("KILL")
	tuitest.Expect(t, term).Not().ToBeRunning()
}

func TestAKeyCanBeHeld(t *testing.T) {
	t.Parallel()
	term := script(t, `stty raw -echo; printf '\033[>3uready '; exec cat -v`)
	term.WaitFor("ready")
	term.KeyDown("right")
	term.KeyUp("right")
	tuitest.Expect(t, term).ToShow("ready ^[[C^[[1;1:3C")
}
