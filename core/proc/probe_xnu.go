//go:build darwin || fakexnu

package proc

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/proc/internal/xnu"
)

// xnuProbe sees whether a program's threads run, but not what they wait for. So its Activity is always Opaque:
// settling waits for as long as any short timer could take, and the probe only keeps the time in which the program
// works from counting. A process that the kernel hides, such as one of another user, adds nothing to that wait.
type xnuProbe struct {
	kernel xnu.Kernel
	parts  Parts
	// id tells the program from a later process with its pid.
	id xnu.ID

	mu     sync.Mutex
	scopes map[Scope]*scopeHistory
}

// idleAroundTick is the time that counts as idle between two samples if a thread has run only between them. Without
// it, a program whose timer ticks faster than the samples are taken would never settle.
const idleAroundTick = time.Millisecond

// scopeHistory is what the earlier samples of one scope have shown.
type scopeHistory struct {
	tasks      tasks
	isComplete bool
	sampledAt  time.Time
	// work is the time between two samples in which a thread has run. It stands in for the processor time, which XNU
	// gives in units that differ between machines, and without the wait for a processor.
	work time.Duration
}

// tasks are some processes by their pid. The zero Task stands for one that is hidden or gone.
type tasks map[int]xnu.Task

func (t tasks) someRun() bool {
	for _, task := range t {
		if task.Running {
			return true
		}
	}
	return false
}

func newXNUProbe(kernel xnu.Kernel, parts Parts) *xnuProbe {
	identity, _ := kernel.Identity(parts.Pid) // The program may have ended already.
	scopes := map[Scope]*scopeHistory{WholeTree: {}, Foreground: {}}
	return &xnuProbe{kernel: kernel, parts: parts, id: identity.ID, scopes: scopes}
}

func (p *xnuProbe) Activity(scope Scope) Activity {
	p.mu.Lock()
	defer p.mu.Unlock()
	history := p.scopes[scope]
	current := p.sampleAgain(history.tasks)
	// Threads that have not run have started no process. So a list of the whole tree that is made between two equal
	// samples is complete, and stays so until one runs.
	if scope != WholeTree || !history.isComplete || !maps.Equal(current, history.tasks) {
		before := current
		current = p.sample(p.membersOf(scope))
		history.isComplete = len(current) > 0 && !current.someRun() && maps.Equal(before, current)
	}
	history.note(current, time.Now())

	// A program that has ended counts as busy until its exit is reported.
	_, isAlive := p.status()
	if !isAlive || !p.isAsleep(current) {
		return Activity{Visible: true}
	}
	work := map[int]time.Duration{p.parts.Pid: history.work}
	return Activity{Visible: true, Asleep: true, Opaque: true, Work: work}
}

func (h *scopeHistory) note(current tasks, now time.Time) {
	passed := now.Sub(h.sampledAt)
	hasSameProcesses := maps.EqualFunc(h.tasks, current, func(_, _ xnu.Task) bool { return true })
	switch {
	case h.tasks == nil: // This is the first sample.
	case h.tasks.someRun() || current.someRun() || !hasSameProcesses:
		h.work += passed
	case !maps.Equal(h.tasks, current):
		h.work += max(0, passed-idleAroundTick)
	}
	h.tasks = current
	h.sampledAt = now
}

func (p *xnuProbe) membersOf(scope Scope) []int {
	if scope == WholeTree {
		return p.parts.Tree.Members()
	}
	return append(p.foregroundMembers(), p.kernel.GroupPids(int(p.parts.Job))...)
}

func (p *xnuProbe) foregroundMembers() []int {
	job := p.parts.Terminal.Mode().Foreground
	if job == NoJob {
		return nil
	}
	return p.kernel.GroupPids(int(job))
}

func (p *xnuProbe) sample(pids []int) tasks {
	sampled := make(tasks, len(pids))
	for _, pid := range pids {
		sampled[pid], _ = p.kernel.Task(pid)
	}
	return sampled
}

func (p *xnuProbe) sampleAgain(earlier tasks) tasks {
	return p.sample(slices.Collect(maps.Keys(earlier)))
}

// isAsleep reports whether no thread has run since a sample, in which one process could have woken another.
func (p *xnuProbe) isAsleep(sampled tasks) bool {
	return !sampled.someRun() && maps.Equal(sampled, p.sampleAgain(sampled))
}

// status reports false once the program has ended.
func (p *xnuProbe) status() (xnu.Status, bool) {
	status, ok := p.kernel.Status(p.parts.Pid)
	identity, _ := p.kernel.Identity(p.parts.Pid)
	return status, ok && identity.ID == p.id
}

func (p *xnuProbe) Stopped() bool {
	status, isAlive := p.status()
	return isAlive && status.Stopped
}
