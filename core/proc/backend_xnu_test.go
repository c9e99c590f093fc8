//go:build darwin || fakexnu

package proc

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tuiharness/tuiharness/core/proc/internal/xnu"
)

// roleVariable has the test's executable play a part, since macOS has no setsid command.
const roleVariable = "PROC_TEST_ROLE"

func init() {
	switch os.Getenv(roleVariable) {
	case "parent": // It starts a daemon in a new session, and ends at once.
		daemon := exec.Command(ownPath())
		daemon.Env = append(os.Environ(), roleVariable+"=daemon")
		daemon.Stdout = os.Stdout
		daemon.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		if err := daemon.Start(); err != nil {
			panic(err)
		}
		os.Exit(0)
	case "daemon":
		signal.Ignore(syscall.SIGHUP)
		fmt.Printf("pid %d.\n", os.Getpid())
		time.Sleep(10 * patience)
		os.Exit(0)
	case "host":
		playHost()
	}
}

// playHost passes on the output of a program that leaves a daemon behind, until it is killed.
func playHost() {
	process, err := Start(Command{Name: "sh", Args: []string{"-c", startDaemon() + "; exec cat"}}, 80, 24)
	if err != nil {
		panic(err)
	}
	buffer := make([]byte, 4096)
	process.Watch(func() bool {
		count := process.Read(buffer)
		fmt.Printf("%s", buffer[:count])
		return count == 0
	})
}

func ownPath() string {
	path, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return path
}

func startDaemon() string {
	return roleVariable + "=parent '" + strings.ReplaceAll(ownPath(), "'", `'\''`) + "'"
}

var printedPid = regexp.MustCompile(`pid (\d+)\.`)

func pidIn(output string) int {
	pid, _ := strconv.Atoi(printedPid.FindStringSubmatch(output)[1])
	return pid
}

func (p *program) awaitPid() int {
	p.t.Helper()
	p.awaitOutput(".\r\n")
	return pidIn(p.output.String())
}

func isAlive(pid int) bool {
	_, ok := xnu.System{}.Status(pid)
	return ok
}

func TestEndFindsWhatAProgramLeavesBehind(t *testing.T) {
	scripts := map[string]string{
		"an orphan without an environment": `(trap '' HUP TERM; env -i sh -c 'echo pid $$.; exec sleep 600' &)`,
		"a job of its own":                 `set -m; sh -c 'trap "" HUP TERM; echo pid $$.; exec sleep 600' & true`,
		"a daemon":                         startDaemon(),
	}
	for name, script := range scripts {
		t.Run(name, func(t *testing.T) {
			p := startScript(t, native, script+"\nread x")
			left := p.awaitPid()
			p.send("\r")
			p.Wait()
			p.Close()
			if members := p.tree.Members(); !slices.Contains(members, left) {
				t.Fatalf("%d is not among %v after the program's exit", left, members)
			}
			if err := p.End(Hangup, time.Millisecond); err != nil {
				t.Fatal(err)
			}
			if isAlive(left) {
				t.Errorf("%d has survived", left)
			}
		})
	}
}

func TestTheForegroundJobIsHungUpWhenTheProgramEnds(t *testing.T) {
	p := startScript(t, native, `sleep 600 & echo pid $!.; read x`)
	left := p.awaitPid()
	p.send("\r")
	p.await("the job to end", func() bool { return !isAlive(left) })
}

func TestAKilledHostTakesADaemonAlong(t *testing.T) {
	host := exec.CommandContext(t.Context(), ownPath())
	host.Env = append(os.Environ(), roleVariable+"=host")
	output, err := host.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	daemon := pidIn(line)
	if err := host.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = host.Wait() // It reports the kill.
	waiter := &program{t: t}
	waiter.await("the daemon to end", func() bool { return !isAlive(daemon) })
}

