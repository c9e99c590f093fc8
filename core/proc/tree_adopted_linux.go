package proc

import (
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
	"github.com/tuiharness/tuiharness/core/proc/keeper"
)

// adopted are the descendants of a keeper that becomes the parent of every orphan. They also carry a mark, by which
// they are found if the keeper is killed or the system lets it adopt nobody.
type adopted struct {
	keeperPid int
	stops     *stopTracker
	// mark is their soft RLIMIT_RSS, or 0 if that could not be set. Linux has ignored this limit since 2.4.30, and
	// unlike a variable it is inherited through "env -i" too.
	mark uint64
}

// adoptedBy marks a keeper that has not started its program yet. It leaves alone a limit that the user has set, which
// a program may read.
func adoptedBy(keeperPid int, stops *stopTracker) adopted {
	const leastMark = 1 << 62
	descendants := adopted{keeperPid: keeperPid, stops: stops}
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_RSS, &limit); err != nil || limit.Cur < leastMark {
		return descendants
	}
	limit.Cur = leastMark + rand.Uint64N(leastMark)
	if err := unix.Prlimit(keeperPid, unix.RLIMIT_RSS, &limit, nil); err == nil {
		descendants.mark = limit.Cur
	}
	return descendants
}

func (a adopted) note(report keeper.Report, program int) {
	if report.Kind == keeper.Stopped {
		a.stops.noteProgram(program)
	}
}

func (a adopted) list() []int {
	if adoptsOrphans() {
		return procfs.Descendants(a.keeperPid)
	}
	return a.search()
}

// search looks at every process, and so needs no keeper.
func (a adopted) search() []int {
	found := sessionMembers(a.keeperPid)
	for _, pid := range procfs.Numbers(procfs.Root) {
		if a.isMarked(pid) {
			found = append(found, pid)
		}
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(pid int) bool { return pid == a.keeperPid })
}

func (a adopted) isMarked(pid int) bool {
	var limit unix.Rlimit
	err := unix.Prlimit(pid, unix.RLIMIT_RSS, nil, &limit)
	return err == nil && a.mark != 0 && limit.Cur == a.mark
}

func (a adopted) killAbandoned() { killUntilGone(a.search) }

// strayPoll is how late it is noticed that the last orphan has ended by itself.
const strayPoll = 100 * time.Millisecond

func (a adopted) awaitStrays(killed <-chan struct{}) {
	if adoptsOrphans() {
		return
	}
	isAlive := func(pid int) bool {
		stat, ok := procfs.ReadStat(procfs.Dir(pid))
		return ok && !stat.HasEnded()
	}
	for slices.ContainsFunc(a.search(), isAlive) {
		if closesWithin(killed, strayPoll) {
			a.killAbandoned()
			return
		}
	}
}
