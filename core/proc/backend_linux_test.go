//go:build !fakexnu

package proc

import (
	"os/signal"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// awaitSleep returns the first Activity in which the program is asleep and a condition holds.
func (p *program) awaitSleep(scope Scope, holds func(Activity) bool) Activity {
	p.t.Helper()
	var activity Activity
	p.await("the program to sleep", func() bool {
		activity = p.Activity(scope)
		if slices.ContainsFunc(activity.Timers, func(timer Timer) bool { return timer.Hidden }) {
			p.t.Skip("system calls cannot be read here")
		}
		return activity.Asleep && holds(activity)
	})
	return activity
}

func always(Activity) bool { return true }

func TestTheProbeSeesAReader(t *testing.T) {
	p := startScript(t, native, `cat; true`)
	activity := p.awaitSleep(WholeTree, always)
	if !activity.NeedsInput || len(activity.Timers) != 0 {
		t.Errorf("got %+v", activity)
	}
}

func TestTheProbeSeesADescendantsTimer(t *testing.T) {
	p := startScript(t, native, `sleep 600 & cat`)
	activity := p.awaitSleep(WholeTree, always)
	if activity.NeedsInput || len(activity.Timers) != 1 {
		t.Fatalf("got %+v", activity)
	}
	if timer := activity.Timers[0]; timer.Polling || timer.Timeout.Round(5*time.Minute) != 10*time.Minute {
		t.Errorf("got %+v", timer)
	}
}

func TestOnlyTheWholeTreeIncludesABusyBackgroundJob(t *testing.T) {
	p := startScript(t, native, `set -m; while :; do :; done & echo ready; read x`)
	p.awaitOutput("ready")
	p.awaitSleep(Foreground, func(activity Activity) bool { return activity.NeedsInput })
	if activity := p.Activity(WholeTree); !activity.Visible || activity.Asleep {
		t.Errorf("got %+v", activity)
	}
}

func TestTheKeeperEndsADescendantThatHasLeftTheSession(t *testing.T) {
	p := startScript(t, native, `(setsid sh -c 'trap "" TERM; echo ready; exec sleep 600' &); exec cat`)
	p.awaitOutput("ready")
	p.awaitSleep(WholeTree, always)
	members := p.tree.Members()
	if len(members) != 2 {
		t.Fatalf("the members are %v", members)
	}
	if err := p.End(Hangup, time.Millisecond); err != nil {
		t.Fatal(err)
	}
	for _, pid := range members {
		if _, exists := procfs.ReadStat(procfs.Dir(pid)); exists {
			t.Errorf("%d has survived", pid)
		}
	}
}

func TestAProgramInheritsNoIgnoredSignalAndNoDescriptor(t *testing.T) {
	signal.Ignore(syscall.SIGUSR2)
	defer signal.Reset(syscall.SIGUSR2)
	inheritable, err := syscall.Dup(syscall.Stdin)
	if err != nil {
		t.Fatal(err)
	}
	defer syscall.Close(inheritable)

	original := Keeper
	defer func() { Keeper = original }()
	for _, path := range []string{original, ""} {
		Keeper = path
		p := startScript(t, native, `exec grep -E '^Sig(Blk|Ign)' /proc/self/status`)
		p.awaitOutput("SigBlk:\t0000000000000000\r\nSigIgn:\t0000000000000000")

		p = startScript(t, native, `exec cat`)
		p.awaitSleep(WholeTree, always)
		if open := procfs.Numbers(procfs.Dir(p.Pid) + "/fd"); !slices.Equal(open, []int{0, 1, 2}) {
			t.Errorf("with the keeper %q, the program has the descriptors %v", path, open)
		}
	}
}
