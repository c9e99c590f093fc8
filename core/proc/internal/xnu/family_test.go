package xnu

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const (
	launchd = 1
	root    = 50
)

// machine is a Kernel whose processes a test makes and ends, by the rules of XNU.
type machine struct {
	Kernel
	processes map[int]*scripted
	lastID    ID
	// afterListing happens once, between the list of pids and the questions about them.
	afterListing func()
}

type scripted struct {
	Identity
	parent, session int
	environment     []string
	isZombie        bool
}

// newMachine has launchd, a host, the root, and a program with the pid 51.
func newMachine(t *testing.T) (*machine, *Family) {
	m := &machine{processes: map[int]*scripted{launchd: {Identity: Identity{ID: 1}, session: launchd}}, lastID: 1}
	m.fork(launchd, 40)
	m.fork(40, root)
	m.setsid(root)
	family, ok := NewFamily(m, root)
	if !ok {
		t.Fatal("the root is not shown")
	}
	m.fork(root, 51)
	m.exec(51, family.Marker())
	family.Scan()
	return m, family
}

func (m *machine) fork(parent, pid int) {
	m.lastID++
	from := m.processes[parent]
	m.processes[pid] = &scripted{
		Identity:    Identity{ID: m.lastID, ParentID: from.ID},
		parent:      parent,
		session:     from.session,
		environment: from.environment,
	}
}

func (m *machine) setsid(pid int) { m.processes[pid].session = pid }

func (m *machine) exec(pid int, environment ...string) {
	p := m.processes[pid]
	p.ParentID = m.processes[p.parent].ID
	p.Version++
	p.environment = environment
}

func (m *machine) exit(pid int) {
	m.processes[pid].isZombie = true
	for _, p := range m.processes {
		if p.parent == pid {
			p.parent = launchd
		}
	}
}

func (m *machine) exitAndReap(pid int) {
	m.exit(pid)
	delete(m.processes, pid)
}

// daemonize makes 53 a daemon by way of 52, which is gone before anyone looks.
func (m *machine) daemonize() {
	m.fork(51, 52)
	m.setsid(52)
	m.fork(52, 53)
	m.exitAndReap(52)
}

func (m *machine) Pids() []int {
	pids := slices.Collect(maps.Keys(m.processes))
	if happen := m.afterListing; happen != nil {
		m.afterListing = nil
		happen()
	}
	return pids
}

func (m *machine) living(pid int) (scripted, bool) {
	p, ok := m.processes[pid]
	if !ok || p.isZombie {
		return scripted{}, false
	}
	return *p, true
}

func (m *machine) Identity(pid int) (Identity, bool) {
	p, ok := m.processes[pid]
	if !ok {
		return Identity{}, false
	}
	return p.Identity, true
}

func (m *machine) Status(pid int) (Status, bool) {
	p, ok := m.living(pid)
	return Status{Parent: p.parent}, ok
}

func (m *machine) Session(pid int) (int, bool) {
	p, ok := m.living(pid)
	return p.session, ok
}

func (m *machine) Strings(pid int) ([]byte, bool) {
	p, ok := m.living(pid)
	return []byte("\x02\x00\x00\x00/bin/x\x00\x00\x00x\x00\x00" + strings.Join(p.environment, "\x00") + "\x00"), ok
}

