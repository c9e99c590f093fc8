package proc

import (
	"maps"
	"os"
	"regexp"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

const (
	// busyJobLimit is how long a background job must go on working before the probe ignores it.
	busyJobLimit = 300 * time.Millisecond
	// maxSampleGap is the longest gap between two samples that still counts as one stretch of work.
	maxSampleGap = 100 * time.Millisecond
)

// backgroundJobs follows the process groups that work while another owns the terminal. A shell's background job
// gets no input, so one that is always busy is ignored. A helper that a program has put into a group of its own may
// well react to input, so it is never ignored.
type backgroundJobs map[int]backgroundJob

type backgroundJob struct {
	// since and latest are the first and the last sample of the current stretch of work.
	since, latest time.Time
	isIgnored     bool
}

// noteWork records a sample of a process that runs or has a short timer, in a group that does not own the terminal.
func (b backgroundJobs) noteWork(worker procfs.Stat, now time.Time) {
	job := b[worker.Group]
	if now.Sub(job.latest) > maxSampleGap {
		job.since = now
	}
	job.latest = now
	if now.Sub(job.since) >= busyJobLimit {
		job.isIgnored = isShellsJob(worker)
		job.since = now
	}
	b[worker.Group] = job
}

// forget drops the job that owns the terminal, and those that have ended.
func (b backgroundJobs) forget(foreground int) {
	maps.DeleteFunc(b, func(group int, _ backgroundJob) bool {
		return group == foreground || !processGroups{}.HasJob(Job(group))
	})
}

var ignoredSignals = regexp.MustCompile(`\nSigIgn:\s+([0-9a-f]+)`)

// isShellsJob reports whether a process's group was made by a shell with job control. Such a shell ignores SIGTTOU,
// in order to take the terminal back (the GNU C Library's manual, "Initializing the Shell").
func isShellsJob(member procfs.Stat) bool {
	for {
		parent, ok := procfs.ReadStat(procfs.Dir(member.Parent))
		if !ok || parent.Group != member.Group {
			break
		}
		member = parent
	}
	status, _ := os.ReadFile(procfs.Dir(member.Parent) + "/status") // A parent that has ended is no shell.
	match := ignoredSignals.FindSubmatch(status)
	if match == nil {
		return false
	}
	mask, _ := strconv.ParseUint(string(match[1]), 16, 64) // The pattern lets only a number through.
	return mask&(1<<(unix.SIGTTOU-1)) != 0
}
