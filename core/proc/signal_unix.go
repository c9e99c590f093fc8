//go:build unix

package proc

import (
	"errors"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/screen"
)

// number returns 0 for a signal that this system does not have.
func (s Signal) number() syscall.Signal { return unix.SignalNum(string(s)) }

// groupTarget returns the pid by which kill(2) names a whole process group.
func groupTarget(group int) int { return -group }

func sendSignal(signal syscall.Signal, pids ...int) {
	for _, pid := range pids {
		_ = unix.Kill(pid, signal) // It may have ended meanwhile.
	}
}

// signalAndWake also sends SIGCONT, because a stopped process would not act on the signal.
func signalAndWake(signal Signal, pids []int) {
	sendSignal(signal.number(), pids...)
	sendSignal(unix.SIGCONT, pids...)
}

// processGroups has the methods of Tree that deal with jobs, which are process groups on every Unix.
type processGroups struct{}

func (processGroups) HasJob(job Job) bool {
	err := unix.Kill(groupTarget(int(job)), 0)
	return !errors.Is(err, unix.ESRCH)
}

func (processGroups) SignalJob(signal Signal, job Job) error {
	return unix.Kill(groupTarget(int(job)), signal.number())
}

func (processGroups) SignalJobs(signal Signal, jobs []Job) {
	var targets []int
	for _, job := range jobs {
		targets = append(targets, groupTarget(int(job)))
	}
	signalAndWake(signal, targets)
}

func exitOf(status syscall.WaitStatus) screen.Exit {
	if !status.Signaled() {
		return screen.Exit{Code: new(status.ExitStatus())}
	}
	name := unix.SignalName(status.Signal())
	if name == "" {
		name = status.Signal().String()
	}
	return screen.Exit{Signal: &name}
}
