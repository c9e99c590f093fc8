//go:build unix

package proc

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc/internal/child"
)

// launcher starts a program on the slave side of a PTY. An error that is not a *fault.Error is the system's reason
// for not running the program.
type launcher func(program child.Program, slave *os.File) (tree Tree, pid int, err error)

// startOnPTY is the part of Backend.Start that all Unix systems share. The parts that it returns have a blind probe.
func startOnPTY(command Command, cols, rows int, launch launcher) (Parts, *ptyTerminal, error) {
	program, err := command.resolve()
	if err != nil {
		return Parts{}, nil, err
	}
	terminal, err := openPTY(cols, rows)
	if err != nil {
		return Parts{}, nil, exhaustedOr(err, fault.New(fault.LaunchFailed, "cannot open a PTY: %v", err))
	}
	tree, pid, err := launch(program, terminal.slave)
	if err != nil {
		terminal.Close()
		if _, explained := errors.AsType[*fault.Error](err); explained {
			return Parts{}, nil, err
		}
		return Parts{}, nil, exhaustedOr(err, command.execFailure(err))
	}
	// The program leads a new process group, which has the number of its pid.
	return Parts{Pid: pid, Job: Job(pid), Terminal: terminal, Tree: tree, Probe: blindProbe{}}, terminal, nil
}

// systemLimits are the errors that come from running out of something, with the setting that allows more.
var systemLimits = []struct {
	errno    unix.Errno
	resource string
	setting  string
}{
	{errno: unix.EMFILE, resource: "file descriptors", setting: "ulimit -n"},
	{errno: unix.ENFILE, resource: "file descriptors", setting: fileLimitSetting},
	{errno: noPTYLeft, resource: "PTYs", setting: ptyLimitSetting},
	{errno: unix.EAGAIN, resource: "processes", setting: "ulimit -u"},
}

// exhaustedOr returns the error that names the limit which cause has hit. If it has hit none, it returns otherwise.
func exhaustedOr(cause, otherwise error) error {
	for _, limit := range systemLimits {
		if errors.Is(cause, limit.errno) {
			return fault.New(fault.LimitExceeded, "there are no %s left for another session", limit.resource).
				Suggest("Close some sessions, or raise %s.", limit.setting)
		}
	}
	return otherwise
}
