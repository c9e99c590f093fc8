package session

import (
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// shortTimer is the longest timeout that is taken for part of a reaction: a frame timer or a debounce.
	shortTimer = 250 * time.Millisecond
	// escapeTimer replaces shortTimer while a program may be waiting to see whether an ESC starts a sequence.
	// ncurses and vim wait a second for that.
	escapeTimer = 1100 * time.Millisecond
	// timerSlack allows for a timer that fires a little late.
	timerSlack = 5 * time.Millisecond
	// frameTime is the least wait when there is a short timer. It is more than a frame at 60 Hz.
	frameTime = 25 * time.Millisecond
	// animationLimit is the idle time after which a screen that still changes is taken for an animation.
	animationLimit = 300 * time.Millisecond
)

// undecided is the idle clock's answer while it is too early to tell.
const undecided Reason = ""

// idleClock decides when a sleeping program has settled. Being asleep is not enough, since Ink and Bubble Tea sleep
// on a timer before they draw. The clock waits such timers out. It counts only idle time, in which the program
// neither ran nor waited for a CPU, so load does not fool it.
type idleClock struct {
	// afterEscape says that the input has ended in an ESC.
	afterEscape bool
	// frame is the latest frame. At first it is the one from before the input.
	frame *screen.Frame
	// redrawn says that the screen has changed since the input, in more than the cursor's position.
	redrawn bool

	previous   proc.Activity
	previousAt time.Time
	// idle is all the idle time so far.
	idle time.Duration
	// awaited is the longest timer that is being waited out, and due is the value of idle at which it will have
	// fired. Both start again when the screen changes.
	awaited time.Duration
	due     time.Duration
}

// advance takes the next observation of the sleeping program, and returns why it has settled or undecided.
func (c *idleClock) advance(activity proc.Activity, frame *screen.Frame, now time.Time) Reason {
	c.countIdleTime(activity, now)
	changed := c.noteFrame(frame)
	wait, reason := c.timeForTimers(activity)
	switch {
	case wait == 0:
		return Idle
	case changed && c.idle >= animationLimit:
		return Animating
	case wait > c.awaited+c.awaited/2:
		// This is a clearly longer timer. The next tick of the same one is not waited out.
		c.awaited = wait
		c.due = c.idle + wait
		return undecided
	case reason == Idle && c.mayHideATimer():
		return undecided
	case c.idle >= c.due:
		return reason
	default:
		return undecided
	}
}

func (c *idleClock) countIdleTime(activity proc.Activity, now time.Time) {
	if work, known := activity.WorkSince(c.previous); known && c.previous.Asleep {
		c.idle += max(0, now.Sub(c.previousAt)-work)
	}
	c.previous = activity
	c.previousAt = now
}

// noteFrame reports whether the screen or the cursor's position has changed since the previous frame.
func (c *idleClock) noteFrame(frame *screen.Frame) (changed bool) {
	redrawn := frame != c.frame && !frame.LooksLike(c.frame)
	cursorMoved := frame.Cursor.Position != c.frame.Cursor.Position
	c.frame = frame
	if redrawn {
		c.redrawn = true
	}
	if !redrawn && !cursorMoved {
		return false
	}
	c.awaited = 0
	c.due = 0
	return true
}

// mayHideATimer reports whether a short timer that will draw could still be to come. An event loop shows only its
// nearest timer, so one that keeps ticking hides the others.
func (c *idleClock) mayHideATimer() bool {
	return !c.redrawn && c.idle < shortTimer+timerSlack
}

// timeForTimers returns the idle time in which the program's short timers will fire, and the reason to give after it.
func (c *idleClock) timeForTimers(activity proc.Activity) (time.Duration, Reason) {
	var wait time.Duration
	for _, timer := range activity.Timers {
		if c.isPartOfReaction(timer) {
			wait = max(wait, timer.Timeout+timerSlack, frameTime)
		}
	}
	if activity.Opaque {
		return c.longestTimer() + timerSlack, IdleTime
	}
	return wait, Idle
}

func (c *idleClock) isPartOfReaction(timer proc.Timer) bool {
	if timer.Polling {
		return timer.Timeout <= c.longestTimer()
	}
	return timer.Timeout <= shortTimer
}

// longestTimer returns the longest timeout that may be part of the reaction. Only a redraw shows that an ESC has been
// acted on. Vim moves its cursor first, and waits all the same.
func (c *idleClock) longestTimer() time.Duration {
	if c.afterEscape && !c.redrawn {
		return escapeTimer
	}
	return shortTimer
}
