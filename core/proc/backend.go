// Package proc runs a program in a pseudo-terminal, knows whether its processes are idle, and ends all of them.
//
// A [Backend] does what differs between operating systems, and there is one for each. The files whose names have no
// system's suffix hold what is common to all of them, and make no system call. The files tree_* implement [Tree], and
// the files probe_* and reader_* implement [Probe].
package proc

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Backend is an operating system's way to run programs.
type Backend interface {
	// Start runs a command in a new terminal of the given size. Its errors are of the type *fault.Error.
	Start(command Command, cols, rows int) (Parts, error)
	// HasSignal reports whether the system can send a signal.
	HasSignal(signal Signal) bool
	// Pause sleeps for less than a millisecond, as exactly as the system allows. For 0 it only lets others run.
	Pause(duration time.Duration)
}

// Parts are what a back end provides for one running program. Their methods may be called from any goroutine.
type Parts struct {
	Pid int
	// Job is the job that the program itself belongs to.
	Job      Job
	Terminal Terminal
	Tree     Tree
	Probe    Probe
}

// Job names a set of processes that can own a terminal, such as a shell's pipeline. On Unix it is a process group.
// Only a back end knows what the number means. Everyone else may only compare it.
type Job int

// NoJob stands for a job that is not known.
const NoJob Job = 0

// Terminal is the harness's side of a pseudo-terminal. Once it is closed, it has no output and takes no input.
type Terminal interface {
	// Read takes the output that is there now, without blocking. It returns 0 only after everything that the
	// program has written so far has been taken.
	Read(buffer []byte) int
	// Watch calls drain whenever there may be output, and returns when the terminal is closed. drain reads a few
	// times and reports whether that was all.
	Watch(drain func() (empty bool))
	// Write sends input and returns how much of it went. It fails when ctx ends or the terminal is closed, and with
	// os.ErrDeadlineExceeded at the deadline, unless that is zero. Calls must not overlap.
	Write(ctx context.Context, input []byte, deadline time.Time) (int, error)
	// InputPending reports whether there is input that the program could read and has not.
	InputPending() bool
	// Mode returns how the terminal is set up now, or the zero Mode once it is closed.
	Mode() Mode
	// Resize sets the size and tells the program.
	Resize(cols, rows int) error
	// Close hangs up. It waits for a drain in progress, so drain must not call it. It may be called again.
	Close()
}

// Tree is a program and all of its descendants, which are the tree's members.
type Tree interface {
	// Supervise calls exited when the program has ended, unless its status cannot be known. It returns when no
	// member is known to be left. It is called once. On macOS it may wait until the terminal's output has been read.
	Supervise(exited func(screen.Exit))
	// Members returns the ids of the members, for messages.
	Members() []int
	// HasJob reports whether a job still has a process.
	HasJob(job Job) bool
	// SignalJob sends a signal, and no other, to the processes of a job.
	SignalJob(signal Signal, job Job) error
	// SignalJobs sends a signal to the processes of some jobs, and wakes those that are stopped.
	SignalJobs(signal Signal, jobs []Job)
	// SignalAll sends a signal to every member, and wakes those that are stopped.
	SignalAll(signal Signal)
	// Kill ends every member by force. They may still be there when it returns.
	Kill()
}

// Probe tells whether a program is idle.
type Probe interface {
	// Activity returns what the processes in a scope are doing now.
	Activity(scope Scope) Activity
	// Stopped reports whether the program is known to be stopped by a signal. It is cheap enough for every read.
	Stopped() bool
	// Readers returns who waits for input on the terminal now.
	Readers() Readers
}

// warner is a Backend that may lack something on the machine where it runs.
type warner interface {
	Warning() string
}

// Warning says what does not work on this machine, or is empty.
func Warning() string {
	var warnings []string
	if Keeper == "" && !UsesConsoles {
		warnings = append(warnings, "no tuiharness-keeper was found: close ends only the processes in a program's "+
			"session and tree, and nothing cleans up if this process is killed")
	}
	if backend, ok := native.(warner); ok {
		if warning := backend.Warning(); warning != "" {
			warnings = append(warnings, warning)
		}
	}
	return strings.Join(warnings, "; ")
}

// Pause sleeps for less than a millisecond, which Go's own timers would round up to one.
func Pause(duration time.Duration) {
	select {
	case exactPauses <- struct{}{}:
		native.Pause(duration)
		<-exactPauses
	default:
		time.Sleep(duration)
	}
}

// exactPauses bounds the pauses that go on at once, since each holds a thread.
var exactPauses = make(chan struct{}, 8)
