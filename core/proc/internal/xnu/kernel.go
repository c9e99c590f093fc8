// Package xnu finds a program's processes on macOS, whose kernel is XNU.
//
// kernel_darwin.go only passes calls on to the system. fake_linux.go answers the same calls from /proc, and tells no
// more than XNU would, so that everything above them runs on Linux too. The build tag fakexnu makes that the back end
// of a Linux build. Paths in the comments are those of XNU's source.
//
// The keeper uses this package, so it imports only what package keeper may.
package xnu

// Kernel is what XNU tells about other processes. A method reports false for a process that is gone or hidden.
type Kernel interface {
	// Pids lists all processes, also those that have ended and are not reaped yet.
	Pids() []int
	// GroupPids lists the processes of a process group.
	GroupPids(group int) []int
	// Identity can be asked of any user's process, also after it has ended.
	Identity(pid int) (Identity, bool)
	// Status can be asked of any user's process, until it begins to exit.
	Status(pid int) (Status, bool)
	// Session can be asked of any user's process, until it begins to exit.
	Session(pid int) (int, bool)
	// Task can be asked only of this user's processes.
	Task(pid int) (Task, bool)
	// Pipes returns which of the descriptors 0 to 2 are pipes. It can be asked only of this user's processes.
	Pipes(pid int) [3]bool
	// Strings returns the number of arguments in four bytes, the executable's path, some NULs, the arguments and
	// the environment, each with a NUL at its end. The environment is left out for restricted programs, which many
	// of Apple's own are. It can be asked only of this user's processes.
	Strings(pid int) ([]byte, bool)
}

// ID is a process's number that, unlike its pid, is never used again. A later process has a higher one.
type ID uint64

// Identity tells a process from all others.
type Identity struct {
	ID ID
	// ParentID outlasts the parent, but an exec sets it anew. So an orphan that calls exec has launchd's
	// (pinsertchild in bsd/kern/kern_proc.c).
	ParentID ID
	// Version changes at each exec.
	Version uint64
}

// Status is where a process stands now.
type Status struct {
	Parent  int
	Group   int
	Stopped bool
}

// Task is what the threads of a process are doing. XNU does not say what one waits for, or for how long.
type Task struct {
	// Running says that a thread runs or waits for a processor.
	Running bool
	// Switches grows whenever a thread has run.
	Switches int
}
