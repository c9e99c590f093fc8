//go:build unix

package proc

import (
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
)

// portableBackend uses only what every Unix has, and serves the BSDs. It has no keeper and no idle probe, and
// of a program's descendants it finds only those in the program's process group.
type portableBackend struct{}

func (portableBackend) Start(command Command, cols, rows int) (Parts, error) {
	parts, _, err := startOnPTY(command, cols, rows, launchPortably)
	return parts, err
}

func (portableBackend) HasSignal(signal Signal) bool { return signal.number() != 0 }

func (portableBackend) Pause(duration time.Duration) { time.Sleep(duration) }

func launchPortably(program child.Program, slave *os.File) (Tree, int, error) {
	pid, err := program.Start(slave.Fd())
	if err != nil {
		return nil, 0, err
	}
	return &directTree{pid: pid, findSession: leadersGroup, kill: killOnce}, pid, nil
}

func leadersGroup(leader int) []int { return []int{groupTarget(leader)} }

func killOnce(members func() []int) { sendSignal(unix.SIGKILL, members()...) }
