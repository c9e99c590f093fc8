package session

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// startWindow is the quiet window while a program has neither drawn nor had input. On Windows a start can stall
	// without using the CPU, as it does while the virus scanner reads the executable.
	startWindow = 1500 * time.Millisecond
	// reactionWindow is the quiet window while an input has had no visible effect. It may not even have been read
	// yet, and after an ESC the program may wait to see whether a sequence follows.
	reactionWindow = escapeTimer
	// idleCPUTime is how much a program may work in one quiet window. It is two ticks of the clock that counts it.
	idleCPUTime = 32 * time.Millisecond
	// consolePoll is the time between two looks at the CPU time.
	consolePoll = 30 * time.Millisecond
)

// consoleRest decides when a program in a Windows console has settled. The system cannot show that it is idle, so a
// window must pass in which the screen does not change and the program hardly works.
type consoleRest struct {
	// sent is the input to which the program is to react, if any, and before is the frame from before it.
	sent        string
	before      *screen.Frame
	hasHadInput bool

	// These are from the start of the current window.
	frame   *screen.Frame
	cpuTime time.Duration
	since   time.Time
}

// timeLeft takes the next observation, and returns what remains of the window.
func (r *consoleRest) timeLeft(frame *screen.Frame, cpuTime time.Duration, now time.Time) time.Duration {
	hasWorked := cpuTime-r.cpuTime > idleCPUTime
	hasChanged := r.frame == nil || !frame.LooksLike(r.frame) || frame.Cursor.Position != r.frame.Cursor.Position
	if hasWorked || hasChanged {
		r.frame = frame
		r.cpuTime = cpuTime
		r.since = now
	}
	return r.window() - now.Sub(r.since)
}

func (r *consoleRest) window() time.Duration {
	switch {
	case !r.hasHadInput && isBlank(r.frame):
		return startWindow
	case r.sent != "" && !r.showsReaction():
		return reactionWindow
	default:
		return blindWindow
	}
}

// showsReaction does not count the cursor after an ESC, since vim moves it first and waits all the same.
func (r *consoleRest) showsReaction() bool {
	hasCursorMoved := r.frame.Cursor.Position != r.before.Cursor.Position
	return !r.frame.LooksLike(r.before) || hasCursorMoved && !strings.HasSuffix(r.sent, "\x1b")
}

func (s *Session) settleConsole(ctx context.Context, rest consoleRest, limit time.Duration) (Settled, error) {
	rest.hasHadInput = s.Writes() > 0
	check := func(view View) (Verdict, error) {
		left := rest.timeLeft(view.Frame, s.process.Activity(proc.WholeTree).CPUTime, time.Now())
		return Verdict{Met: left <= 0 || view.Exit != nil, Recheck: min(left, consolePoll)}, nil
	}
	return s.settleUntil(ctx, Condition{Awaited: "the program to settle", Check: check}, limit)
}
