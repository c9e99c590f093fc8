package proc

import (
	"sync/atomic"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// stopTracker remembers which processes have been seen stopped, by the keeper or by the probe. Only those are looked
// up in /proc, so the answer is never out of date after a SIGCONT, and costs nothing for a program that never stops.
type stopTracker struct {
	// program is the program's pid once it has stopped for the first time, and 0 before.
	program atomic.Int64
	// wrapped is a stopped process that the program is waiting for, or 0. A program that stops only itself leaves a
	// script that has started it waiting, and the whole job is then as good as stopped.
	wrapped atomic.Int64
}

func (s *stopTracker) noteProgram(pid int) { s.program.Store(int64(pid)) }

func (p *linuxProbe) Stopped() bool {
	return isStopped(int(p.stops.program.Load())) || isStopped(int(p.stops.wrapped.Load()))
}

// noteStops looks for stopped processes of the program's own job in a consistent set of samples.
func (p *linuxProbe) noteStops(samples []sample, activity Activity) {
	wrapped := 0
	for index, thread := range p.threads {
		current := samples[index]
		if current.State != procfs.Stopped {
			continue
		}
		if thread.pid == p.pid {
			p.stops.noteProgram(p.pid)
		} else if current.Group == p.pid && activity.needsChild {
			wrapped = thread.pid
		}
	}
	p.stops.wrapped.Store(int64(wrapped))
}

func isStopped(pid int) bool {
	if pid == 0 {
		return false
	}
	stat, exists := procfs.ReadStat(procfs.Dir(pid))
	return exists && stat.State == procfs.Stopped
}
