//go:build linux || darwin

package proc

import (
	"errors"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc/internal/child"
	"github.com/tuiharness/tuiharness/core/proc/ipc"
	"github.com/tuiharness/tuiharness/core/proc/keeper"
	"github.com/tuiharness/tuiharness/core/screen"
)

// keeperStartLimit bounds the wait for an executable that turns out not to be a keeper.
const keeperStartLimit = 30 * time.Second

// longestKillPause bounds the pause between two rounds of killing.
const longestKillPause = 50 * time.Millisecond

var errNotAKeeper = errors.New("it did not answer as a keeper of this version does")

// defaultKeeper returns this program's own executable, unless this code is a library in someone else's.
func defaultKeeper() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || unix.Access(ownExecutable, unix.X_OK) != nil {
		return ""
	}
	for _, setting := range info.Settings {
		if setting.Key == "-buildmode" && !slices.Contains([]string{"exe", "pie"}, setting.Value) {
			return ""
		}
	}
	return ownExecutable
}

// keptTree is the Tree of a program that runs under a keeper. It is the host's side of package keeper.
type keptTree struct {
	processGroups
	keeperPid  int
	programPid int
	socket     *os.File
	// keeperEnded says that the keeper is gone, so that its pid may be someone else's.
	keeperEnded atomic.Bool
	descendants keptDescendants
	// killed is closed by the first Kill.
	killed      chan struct{}
	closeKilled sync.Once
}

// keptDescendants is a system's way to find the descendants of a keeper.
type keptDescendants interface {
	// note handles a Stopped or Orphaned report from the keeper of the program with this pid.
	note(report keeper.Report, program int)
	// list returns them while the keeper runs.
	list() []int
	// killAbandoned kills those that can still be found after the keeper was killed.
	killAbandoned()
	// awaitStrays is called when the keeper has no descendant left that it knows of. It returns when the others have
	// ended too, and kills them once killed is closed.
	awaitStrays(killed <-chan struct{})
}

func launchUnderKeeper(
	program child.Program, slave *os.File, descendantsOf func(keeperPid int) keptDescendants,
) (Tree, int, error) {
	tree, err := startKeeper(slave)
	if err != nil {
		return nil, 0, exhaustedOr(err, keeperFailure(err))
	}
	tree.descendants = descendantsOf(tree.keeperPid)
	report, err := tree.sendProgram(program)
	switch {
	case err == nil && report.Kind == keeper.Started:
		tree.programPid = int(report.Value)
		return tree, tree.programPid, nil
	case err == nil && report.Kind == keeper.Failed:
		tree.reapKeeper()
		return nil, 0, syscall.Errno(report.Value)
	default:
		sendSignal(unix.SIGKILL, tree.keeperPid)
		tree.reapKeeper()
		return nil, 0, keeperFailure(errNotAKeeper)
	}
}

func keeperFailure(cause error) error {
	err := fault.New(fault.LaunchFailed, "cannot start the keeper %s: %v", fault.Quote(Keeper), cause)
	if Keeper == ownExecutable {
		return err.Suggest("The keeper is this program, run again. " +
			"Check that it can start a second time, and the limits on processes and open files.")
	}
	return err.Suggest("Check TUIHARNESS_KEEPER, and the limits on processes and open files.")
}

func startKeeper(slave *os.File) (*keptTree, error) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	ours, theirs, err := ipc.SocketPair()
	if err != nil {
		return nil, err
	}
	defer unix.Close(theirs)

	argv := []string{keeper.Name, keeper.Protocol, strconv.Itoa(os.Getpid())}
	pid, err := syscall.ForkExec(Keeper, argv, &syscall.ProcAttr{
		Env: keeperEnvironment(),
		Files: []uintptr{
			null.Fd(), null.Fd(), null.Fd(),
			keeper.SocketFd:   uintptr(theirs),
			keeper.TerminalFd: slave.Fd(),
		},
		// In a session of its own, the keeper outlives whatever is sent to the host's process group. It
		// makes the terminal that session's.
		Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		ours.Close()
		return nil, err
	}
	return &keptTree{keeperPid: pid, socket: ours, killed: make(chan struct{})}, nil
}

// keeperEnvironment gives a keeper that is this program the environment in which this program has started. The
// dynamic loader and the few packages that Go initialises before package keeper may need it.
func keeperEnvironment() []string {
	env := []string{"GOMAXPROCS=1"} // With fewer threads, the keeper starts sooner.
	if Keeper != ownExecutable {
		return env
	}
	for _, variable := range keeper.HostEnvironment {
		if !strings.HasPrefix(variable, "GOMAXPROCS=") {
			env = append(env, variable)
		}
	}
	return env
}

// sendProgram tells the keeper what to start, and returns its answer.
func (t *keptTree) sendProgram(program child.Program) (keeper.Report, error) {
	if err := t.socket.SetDeadline(time.Now().Add(keeperStartLimit)); err != nil {
		return keeper.Report{}, err
	}
	if _, err := t.socket.Write(keeper.EncodeProgram(program)); err != nil {
		return keeper.Report{}, err
	}
	report, err := keeper.ReadReport(t.socket.Read)
	if err != nil {
		return keeper.Report{}, err
	}
	return report, t.socket.SetDeadline(time.Time{})
}

func (t *keptTree) Supervise(exited func(screen.Exit)) {
	defer t.reapKeeper()
	for {
		report, err := keeper.ReadReport(t.socket.Read)
		if err != nil {
			t.descendants.killAbandoned()
			return
		}
		switch report.Kind {
		case keeper.Stopped, keeper.Orphaned:
			t.descendants.note(report, t.programPid)
		case keeper.Exited:
			exited(exitOf(syscall.WaitStatus(report.Value)))
		default:
			t.descendants.awaitStrays(t.killed)
			return
		}
	}
}

func (t *keptTree) reapKeeper() {
	t.keeperEnded.Store(true)
	t.socket.Close()
	_, _, _ = child.Reap(t.keeperPid) // The host may have reaped it first.
}

func (t *keptTree) Members() []int {
	if t.keeperEnded.Load() {
		return nil
	}
	return t.descendants.list()
}

func (t *keptTree) SignalAll(signal Signal) { signalAndWake(signal, t.Members()) }

func (t *keptTree) Kill() {
	t.closeKilled.Do(func() { close(t.killed) })
	// Unlike a close, a shutdown reaches the keeper even if a fork of the host shares the socket. It fails only
	// after the keeper has ended.
	_ = withDescriptor(t.socket, func(fd int) error { return unix.Shutdown(fd, unix.SHUT_WR) })
	if !t.keeperEnded.Load() {
		sendSignal(unix.SIGCONT, t.keeperPid) // The program may have stopped its parent.
	}
}

// killInRounds does the keeper's job where there is none. It repeats a round until that leaves nobody alive.
func killInRounds(round func() (stillAlive bool)) {
	deadline := time.Now().Add(killLimit)
	for pause := time.Millisecond; time.Now().Before(deadline); pause = min(2*pause, longestKillPause) {
		stillAlive := round()
		if !stillAlive {
			return
		}
		time.Sleep(pause)
	}
}
