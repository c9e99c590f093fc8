package proc

import (
	"bytes"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// probe remembers a program's threads between two looks at them.
type probe struct {
	sync.Mutex
	threads []thread
	// listedAt is the system's newest pid when threads was last known to be complete.
	listedAt int
}

type thread struct {
	pid, tid int
	dir      string
}

// sample is one look at a thread. Two equal samples mean that it did not run in between.
type sample struct {
	stat
	work     time.Duration
	switches int
}

// Activity asks the kernel what the program and its descendants are doing.
func (p *Process) Activity(scope Scope) Activity {
	p.probe.Lock()
	defer p.probe.Unlock()
	if unix.Access(procRoot+"/self/stat", unix.R_OK) != nil {
		return Activity{}
	}
	busy := Activity{Visible: true}
	leftOut := func(stat) bool { return false }
	if scope == Foreground {
		foreground := p.Line().Foreground
		leftOut = func(s stat) bool { return s.group != p.Pid && s.group != foreground }
	}

	before, asleep := sampleThreads(p.probe.threads, leftOut)
	if !asleep {
		return busy
	}
	// Threads that sleep create no others. So a list made between two equal samples is complete,
	// and it stays so until the system hands out another pid.
	newest := newestPid()
	if newest == 0 || newest != p.probe.listedAt {
		if threads := listThreads(p.parent.members()); !slices.Equal(threads, p.probe.threads) {
			p.probe.threads = threads
			return busy
		}
	}
	activity, alive := p.describe(before)
	if after, _ := sampleThreads(p.probe.threads, leftOut); !slices.Equal(before, after) {
		return busy
	}
	if scope == WholeTree {
		p.probe.listedAt = newest
	}
	if !alive {
		// Its exit is about to be reported, unless /proc hides it.
		_, listed := readStat(processDir(p.Pid))
		return Activity{Visible: listed || unix.Kill(p.Pid, 0) == unix.ESRCH}
	}
	return activity
}

// describe reads what each sleeping thread waits for, and says whether the program itself is among them.
func (p *Process) describe(samples []sample) (activity Activity, alive bool) {
	activity = Activity{Visible: true, Asleep: true, Work: make(map[int]time.Duration, len(samples))}
	needsInput, needsOther := false, false
	for index, thread := range p.probe.threads {
		current := samples[index]
		if current.state == 0 || current.isDead() {
			continue
		}
		alive = alive || thread.pid == p.Pid
		activity.Work[thread.tid] = current.work
		if current.state != 'S' { // stopped, so that no timer of its will fire
			continue
		}
		sleep := readSleep(thread, p.slave.Name())
		activity.Asleep = activity.Asleep && !sleep.running
		activity.Opaque = activity.Opaque || sleep.opaque
		needsInput, needsOther = needsInput || sleep.needsInput, needsOther || !sleep.needsInput && !sleep.forChild
		if sleep.timed {
			activity.Timers = append(activity.Timers, Timer{sleep.timeout, sleep.reading})
		}
		if sleep.reading {
			activity.Readers = append(activity.Readers, current.group)
		}
	}
	activity.NeedsInput = needsInput && !needsOther
	return activity, alive
}

func listThreads(pids []int) []thread {
	slices.Sort(pids)
	var threads []thread
	for _, pid := range slices.Compact(pids) {
		tasks := processDir(pid) + "/task/"
		for _, tid := range numberedEntries(tasks) {
			threads = append(threads, thread{pid, tid, tasks + strconv.Itoa(tid)})
		}
	}
	return threads
}

// sampleThreads stops at the first thread that is not asleep. One that has ended or is left out
// gets the zero sample.
func sampleThreads(threads []thread, leftOut func(stat) bool) (samples []sample, asleep bool) {
	samples = make([]sample, len(threads))
	for index, thread := range threads {
		current, ok := readStat(thread.dir)
		if !ok || leftOut(current) {
			continue
		}
		if current.state == 'R' || current.state == 'D' {
			return nil, false
		}
		samples[index].stat = current
		var buffer [80]byte
		text, _ := readProc(thread.dir+"/schedstat", buffer[:]) // missing from a few kernels
		if fields := bytes.Fields(text); len(fields) == 3 {
			samples[index].work = time.Duration(number(fields[0]) + number(fields[1]))
			samples[index].switches = number(fields[2])
		}
	}
	return samples, true
}

// realLoadavg is false where a container runtime has mounted its own, delayed, copy of the file.
var realLoadavg = sync.OnceValue(func() bool {
	var mount unix.Statfs_t
	return unix.Statfs(procRoot+"/loadavg", &mount) == nil && mount.Type == unix.PROC_SUPER_MAGIC
})

// newestPid returns the pid that the system gave out last, or 0.
func newestPid() int {
	var buffer [128]byte
	text, err := readProc(procRoot+"/loadavg", buffer[:])
	if err != nil || !realLoadavg() {
		return 0
	}
	return number(bytes.TrimSpace(text[bytes.LastIndexByte(text, ' ')+1:]))
}
