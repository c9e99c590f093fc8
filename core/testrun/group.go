// Package testrun holds what belongs to one test: its sessions, the trace of their calls, its snapshot
// files, and the report that is shown when it fails. After a run, it finds the snapshots that no test uses.
package testrun

import (
	"slices"
	"sync"

	"github.com/tuiharness/tuiharness/core/session"
)

// maxClosedMembers bounds the closed sessions whose last screens a report shows.
const maxClosedMembers = 10

// Group is the sessions of one test. It may be used from several goroutines.
type Group struct {
	name        string
	snapshotDir string
	// update is the default update mode of the group's snapshots, or "".
	update string

	mu               sync.Mutex
	members          []*Member
	workspaces       []workspace
	secrets          []string
	unnamedSnapshots int
	trace            trace
	// failed is the first failure that has been reported, with the messages of the later ones.
	failed *Outcome
	// borrower is the test that this group is lent to, or nil. borrowed are the groups that are lent to this one.
	borrower *Group
	borrowed []*Group
}

// NewGroup opens the group of the test with a name. update is the default update mode of its snapshots, or "".
func NewGroup(name, snapshotDir, update string) (*Group, error) {
	if update != "" {
		if _, err := ParseUpdateMode(update); err != nil {
			return nil, err
		}
	}
	return &Group{name: name, snapshotDir: snapshotDir, update: update}, nil
}

// Join adds a session.
func (g *Group) Join(s *session.Session, program Program) *Member {
	member := &Member{program: program, pid: s.Pid(), session: s}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.members = append(g.members, member)
	return member
}

// Leave keeps the last screen of a session that is about to be closed.
func (g *Group) Leave(member *Member) {
	member.leave()
	g.mu.Lock()
	defer g.mu.Unlock()
	closed := 0
	for _, other := range g.members {
		if other.isClosed() {
			closed++
		}
	}
	if closed > maxClosedMembers {
		oldest := slices.IndexFunc(g.members, (*Member).isClosed)
		g.members[oldest].forgetScreen()
		g.members = slices.Delete(g.members, oldest, oldest+1)
	}
}

// Conceal hides a text in all of the group's sessions, since one program may show what was typed into another.
func (g *Group) Conceal(secret string) {
	for _, part := range g.owner().withBorrowed() {
		part.concealInMembers(secret)
	}
}

func (g *Group) concealInMembers(secret string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.secrets = session.WithSecret(g.secrets, secret)
	for _, member := range g.members {
		member.conceal(secret)
	}
}

// Secrets returns the texts that a new session of the group must hide.
func (g *Group) Secrets() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.secrets
}

// Workspace is a directory that a test leaves for inspection if it fails.
type Workspace interface {
	// Keep makes a later Remove do nothing.
	Keep()
	Remove()
}

type workspace struct {
	Workspace
	path string
}

// Adopt puts off the removal of the workspace at path until End, when it is known whether the test has failed.
func (g *Group) Adopt(path string, w Workspace) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.workspaces = append(g.workspaces, workspace{Workspace: w, path: path})
}

// End removes the workspaces that no report has kept, and gives back the groups that were lent to this one. Call it
// after the group's sessions are closed.
func (g *Group) End() {
	g.giveBackBorrowed()
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, w := range g.workspaces {
		w.Remove()
	}
}
