package xnu

import (
	"slices"
	"sync"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// Family is the descendants of one process, its root, which leads a session. XNU gives every orphan to launchd and
// keeps no record of a tree. So a process counts as a descendant if one of these holds when the family is scanned:
//
//   - its parent is, or lately was, the root or a descendant;
//   - it is in a session that the root or a descendant has begun;
//   - it is an orphan with the family's Marker in its environment.
//
// Its methods may be called from any goroutine.
type Family struct {
	kernel Kernel
	root   Member

	mu sync.Mutex
	// latest and earlier are who the last two scans have found. A process may fork and end during one scan, so that
	// only the next finds its child.
	latest, earlier map[ID]bool
	// sessions has the leader of each session of the family, by the session's id.
	sessions map[int]ID
	// unmarked are the orphans whose environment has been read in vain.
	unmarked map[Identity]bool
}

// Member is a process of a family.
type Member struct {
	Pid int
	Identity
	// Orphaned says that its parent is not of the family.
	Orphaned bool
}

// NewFamily reports false if the kernel does not show the root.
func NewFamily(kernel Kernel, root int) (*Family, bool) {
	identity, ok := kernel.Identity(root)
	return &Family{
		kernel:   kernel,
		root:     Member{Pid: root, Identity: identity},
		latest:   map[ID]bool{},
		sessions: map[int]ID{root: identity.ID},
	}, ok
}

// Marker returns the entry for the environment of the root's children. Its name is the family's own, so that a
// family inside another has both.
func (f *Family) Marker() string { return "TUIHARNESS_TREE_" + procfs.Itoa(uint64(f.root.ID)) + "=1" }

// Adopt adds a process that someone else knows to be a descendant.
func (f *Family) Adopt(pid int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if identity, ok := f.kernel.Identity(pid); ok {
		f.latest[identity.ID] = true
	}
}

// Scan returns the descendants that have not ended.
func (f *Family) Scan() []Member {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.root.ID == 0 {
		return nil // Without the root's identity, its pid could be anyone's.
	}
	all := f.listProcesses()
	f.forgetSessions(all)
	found := map[ID]bool{}
	f.findRelatives(all, found)
	f.findMarked(all, found)
	f.findRelatives(all, found)
	f.earlier = f.latest
	f.latest = found
	return f.living(all, found)
}

// IsGone reports whether the last scan has found nothing of any descendant, not even one that is still exiting.
func (f *Family) IsGone() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	for id := range f.latest {
		if id != f.root.ID {
			return false
		}
	}
	return true
}

// Pids is Scan for a caller that needs only the pids.
func (f *Family) Pids() []int {
	var pids []int
	for _, member := range f.Scan() {
		pids = append(pids, member.Pid)
	}
	return pids
}

// process is any process of the machine. Its session is 0 if it has none any more.
type process struct {
	Member
	session int
}

// listProcesses returns all processes, by their pid.
func (f *Family) listProcesses() map[int]process {
	all := map[int]process{}
	for _, pid := range f.kernel.Pids() {
		identity, ok := f.kernel.Identity(pid)
		if !ok {
			continue
		}
		listed := process{Member: Member{Pid: pid, Identity: identity}}
		if session, ok := f.kernel.Session(pid); ok {
			listed.session = session
		}
		all[pid] = listed
	}
	return all
}

// forgetSessions drops the sessions whose id may be someone else's. XNU gives no new process the id of a session
// that still has a process (forkproc in bsd/kern/kern_fork.c).
func (f *Family) forgetSessions(all map[int]process) {
	inUse := map[int]bool{}
	for _, listed := range all {
		inUse[listed.session] = true
	}
	for session, leader := range f.sessions {
		holder, isHeld := all[session]
		isReused := isHeld && holder.ID != leader
		isOver := !isHeld && !inUse[session] && !f.latest[leader]
		if isReused || isOver {
			delete(f.sessions, session)
		}
	}
}

// findRelatives adds the processes that are related by parent or by session, until there are no more.
func (f *Family) findRelatives(all map[int]process, found map[ID]bool) {
	for grown := true; grown; {
		grown = false
		for _, listed := range all {
			if !found[listed.ID] && f.isRelated(listed, found) {
				f.add(listed, found)
				grown = true
			}
		}
	}
}

func (f *Family) isRelated(listed process, found map[ID]bool) bool {
	_, isInSession := f.sessions[listed.session]
	return isInSession || f.knows(listed.ID) || f.knows(listed.ParentID) || found[listed.ParentID]
}

func (f *Family) knows(id ID) bool { return id == f.root.ID || f.latest[id] || f.earlier[id] }

func (f *Family) add(listed process, found map[ID]bool) {
	found[listed.ID] = true
	// Only a leader brings its session along. A marked process may be in that of launchd.
	if listed.session == listed.Pid {
		f.sessions[listed.session] = listed.ID
	}
}

// findMarked adds the orphans whose parents have come and gone between two scans, as in a daemon's double fork.
func (f *Family) findMarked(all map[int]process, found map[ID]bool) {
	unmarked := map[Identity]bool{}
	for _, listed := range all {
		if found[listed.ID] || !f.mayBeOrphan(listed, all) {
			continue
		}
		if f.unmarked[listed.Identity] {
			unmarked[listed.Identity] = true
			continue
		}
		_, environment, isReadable := Command(f.kernel, listed.Pid)
		if slices.Contains(environment, f.Marker()) {
			f.add(listed, found)
		} else if isReadable {
			unmarked[listed.Identity] = true
		}
	}
	f.unmarked = unmarked
}

// mayBeOrphan reports whether a process is younger than the root, and its parent older.
func (f *Family) mayBeOrphan(listed process, all map[int]process) bool {
	if listed.ID < f.root.ID {
		return false
	}
	status, ok := f.kernel.Status(listed.Pid)
	return ok && all[status.Parent].ID < f.root.ID
}

// living returns the descendants that have not ended, in the order of their pids.
func (f *Family) living(all map[int]process, found map[ID]bool) []Member {
	var members []Member
	for _, listed := range all {
		if !found[listed.ID] || listed.ID == f.root.ID {
			continue
		}
		if status, ok := f.kernel.Status(listed.Pid); ok {
			listed.Orphaned = !found[all[status.Parent].ID]
			members = append(members, listed.Member)
		}
	}
	slices.SortFunc(members, func(a, b Member) int { return a.Pid - b.Pid })
	return members
}