func TestAFamilyHasItsDescendantsAndNobodyElse(t *testing.T) {
	cases := map[string]struct {
		happen func(m *machine, family *Family)
		want   []int
	}{
		"grandchildren in other sessions": {func(m *machine, _ *Family) {
			m.fork(51, 52)
			m.setsid(52)
			m.fork(52, 7)
			m.setsid(7)
		}, []int{7, 51, 52}},
		"an orphan in the root's session": {func(m *machine, _ *Family) {
			m.fork(51, 52)
			m.fork(52, 53)
			m.exitAndReap(52)
			m.exec(53)
		}, []int{51, 53}},
		"an orphan that has left the session, whose parent was seen": {func(m *machine, _ *Family) {
			m.fork(51, 52)
			m.setsid(52)
			m.exec(52)
			m.exitAndReap(51)
		}, []int{52}},
		"an orphan whose parent is a zombie": {func(m *machine, _ *Family) {
			m.exec(51)
			m.fork(51, 52)
			m.setsid(52)
			m.fork(52, 53)
			m.exit(52)
		}, []int{51, 53}},
		"an orphan in a session whose leader was seen": {func(m *machine, family *Family) {
			m.fork(51, 52)
			m.setsid(52)
			family.Scan()
			m.fork(52, 53)
			m.exitAndReap(52)
			m.exec(53)
		}, []int{51, 53}},
		"a child of a process that ends during a scan": {func(m *machine, family *Family) {
			m.afterListing = func() {
				m.fork(51, 52)
				m.setsid(52)
				m.exec(52)
				m.exitAndReap(51)
			}
			family.Scan()
		}, []int{52}},
		"a daemon with the marker, and its child without": {func(m *machine, _ *Family) {
			m.daemonize()
			m.fork(53, 54)
			m.exec(54)
		}, []int{51, 53, 54}},
		"a daemon that was found before it dropped the marker": {func(m *machine, family *Family) {
			m.daemonize()
			family.Scan()
			m.exec(53)
			family.Scan()
			family.Scan()
		}, []int{51, 53}},
		"a daemon that shows the marker only after an exec": {func(m *machine, family *Family) {
			m.exec(51)
			m.daemonize()
			family.Scan()
			m.exec(53, family.Marker())
		}, []int{51, 53}},
		"a daemon without the marker, which is out of reach": {func(m *machine, _ *Family) {
			m.daemonize()
			m.exec(53)
		}, []int{51}},
		"such a daemon that someone else has found": {func(m *machine, family *Family) {
			m.daemonize()
			m.exec(53)
			family.Adopt(53)
		}, []int{51, 53}},
		"another child of the host, with another family's marker": {func(m *machine, family *Family) {
			m.fork(40, 60)
			m.exec(60, strings.Replace(family.Marker(), "=", "0=", 1))
		}, []int{51}},
		"a marked process in launchd's session brings no other along": {func(m *machine, family *Family) {
			m.fork(launchd, 60)
			m.exec(60, family.Marker())
			m.fork(launchd, 61)
		}, []int{51, 60}},
		"a stranger with the pid and the session's id of a member": {func(m *machine, family *Family) {
			m.fork(51, 52)
			m.setsid(52)
			family.Scan()
			m.exitAndReap(52)
			m.fork(40, 52)
			m.setsid(52)
			m.fork(52, 53)
		}, []int{51}},
		"a stranger in a later session with the root's id": {func(m *machine, family *Family) {
			m.exitAndReap(51)
			m.exitAndReap(root)
			family.Scan()
			family.Scan()
			m.fork(40, root)
			m.setsid(root)
			m.fork(root, 60)
			m.exitAndReap(root)
		}, nil},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			m, family := newMachine(t)
			c.happen(m, family)
			if got := family.Pids(); !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestAFamilyIsGoneOnlyWhenItsLastMemberIsReaped(t *testing.T) {
	m, family := newMachine(t)
	m.exit(51)
	if members := family.Pids(); members != nil || family.IsGone() {
		t.Errorf("with a zombie: %v, %v", members, family.IsGone())
	}
	m.exitAndReap(51)
	family.Scan()
	if !family.IsGone() {
		t.Error("it is not gone")
	}
}

func TestAFamilyWhoseRootIsHiddenIsEmpty(t *testing.T) {
	m, _ := newMachine(t)
	family, ok := NewFamily(m, 99)
	if members := family.Pids(); ok || members != nil {
		t.Errorf("got %v, %v", members, ok)
	}
}

func TestCommandKeepsAnEmptyArgument(t *testing.T) {
	m, family := newMachine(t)
	arguments, environment, ok := Command(m, 51)
	if !ok || !slices.Equal(arguments, []string{"x", ""}) || environment[0] != family.Marker() {
		t.Errorf("got %q, %q, %v", arguments, environment, ok)
	}
}
