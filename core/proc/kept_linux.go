package proc

import (
	"cmp"
	"errors"
	"os"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// keeperStartLimit bounds the wait for an executable that turns out not to be a keeper.
const keeperStartLimit = 30 * time.Second

// Keeper is the path of the keeper executable, or "" to run programs without one. A Go program is
// its own keeper. Set it before the first Start.
var Keeper = ownExecutable()

func ownExecutable() string {
	const path = "/proc/self/exe"
	info, ok := debug.ReadBuildInfo()
	if !ok || unix.Access(path, unix.X_OK) != nil {
		return ""
	}
	for _, setting := range info.Settings {
		if setting.Key == "-buildmode" && setting.Value != "exe" && setting.Value != "pie" {
			return "" // a library: the executable is its host's
		}
	}
	return path
}

// kept is the host's side of a keeper.
type kept struct {
	keeper, program int
	socket          *os.File
	// ended says that the keeper is no more, so that its pid may be someone else's.
	ended atomic.Bool
}

func startSupervised(program launch, terminal *os.File) (supervisor, int, error) {
	if Keeper == "" {
		return startDirect(program, terminal)
	}
	k, err := startKeeper(terminal)
	if err != nil {
		return nil, 0, cmp.Or(exhausted(err), keeperFailure(err))
	}
	first, err := k.launch(program)
	if err == nil && first.kind == reportStarted {
		k.program = int(first.value)
		return k, k.program, nil
	}
	if err != nil {
		signalAll([]int{k.keeper}, syscall.SIGKILL)
	}
	k.finish()
	if err == nil && first.kind == reportFailed {
		return nil, 0, syscall.Errno(first.value)
	}
	return nil, 0, keeperFailure(errors.New("it did not answer as a keeper of this version does"))
}

func keeperFailure(cause error) error {
	return fault.New(fault.LaunchFailed, "cannot start the keeper %s: %v", fault.Quote(Keeper), cause).
		Suggest("Check TUIHARNESS_KEEPER, and the limits on processes and open files.")
}

func startKeeper(terminal *os.File) (*kept, error) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	socket, theirs, err := SocketPair()
	if err != nil {
		return nil, err
	}
	defer unix.Close(theirs)
	pid, err := syscall.ForkExec(Keeper, []string{keeperName, keeperProtocol, strconv.Itoa(os.Getpid())}, &syscall.ProcAttr{
		Env:   []string{"GOMAXPROCS=1"}, // fewer threads, and a quicker start
		Files: []uintptr{null.Fd(), null.Fd(), null.Fd(), keeperSocket: uintptr(theirs), keeperTerminal: terminal.Fd()},
		// In a session of its own, it outlives whatever is sent to the host's process group.
		Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		socket.Close()
		return nil, err
	}
	return &kept{keeper: pid, socket: socket}, nil
}

func (k *kept) launch(program launch) (report, error) {
	if err := k.socket.SetDeadline(time.Now().Add(keeperStartLimit)); err != nil {
		return report{}, err
	}
	if _, err := k.socket.Write(program.encode()); err != nil {
		return report{}, err
	}
	first, err := receiveReport(k.socket)
	return first, errors.Join(err, k.socket.SetDeadline(time.Time{}))
}

func (k *kept) supervise(exited func(screen.Exit)) {
	defer k.finish()
	for {
		next, err := receiveReport(k.socket)
		switch {
		case err != nil: // the keeper was killed
			killUntilGone(func() []int { return sessionMembers(k.program) })
			return
		case next.kind == reportExited:
			exited(exitOf(syscall.WaitStatus(next.value)))
		default:
			return
		}
	}
}

func (k *kept) finish() {
	k.ended.Store(true)
	k.socket.Close()
	_, _, _ = reap(k.keeper) // the host may have reaped it first
}

func (k *kept) members() []int {
	if k.ended.Load() {
		return nil
	}
	return descendants(k.keeper)
}

func (k *kept) kill() {
	// Unlike a close, this reaches the keeper even if a fork of the host shares the socket.
	_ = control(k.socket, func(fd int) error { return unix.Shutdown(fd, unix.SHUT_WR) }) // closed means done
	if !k.ended.Load() {
		signalAll([]int{k.keeper}, syscall.SIGCONT)
	}
}
