package xnu

import (
	"syscall"
	"unsafe"

	"github.com/tuiharness/tuiharness/core/proc/internal/libsystem"
)

// System is the Kernel of this machine. bsd/kern/proc_info.c serves most of its calls.
type System struct{}

// These are of bsd/sys/proc_info.h, but for the last, which is of bsd/sys/proc_info_private.h.
const (
	listAll        = 1  // PROC_ALL_PIDS
	listGroup      = 2  // PROC_PGRP_ONLY
	flavorFiles    = 1  // PROC_PIDLISTFDS
	flavorTask     = 4  // PROC_PIDTASKINFO
	flavorShortBSD = 13 // PROC_PIDT_SHORTBSDINFO
	flavorIdentity = 17 // PROC_PIDUNIQIDENTIFIERINFO
)

// identityInfo is struct proc_uniqidentifierinfo.
type identityInfo struct {
	_              [16]byte
	uniqueID       uint64
	parentUniqueID uint64
	idVersion      uint32
	_              [20]byte
}

// shortBSDInfo is struct proc_bsdshortinfo.
type shortBSDInfo struct {
	_      uint32
	parent uint32
	group  uint32
	status uint32
	_      [48]byte
}

// taskInfo is struct proc_taskinfo, as fill_taskprocinfo in osfmk/kern/bsd_kern.c fills it in.
type taskInfo struct {
	_        [10]uint64
	switches int32
	_        int32
	running  int32
	_        int32
}

// fileInfo is struct proc_fdinfo.
type fileInfo struct {
	fd   uint32
	kind uint32
}

// Pids implements Kernel.
func (System) Pids() []int { return listPids(listAll, 0) }

// GroupPids implements Kernel.
func (System) GroupPids(group int) []int { return listPids(listGroup, group) }

func listPids(kind, value int) []int {
	const pidBytes = 4
	// Without a buffer, the answer is the size of one that holds all processes and 20 more.
	buffer := make([]int32, libsystem.ProcListpids(kind, value, nil)/pidBytes)
	if len(buffer) == 0 {
		return nil
	}
	count := libsystem.ProcListpids(kind, value, buffer) / pidBytes
	var pids []int
	for _, pid := range buffer[:count] {
		if pid > 0 { // To kill(2), the kernel's own pid would mean the caller's process group.
			pids = append(pids, int(pid))
		}
	}
	return pids
}

// Identity implements Kernel.
func (System) Identity(pid int) (Identity, bool) {
	const alsoZombies = 1
	var info identityInfo
	ok := libsystem.ProcPidinfo(pid, flavorIdentity, alsoZombies, &info)
	return Identity{ID: ID(info.uniqueID), ParentID: ID(info.parentUniqueID), Version: uint64(info.idVersion)}, ok
}

// Status implements Kernel. A process counts as a zombie from proc_prepareexit in bsd/kern/kern_exit.c on.
func (System) Status(pid int) (Status, bool) {
	const stopped = 4 // SSTOP in bsd/sys/proc.h
	var info shortBSDInfo
	ok := libsystem.ProcPidinfo(pid, flavorShortBSD, 0, &info)
	return Status{Parent: int(info.parent), Group: int(info.group), Stopped: info.status == stopped}, ok
}

// Session implements Kernel.
func (System) Session(pid int) (int, bool) {
	session, err := syscall.Getsid(pid)
	return session, err == nil
}

// Task implements Kernel.
func (System) Task(pid int) (Task, bool) {
	var info taskInfo
	ok := libsystem.ProcPidinfo(pid, flavorTask, 0, &info)
	return Task{Running: info.running > 0, Switches: int(info.switches)}, ok
}

// Pipes implements Kernel. The list starts with the lowest descriptor, and ends where the buffer does.
func (System) Pipes(pid int) (isPipe [3]bool) {
	const pipe = 6 // PROX_FDTYPE_PIPE
	var files [len(isPipe)]fileInfo
	libsystem.ProcPidinfo(pid, flavorFiles, 0, &files) // What is not filled in is no pipe.
	for _, file := range files {
		if file.kind == pipe && int(file.fd) < len(isPipe) {
			isPipe[file.fd] = true
		}
	}
	return isPipe
}

// Strings implements Kernel, with sysctl_procargsx in bsd/kern/kern_sysctl.c.
func (System) Strings(pid int) ([]byte, bool) {
	const kernel, arguments = 1, 49 // CTL_KERN and KERN_PROCARGS2 in bsd/sys/sysctl.h
	name := []int32{kernel, arguments, int32(pid)}
	var size uintptr
	if err := libsystem.Sysctl(name, nil, &size, nil, 0); err != nil || size == 0 {
		return nil, false
	}
	buffer := make([]byte, size)
	if err := libsystem.Sysctl(name, &buffer[0], &size, nil, 0); err != nil {
		return nil, false
	}
	return buffer[:min(int(size), len(buffer))], true
}

// Watcher waits for something to happen to some processes.
type Watcher struct{ queue int }

// NewWatcher returns a Watcher of no process. A child does not inherit its descriptor.
func NewWatcher() (*Watcher, error) {
	queue, err := syscall.Kqueue()
	return &Watcher{queue: queue}, err
}

// WatchExit makes Wait return when a process has ended.
func (w *Watcher) WatchExit(pid int) { w.watch(pid, syscall.NOTE_EXIT) }

// WatchChanges also makes it return when the process forks or calls exec. XNU does not tell the child's pid, and it
// refuses NOTE_TRACK, which would watch the child too (filt_procattach in bsd/kern/kern_event.c).
func (w *Watcher) WatchChanges(pid int) {
	w.watch(pid, syscall.NOTE_EXIT|syscall.NOTE_FORK|syscall.NOTE_EXEC)
}

func (w *Watcher) watch(pid int, notes uint32) {
	change := syscall.Kevent_t{
		Ident:  uint64(pid),
		Filter: syscall.EVFILT_PROC,
		Flags:  syscall.EV_ADD | syscall.EV_CLEAR,
		Fflags: notes,
	}
	_, _ = syscall.Kevent(w.queue, []syscall.Kevent_t{change}, nil, nil) // It fails if the process has ended.
}

// Wait may also return without a reason. It knows nothing of what has happened before a process was watched.
func (w *Watcher) Wait() {
	var events [64]syscall.Kevent_t
	_, _ = syscall.Kevent(w.queue, nil, events[:], nil) // A signal only ends the wait early.
}

// TakeTerminal makes a terminal the controlling one of the session that this process leads.
func TakeTerminal(fd int) error { return libsystem.Ioctl(fd, syscall.TIOCSCTTY, nil) }

// ForegroundGroup returns the process group that owns this process's controlling terminal.
func ForegroundGroup(fd int) (int, error) {
	var group int32
	err := libsystem.Ioctl(fd, syscall.TIOCGPGRP, unsafe.Pointer(&group))
	return int(group), err
}
