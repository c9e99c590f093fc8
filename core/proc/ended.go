package proc

import (
	"context"
	"os"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Ended stands for a program that ran before this process did. It has no terminal and signals nothing.
func Ended(pid int, exit screen.Exit) *Process {
	p := newProcess(Parts{Pid: pid, Terminal: closedTerminal{}, Tree: endedTree{exit: exit}, Probe: blindProbe{}})
	p.supervise()
	return p
}

// closedTerminal is a Terminal that was closed from the start.
type closedTerminal struct{}

func (closedTerminal) Read([]byte) int       { return 0 }
func (closedTerminal) Watch(func() bool)     {}
func (closedTerminal) InputPending() bool    { return false }
func (closedTerminal) Mode() Mode            { return Mode{} }
func (closedTerminal) Resize(int, int) error { return os.ErrClosed }
func (closedTerminal) Close()                {}

func (closedTerminal) Write(context.Context, []byte, time.Time) (int, error) { return 0, os.ErrClosed }

// endedTree is a Tree without members.
type endedTree struct{ exit screen.Exit }

func (t endedTree) Supervise(exited func(screen.Exit)) { exited(t.exit) }

func (endedTree) SignalJob(Signal, Job) error { return os.ErrProcessDone }

func (endedTree) Members() []int           { return nil }
func (endedTree) HasJob(Job) bool          { return false }
func (endedTree) SignalJobs(Signal, []Job) {}
func (endedTree) SignalAll(Signal)         {}
func (endedTree) Kill()                    {}
