package proc

import "time"

// Member is one process of a program's tree.
type Member struct {
	Pid int
	// Name is "" where the system does not show it.
	Name string
	// CPUTime is how long it and the children that it has reaped have run. It is nil where that is not known.
	CPUTime *time.Duration
}

// describer is a Probe that knows more of a process than its id.
type describer interface {
	// Describe reports false for a process that has ended.
	Describe(pid int) (Member, bool)
}

// Members returns the program and its descendants, as far as they still run.
func (p *Process) Members() []Member {
	var members []Member
	for _, pid := range p.tree.Members() {
		member, isAlive := p.describe(pid)
		if isAlive {
			members = append(members, member)
		}
	}
	return members
}

func (p *Process) describe(pid int) (member Member, isAlive bool) {
	if probe, ok := p.Probe.(describer); ok {
		return probe.Describe(pid)
	}
	return Member{Pid: pid}, true
}
