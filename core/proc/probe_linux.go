package proc

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// linuxProbe reads a program's Activity from /proc. The files cannot be read all at once, so it samples every thread
// before and after it reads what they wait for. If the two samples are equal, no thread has run in between.
type linuxProbe struct {
	pid      int
	terminal *ptyTerminal
	// device is the terminal's device number.
	device int
	tree   Tree
	stops  *stopTracker

	mu sync.Mutex
	// threads is the list from the latest call, which is usually still right.
	threads []thread
	// listedAtPid is the system's newest pid when threads was last known to be complete.
	listedAtPid int
	sockets     socketTable
	background  backgroundJobs
}

func newLinuxProbe(parts Parts, terminal *ptyTerminal, stops *stopTracker) *linuxProbe {
	var device unix.Stat_t
	_ = withDescriptor(terminal.slave, func(fd int) error { return unix.Fstat(fd, &device) }) // It is open.
	return &linuxProbe{
		pid:        parts.Pid,
		terminal:   terminal,
		device:     int(device.Rdev),
		tree:       parts.Tree,
		stops:      stops,
		sockets:    socketTable{},
		background: backgroundJobs{},
	}
}

type thread struct {
	pid int
	tid int
	dir string
}

// sample is a thread's state at one moment. The zero sample stands for a thread that is gone or out of scope.
type sample struct {
	procfs.Stat
	// work is the time that the thread has spent running or waiting to run.
	work time.Duration
	// timeslices counts how often it has run.
	timeslices int
}

func (p *linuxProbe) Activity(scope Scope) Activity {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !hasProcfs() {
		return Activity{}
	}
	busy := Activity{Visible: true}
	inScope := p.scopeFilter(scope)

	before, worker := sampleThreads(p.threads, inScope)
	if worker != nil {
		p.noteWork(*worker)
		return busy
	}
	// Threads that sleep create no others. So a list that is made between two equal samples is complete, and it
	// stays so until the system hands out another pid.
	newest := newestPid()
	if newest == 0 || newest != p.listedAtPid {
		threads := listThreads(p.tree.Members())
		defer func() { p.threads = threads }() // Until then, the samples go with the old list.
		if p.hasNewInScope(threads, inScope) {
			return busy
		}
	}
	p.flushInnerTerminals(before)
	activity, programAlive := p.readSleeps(before)
	after, _ := sampleThreads(p.threads, inScope)
	if !slices.Equal(before, after) {
		return busy
	}
	if scope == WholeTree && len(p.background) == 0 {
		p.listedAtPid = newest
	}
	if !programAlive {
		// The program counts as busy until its exit is reported, unless it is only hidden.
		return Activity{Visible: !isHidden(p.pid)}
	}
	p.noteStops(before, activity)
	return activity
}

// scopeFilter returns a function that tells whether a process group is in a scope.
func (p *linuxProbe) scopeFilter(scope Scope) func(group int) bool {
	if scope == WholeTree && len(p.background) == 0 {
		return func(int) bool { return true }
	}
	foreground := int(p.terminal.Mode().Foreground)
	p.background.forget(foreground)
	if scope == WholeTree {
		return func(group int) bool { return !p.background[group].isIgnored }
	}
	return func(group int) bool { return group == p.pid || group == foreground }
}

// hasNewInScope reports whether a new list has a thread that the samples have missed. A thread that has ended already
// counts, unless a job that is out of scope may have started it.
func (p *linuxProbe) hasNewInScope(threads []thread, inScope func(group int) bool) bool {
	if slices.Equal(threads, p.threads) {
		return false
	}
	known := make(map[int]bool, len(p.threads))
	for _, old := range p.threads {
		known[old.tid] = true
	}
	return slices.ContainsFunc(threads, func(listed thread) bool {
		if known[listed.tid] {
			return false
		}
		stat, ok := procfs.ReadStat(listed.dir)
		if !ok {
			return len(p.background) == 0
		}
		return inScope(stat.Group)
	})
}

// noteWork records that a process runs or soon will, if it belongs to a background job of this terminal.
func (p *linuxProbe) noteWork(worker procfs.Stat) {
	if worker.Group == p.pid || worker.Terminal != p.device {
		return
	}
	if worker.Group != int(p.terminal.Mode().Foreground) {
		p.background.noteWork(worker, time.Now())
	}
}

// isHidden reports whether a process exists although /proc does not show it.
func isHidden(pid int) bool {
	_, shown := procfs.ReadStat(procfs.Dir(pid))
	return !shown && !errors.Is(unix.Kill(pid, 0), unix.ESRCH)
}

func listThreads(pids []int) []thread {
	slices.Sort(pids)
	var threads []thread
	for _, pid := range slices.Compact(pids) {
		tasks := procfs.Dir(pid) + "/task/"
		for _, tid := range procfs.Numbers(tasks) {
			threads = append(threads, thread{pid: pid, tid: tid, dir: tasks + strconv.Itoa(tid)})
		}
	}
	return threads
}

// sampleThreads returns one sample for each thread. It gives up at the first one in scope that is not asleep, and
// returns that as the worker.
func sampleThreads(threads []thread, inScope func(group int) bool) (samples []sample, worker *procfs.Stat) {
	samples = make([]sample, len(threads))
	for index, thread := range threads {
		stat, ok := procfs.ReadStat(thread.dir)
		if !ok || !inScope(stat.Group) {
			continue
		}
		if stat.State == procfs.Running || stat.State == procfs.DiskWait {
			return nil, &stat
		}
		work, timeslices := readSchedstat(thread.dir)
		samples[index] = sample{Stat: stat, work: work, timeslices: timeslices}
	}
	return samples, nil
}

// readSchedstat returns zeros on the few kernels that do not have the file.
func readSchedstat(dir string) (work time.Duration, timeslices int) {
	var buffer [80]byte
	text, err := procfs.ReadFile(dir+"/schedstat", buffer[:])
	fields := bytes.Fields(text)
	if err != nil || len(fields) != 3 {
		return 0, 0
	}
	running := time.Duration(procfs.Atoi(fields[0]))
	waitingToRun := time.Duration(procfs.Atoi(fields[1]))
	return running + waitingToRun, procfs.Atoi(fields[2])
}

const loadavgPath = procfs.Root + "/loadavg"

// isLoadavgReal is false where a container runtime has mounted its own, delayed, copy of the file.
var isLoadavgReal = sync.OnceValue(func() bool {
	var mount unix.Statfs_t
	err := unix.Statfs(loadavgPath, &mount)
	return err == nil && mount.Type == unix.PROC_SUPER_MAGIC
})

// newestPid returns the pid that the system gave out last, or 0 if that is not known.
func newestPid() int {
	var buffer [128]byte
	text, err := procfs.ReadFile(loadavgPath, buffer[:])
	if err != nil || !isLoadavgReal() {
		return 0
	}
	lastField := text[bytes.LastIndexByte(text, ' ')+1:]
	return procfs.Atoi(lastField)
}
