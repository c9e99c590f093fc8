package audit

import (
	"math"
	"time"

	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

const idleFix = "Block until there is input or a timer is due, instead of polling, and draw only what has changed."

const (
	idleWindow = time.Second
	// idleWindows lets a program finish starting, since the quietest window counts.
	idleWindows = 4
	// maxIdleLoad is the part of one processor that a program may use at rest. A timer at 60 Hz takes far less.
	maxIdleLoad = 0.05
	// maxAnimatingLoad applies instead if the screen changes more than stillChanges times in a window.
	maxAnimatingLoad = 0.4
	stillChanges     = 2
)

func (a *auditor) checkIdle(run *trial.Run) (Check, error) {
	if _, known := cpuTimeOf(run); !known {
		return skipped("this system does not show the processor time of a program"), nil
	}
	least := math.Inf(1)
	for range idleWindows {
		load, changes, err := a.measureLoad(run)
		switch {
		case err != nil:
			return Check{}, err
		case load <= maxIdleLoad:
			return passed("it uses %.0f%% of a processor at rest", 100*load), nil
		case changes > stillChanges && load <= maxAnimatingLoad:
			return skipped("it is never at rest: its screen keeps changing, for %.0f%% of a processor", 100*load), nil
		}
		least = min(least, load)
	}
	const detail = "with no input, it uses %.0f%% of a processor or more in each of %d seconds"
	return failed(idleFix, detail, 100*least, idleWindows), nil
}

// measureLoad returns the part of a processor that the program uses during one window, and how often its text changes.
func (a *auditor) measureLoad(run *trial.Run) (load float64, changes int, err error) {
	before, _ := cpuTimeOf(run)
	started := time.Now()
	shown := ""
	last, err := a.await(run, idleWindow, func(view session.View) bool {
		hash := view.Hash()
		if shown != "" && hash != shown {
			changes++
		}
		shown = hash
		return false
	})
	if err == nil && last.Exit != nil {
		err = last.Unmet("a time at rest", idleWindow)
	}
	after, _ := cpuTimeOf(run)
	return max(0, (after-before).Seconds()) / time.Since(started).Seconds(), changes, err
}

func cpuTimeOf(run *trial.Run) (total time.Duration, known bool) {
	for _, member := range run.Members() {
		if member.CPUTime != nil {
			total += *member.CPUTime
			known = true
		}
	}
	return total, known
}
