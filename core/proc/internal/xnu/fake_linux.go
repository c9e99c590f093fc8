package xnu

import (
	"slices"
	"syscall"
	"unsafe"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// System is a fake of XNU over the real processes of Linux. Where it cannot tell the same as XNU, it tells less:
// an orphan has its new parent's ID at once, and a Watcher only notices a fork some time after it.
type System struct{}

// stat is the fields of a stat file that follow the name, which proc_pid_stat(5) numbers from 3.
type stat []string

const (
	stateField = iota
	parentField
	groupField
	sessionField
	startTimeField  = 19
	stackStartField = 25
)

func readStat(dir string) (stat, bool) {
	text, err := procfs.ReadFile(dir+"/stat", make([]byte, 1024))
	if err != nil || len(text) == 0 {
		return nil, false
	}
	for slices.Contains(text, ')') {
		text = text[slices.Index(text, ')')+1:]
	}
	return procfs.Split(text[1:], ' '), true
}

func (s stat) number(field int) int { return procfs.Atoi(s[field]) }

func (s stat) state() procfs.State { return procfs.State(s[stateField][0]) }

func (s stat) id(pid int) ID {
	const pidBits = 22
	return ID(s.number(startTimeField))<<pidBits | ID(pid)
}

func readLiveStat(pid int) (stat, bool) {
	fields, ok := readStat(procfs.Dir(pid))
	return fields, ok && fields.state() != procfs.Zombie && fields.state() != procfs.Dead
}

// Pids implements Kernel.
func (System) Pids() []int { return procfs.Numbers(procfs.Root) }

// GroupPids implements Kernel.
func (s System) GroupPids(group int) []int {
	return slices.DeleteFunc(s.Pids(), func(pid int) bool {
		actual, err := syscall.Getpgid(pid)
		return err != nil || actual != group
	})
}

// Identity implements Kernel.
func (System) Identity(pid int) (Identity, bool) {
	fields, ok := readStat(procfs.Dir(pid))
	if !ok {
		return Identity{}, false
	}
	identity := Identity{ID: fields.id(pid), Version: uint64(fields.number(stackStartField))}
	parent := fields.number(parentField)
	if parentFields, ok := readStat(procfs.Dir(parent)); ok {
		identity.ParentID = parentFields.id(parent)
	}
	return identity, true
}

// Status implements Kernel.
func (System) Status(pid int) (Status, bool) {
	fields, ok := readLiveStat(pid)
	if !ok {
		return Status{}, false
	}
	isStopped := fields.state() == procfs.Stopped
	return Status{Parent: fields.number(parentField), Group: fields.number(groupField), Stopped: isStopped}, true
}

// Session implements Kernel.
func (System) Session(pid int) (int, bool) {
	session, _, errno := syscall.RawSyscall(syscall.SYS_GETSID, uintptr(pid), 0, 0)
	return int(session), errno == 0
}

// Task implements Kernel. As on macOS, a thread that waits for the disk does not count as running.
func (System) Task(pid int) (Task, bool) {
	if _, ok := readLiveStat(pid); !ok {
		return Task{}, false
	}
	var task Task
	threads := procfs.Dir(pid) + "/task"
	for _, thread := range procfs.Numbers(threads) {
		dir := threads + "/" + procfs.Itoa(uint64(thread))
		if fields, ok := readStat(dir); ok && fields.state() == procfs.Running {
			task.Running = true
		}
		counts, _ := procfs.ReadFile(dir+"/schedstat", make([]byte, 80)) // The thread may have ended.
		if fields := procfs.Split(counts, ' '); len(fields) == 3 {
			task.Switches += procfs.Atoi(fields[2])
		}
	}
	return task, true
}

// Pipes implements Kernel.
func (System) Pipes(pid int) (isPipe [3]bool) {
	for fd := range isPipe {
		var file syscall.Stat_t
		err := syscall.Stat(procfs.Dir(pid)+"/fd/"+procfs.Itoa(uint64(fd)), &file)
		isPipe[fd] = err == nil && file.Mode&syscall.S_IFMT == syscall.S_IFIFO
	}
	return isPipe
}

// restricted are the programs whose environment the fake hides.
var restricted = []string{"sh", "dash", "bash", "zsh", "cat", "sleep"}

// Strings implements Kernel.
func (System) Strings(pid int) ([]byte, bool) {
	const limit = 64 << 10
	arguments, err := procfs.ReadFile(procfs.Dir(pid)+"/cmdline", make([]byte, limit))
	if err != nil || len(arguments) == 0 {
		return nil, false
	}
	name, _ := procfs.ReadFile(procfs.Dir(pid)+"/comm", make([]byte, 32))              // It may have ended.
	environment, _ := procfs.ReadFile(procfs.Dir(pid)+"/environ", make([]byte, limit)) // It may be another user's.
	if slices.Contains(restricted, procfs.Split(name, '\n')[0]) {
		environment = nil
	}
	count := len(procfs.Split(arguments, 0)) - 1
	header := []byte{byte(count), byte(count >> 8), 0, 0}
	return slices.Concat(header, []byte("/path\x00\x00\x00"), arguments, environment), true
}

// Watcher waits for something to happen to some processes. The fake does not know when, so it only pauses.
type Watcher struct{}

// NewWatcher returns a Watcher.
func NewWatcher() (*Watcher, error) { return &Watcher{}, nil }

// WatchExit does nothing in the fake.
func (*Watcher) WatchExit(int) {}

// WatchChanges does nothing in the fake.
func (*Watcher) WatchChanges(int) {}

// Wait returns without a reason, as the real one may.
func (*Watcher) Wait() {
	pause := syscall.NsecToTimespec(200_000_000)
	_ = syscall.Nanosleep(&pause, nil) // A signal only ends the wait early.
}

// TakeTerminal makes a terminal the controlling one of the session that this process leads.
func TakeTerminal(fd int) error { return ioctl(fd, syscall.TIOCSCTTY, nil) }

// ForegroundGroup returns the process group that owns this process's controlling terminal.
func ForegroundGroup(fd int) (int, error) {
	var group int32
	err := ioctl(fd, syscall.TIOCGPGRP, unsafe.Pointer(&group))
	return int(group), err
}

func ioctl(fd int, request uintptr, argument unsafe.Pointer) error {
	if _, _, errno := syscall.RawSyscall(syscall.SYS_IOCTL, uintptr(fd), request, uintptr(argument)); errno != 0 {
		return errno
	}
	return nil
}