func TestAKilledKeeperLeavesTheCleanUpToTheHost(t *testing.T) {
	p := startScript(t, native, startDaemon()+"; exec cat")
	daemon := p.awaitPid()
	p.discardOutput()
	status, _ := xnu.System{}.Status(p.Pid)
	if err := syscall.Kill(status.Parent, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	p.await("the daemon to end", func() bool { return !isAlive(daemon) })
}

func TestTheProbeNeverKnowsWhatASleeperWaitsFor(t *testing.T) {
	p := startScript(t, native, `cat; true`)
	var activity Activity
	p.await("the program to sleep", func() bool {
		activity = p.Activity(WholeTree)
		return activity.Asleep
	})
	if !activity.Opaque || activity.NeedsInput {
		t.Errorf("got %+v", activity)
	}
	p.await("a reader that is hidden", func() bool { return p.Readers().Hidden })
}

func TestTheProbeSeesABusyBackgroundJobOnlyInTheWholeTree(t *testing.T) {
	p := startScript(t, native, `set -m; read x; (echo ready; while :; do :; done) & read x`)
	p.await("the program to sleep", func() bool { return p.Activity(WholeTree).Asleep })
	p.send("\r")
	p.awaitOutput("ready")
	p.await("the foreground to sleep", func() bool { return p.Activity(Foreground).Asleep })
	if activity := p.Activity(WholeTree); !activity.Visible || activity.Asleep {
		t.Errorf("got %+v", activity)
	}
}

func TestTheProbeFollowsAStop(t *testing.T) {
	p := startScript(t, native, `echo ready; exec cat`)
	p.awaitOutput("ready")
	stops := map[string]func(){
		"Ctrl+Z":  func() { p.send("\x1a") },
		"SIGSTOP": func() { sendSignal(syscall.SIGSTOP, p.Pid) },
	}
	for name, stop := range stops {
		stop()
		p.await("a stop by "+name, p.Stopped)
		if err := p.Signal(Continue); err != nil {
			t.Fatal(err)
		}
		if p.Stopped() {
			t.Errorf("it is still stopped by %s", name)
		}
	}
}

func TestInputThatIsLongerThanTheQueueArrivesWhole(t *testing.T) {
	p := startScript(t, native, `stty raw -echo; echo ready; head -c 20000 | wc -c`)
	p.awaitOutput("ready")
	p.send(strings.Repeat("x", 20000))
	p.awaitOutput("20000")
}

func TestTheLongestLineArrivesWhole(t *testing.T) {
	p := startScript(t, native, `stty -echo; echo ready; read line; echo "length ${#line}"`)
	p.awaitOutput("ready")
	p.send(strings.Repeat("x", p.Mode().MaxLineBytes) + "\r")
	p.awaitOutput("length 1023")
}

// scriptedKernel has one process, whose task a test sets.
type scriptedKernel struct {
	xnu.Kernel
	task     xnu.Task
	isHidden bool
}

func (*scriptedKernel) Identity(int) (xnu.Identity, bool) { return xnu.Identity{ID: 9}, true }
func (*scriptedKernel) Status(int) (xnu.Status, bool)     { return xnu.Status{}, true }
func (k *scriptedKernel) Task(int) (xnu.Task, bool)       { return k.task, !k.isHidden }

func TestTheTimeInWhichAThreadRunsCountsAsWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kernel := &scriptedKernel{}
		probe := newXNUProbe(kernel, Parts{Pid: 70, Tree: &fakeSystem{}})
		first := probe.Activity(WholeTree)
		var last Activity
		for _, running := range []bool{false, true, true, false, false} {
			time.Sleep(time.Second)
			kernel.task.Running = running
			last = probe.Activity(WholeTree)
			if last.Asleep == running {
				t.Errorf("with a running thread %v: %+v", running, last)
			}
		}
		if work, known := last.WorkSince(first); !known || work != 3*time.Second {
			t.Errorf("the work is %v, %v", work, known)
		}
		time.Sleep(time.Second)
		kernel.task.Switches++
		if work, _ := probe.Activity(WholeTree).WorkSince(last); work != time.Second-idleAroundTick {
			t.Errorf("the work between two looks is %v", work)
		}
	})
}

// forkingKernel has the process 70 start 71, which runs, just after the tree's members are first listed.
type forkingKernel struct {
	scriptedKernel
	fakeSystem
	listings int
}

func (k *forkingKernel) Members() []int {
	k.listings++
	if k.listings == 1 {
		return []int{70}
	}
	return []int{70, 71}
}

func (*forkingKernel) Task(pid int) (xnu.Task, bool) { return xnu.Task{Running: pid == 71}, true }

func TestTheProbeFindsAChildThatStartedWhileItMadeItsList(t *testing.T) {
	kernel := &forkingKernel{}
	probe := newXNUProbe(kernel, Parts{Pid: 70, Tree: kernel})
	probe.Activity(WholeTree)
	if activity := probe.Activity(WholeTree); activity.Asleep {
		t.Errorf("got %+v", activity)
	}
}

func TestAnotherUsersProgramLeavesTheWholeWindowToWait(t *testing.T) {
	probe := newXNUProbe(&scriptedKernel{isHidden: true}, Parts{Pid: 70, Tree: &fakeSystem{}})
	if activity := probe.Activity(WholeTree); !activity.Asleep || !activity.Opaque {
		t.Errorf("got %+v", activity)
	}
}
