//go:build darwin || fakexnu

package proc

import (
	"path/filepath"
	"slices"

	"github.com/tuiharness/tuiharness/core/proc/internal/xnu"
)

// Readers cannot tell who reads. It names the likeliest process if that is asleep, and marks it as timed and
// connected, so that the caller decides by what the screen shows.
func (p *xnuProbe) Readers() Readers {
	members := p.foregroundMembers()
	jobIsAsleep := p.isAsleep(p.sample(members))
	head, identity, isFound := p.headOf(members)
	if !isFound {
		return Readers{Hidden: jobIsAsleep, Asleep: jobIsAsleep}
	}
	if !jobIsAsleep && !p.isAsleep(p.sample([]int{head})) {
		return Readers{}
	}
	command, _, _ := xnu.Command(p.kernel, head) // Another user's program has no name.
	if len(command) > 0 && filepath.Base(command[0]) == "sleep" {
		return Readers{Asleep: jobIsAsleep} // It never reads, whatever the screen seems to ask.
	}
	isPipe := p.kernel.Pipes(head)
	reader := Reader{
		Program:   Program{Pid: head, Image: identity.Version},
		Command:   command,
		Timed:     true,
		Connected: true,
		Stdout:    pipeOrUnknown(isPipe[1]),
		Stderr:    pipeOrUnknown(isPipe[2]),
	}
	return Readers{List: []Reader{reader}, Hidden: true, Asleep: jobIsAsleep}
}

// headOf returns the youngest process of a job whose parent is outside of it: the last command of a pipeline, or a
// shell or a REPL and not what that has started. An orphan is a helper that was left in the job.
func (p *xnuProbe) headOf(members []int) (head int, identity xnu.Identity, isFound bool) {
	const launchd = 1
	for _, pid := range members {
		status, isAlive := p.kernel.Status(pid)
		if !isAlive || status.Parent == launchd || slices.Contains(members, status.Parent) {
			continue
		}
		candidate, _ := p.kernel.Identity(pid)
		if candidate.ID > identity.ID {
			head = pid
			identity = candidate
		}
	}
	return head, identity, head != 0
}

func pipeOrUnknown(isPipe bool) Destination {
	if isPipe {
		return ToPipe
	}
	return ToTerminal
}
