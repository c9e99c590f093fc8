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
		member, isAlive := Member{Pid: pid}, true
		if probe, ok := p.Probe.(describer); ok {
			member, isAlive = probe.Describe(pid)
		}
		if isAlive {
			members = append(members, member)
		}
	}
	return members
}

// HangUp does what closing a window does. The terminal goes away, so that reading and writing it fail, and the jobs
// get the SIGHUP that a shell would pass on.
func (p *Process) HangUp() {
	jobs := p.foregroundJobs()
	p.Close()
	p.tree.SignalJobs(Hangup, jobs)
}

// AwaitGone reports whether the program and all of its descendants end within a limit.
func (p *Process) AwaitGone(limit time.Duration) bool { return closesWithin(p.gone, limit) }
