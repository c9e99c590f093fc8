package explore

import (
	"time"

	"github.com/tuiharness/tuiharness/core/session"
)

const (
	quickestPace = 30 * time.Millisecond
	slowestPace  = 300 * time.Millisecond
)

// pace is the time that a move gets at first.
//
// Most generated keys do nothing, and settling waits 250 ms for such a key if the program has a ticking timer. One
// whole tick is enough here. Its length is not known, so the pace follows what has been enough.
type pace struct{ limit time.Duration }

func (p *pace) limitFor(next move) time.Duration {
	if next == key("Escape") {
		return 4 * slowestPace // A program waits up to a second to see whether a sequence follows.
	}
	return max(p.limit, quickestPace)
}

// learn takes how a move has settled in the end, and whether that was within the limit.
func (p *pace) learn(reason session.Reason, wasInTime bool) {
	const slower, quicker = 1.3, 0.97
	if reason != session.Ticking {
		return
	}
	factor := slower
	if wasInTime {
		factor = quicker
	}
	p.limit = min(slowestPace, time.Duration(factor*float64(max(p.limit, quickestPace))))
}
