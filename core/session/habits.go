package session

import (
	"maps"
	"time"
)

// habits is what a program has been seen to do at rest. Each settle starts from those that the one before has left,
// so that it need not find out again. The maps are never changed, only replaced.
type habits struct {
	// ticks has the period of each thread whose timer keeps firing while nothing is drawn.
	ticks map[int]time.Duration
	// dormant has, for each thread that had no short timer, the work that it had done by then. Until it has done
	// more, whatever timer it has is no reaction to a later input.
	dormant map[int]time.Duration
	// drawsOnTick says that a tick has been seen to change the screen, as a renderer's does.
	drawsOnTick bool
	// idleTicks counts the settles that have waited for the ticks in vain.
	idleTicks int
}

// idleTicksToLearn is after how many settles the ticks of helper threads are no longer waited for.
const idleTicksToLearn = 2

// isTick reports whether a thread's timeout fits its period. An event loop sleeps for what is left of that.
func (h habits) isTick(thread int, timeout time.Duration) bool {
	period, ticks := h.ticks[thread]
	return ticks && timeout <= period+period/8+time.Millisecond
}

// isDormant takes no work at all for a system that does not count it.
func (h habits) isDormant(thread int, work time.Duration) bool {
	return work != 0 && h.dormant[thread] == work
}

func (h habits) areTicksIdle() bool { return !h.drawsOnTick && h.idleTicks >= idleTicksToLearn }

// afterRest returns the habits after a program has settled. work is that of the threads that were looked at, and
// ticking has the period of those that tick.
func (h habits) afterRest(work, ticking map[int]time.Duration) habits {
	h.dormant = maps.Clone(work)
	maps.DeleteFunc(h.dormant, func(thread int, _ time.Duration) bool { return ticking[thread] != 0 })
	if len(ticking) == 0 {
		h.ticks = nil
		return h
	}
	// Go hands a timer from thread to thread, so one that has ticked before keeps its period.
	ticks := map[int]time.Duration{}
	for thread := range work {
		if period := max(ticking[thread], h.ticks[thread]); period != 0 {
			ticks[thread] = period
		}
	}
	h.ticks = ticks
	h.idleTicks++
	return h
}
