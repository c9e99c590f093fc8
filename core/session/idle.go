package session

import (
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// ShortTimer is the longest timeout that is taken for part of a reaction: a frame timer or a debounce.
	ShortTimer = 250 * time.Millisecond
	// escapeTimer replaces ShortTimer while a program may be waiting to see whether an ESC starts a sequence.
	// ncurses and vim wait a second for that.
	escapeTimer = 1100 * time.Millisecond
	// timerSlack allows for a timer that fires a little late.
	timerSlack = 5 * time.Millisecond
	// frameTime is the least wait when a timer ticks. It is more than a frame at 60 Hz.
	frameTime = 22 * time.Millisecond
	// A thread that sets one timer after another is taken to tick once more than timersInARow have fired, and
	// shortestRow has passed.
	timersInARow = 3
	shortestRow  = 60 * time.Millisecond
	// animationLimit is the idle time after which a screen that still changes is taken for an animation.
	animationLimit = 300 * time.Millisecond
)

// undecided is the idle clock's answer while it is too early to tell.
const undecided Reason = ""

// idleClock decides when a sleeping program has settled. Being asleep is not enough, since Ink and Bubble Tea sleep
// on a timer before they draw. The clock waits until no short timer is left, or those that are left keep ticking. It
// counts only idle time, in which the program neither ran nor waited for a CPU, so load does not fool it.
type idleClock struct {
	// afterEscape says that the input has ended in an ESC.
	afterEscape bool
	// mayDrawNothing says that the caller does not count on a reaction.
	mayDrawNothing bool
	// debounce is the longest delay of a reaction, if the caller has named one.
	debounce time.Duration
	habits   habits
	// frame is the latest frame. At first it is the one from before the input.
	frame *screen.Frame
	// redrawn says that the screen has changed since the input, in more than the cursor's position.
	redrawn bool

	previous   proc.Activity
	previousAt time.Time
	// idle is all the idle time so far, and still is that since the screen last changed.
	idle, still time.Duration
	// lateChanges counts the changes that have followed a sleep. One alone is no animation, however late it comes.
	lateChanges int
	// pending are the short timers of the latest observation.
	pending []proc.Timer
	// longest has each thread's longest short timeout since the screen last changed.
	longest map[int]time.Duration
}

// advance takes the next observation of the sleeping program, and returns why it has settled or undecided.
func (c *idleClock) advance(activity proc.Activity, frame *screen.Frame, now time.Time) Reason {
	c.countIdleTime(activity, now)
	changed := c.noteFrame(frame)
	c.noteTimers(activity)
	awaitsServer := slices.ContainsFunc(activity.Requests, func(age time.Duration) bool { return age <= c.horizon() })
	animationTime := max(animationLimit, c.debounce+animationLimit-ShortTimer)
	switch {
	case len(c.pending) == 0 && !awaitsServer:
		return Idle
	case changed && c.lateChanges > 1 && c.idle >= animationTime:
		return Animating
	case awaitsServer || c.mayHideTheReaction() || slices.ContainsFunc(c.pending, c.isAwaited):
		return undecided
	default:
		return c.reasonDespiteTimers()
	}
}

// hasOnlyTicked reports whether there are timers, and each has fired without a change on the screen.
func (c *idleClock) hasOnlyTicked() bool {
	hasNotFired := func(timer proc.Timer) bool { return timer.Hidden || c.still < c.longest[timer.Thread]+timerSlack }
	return len(c.pending) > 0 && c.debounce == 0 && !slices.ContainsFunc(c.pending, hasNotFired)
}

// learned returns the habits after the program has settled.
func (c *idleClock) learned() habits {
	ticking := map[int]time.Duration{}
	for _, timer := range c.pending {
		if !timer.Hidden && timer.Timeout <= c.horizon() {
			ticking[timer.Thread] = max(c.longest[timer.Thread], time.Millisecond)
		}
	}
	return c.habits.afterRest(c.previous.Work, ticking)
}

func (c *idleClock) countIdleTime(activity proc.Activity, now time.Time) {
	if work, known := activity.WorkSince(c.previous); known && c.previous.Asleep {
		passed := max(0, now.Sub(c.previousAt)-work)
		c.idle += passed
		c.still += passed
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
	isNew := func(timer proc.Timer) bool { return !c.isTick(timer) }
	if len(c.pending) > 0 && !slices.ContainsFunc(c.pending, isNew) {
		c.habits.drawsOnTick = true
	}
	if c.idle > 0 {
		c.lateChanges++
	}
	c.still = 0
	clear(c.longest)
	return true
}

// noteTimers keeps the timers that may be part of the reaction.
func (c *idleClock) noteTimers(activity proc.Activity) {
	c.pending = c.pending[:0]
	if activity.Opaque {
		c.pending = append(c.pending, proc.Timer{Hidden: true})
	}
	for _, timer := range activity.Timers {
		isDormant := !timer.Shared && c.habits.isDormant(timer.Thread, activity.Work[timer.Thread])
		if isDormant || !c.isShort(timer) {
			continue
		}
		c.pending = append(c.pending, timer)
		if c.longest == nil {
			c.longest = map[int]time.Duration{}
		}
		c.longest[timer.Thread] = max(c.longest[timer.Thread], timer.Timeout)
	}
}

func (c *idleClock) isShort(timer proc.Timer) bool {
	if timer.Polling {
		return timer.Timeout <= c.horizonOfKey()
	}
	return timer.Timeout <= c.horizon()
}

// horizon returns the longest delay that may be part of the reaction.
func (c *idleClock) horizon() time.Duration { return max(ShortTimer, c.debounce+timerSlack) }

// horizonOfKey is longer than horizon until an ESC has been acted on, which only a redraw shows. Vim moves its
// cursor first, and waits all the same.
func (c *idleClock) horizonOfKey() time.Duration {
	if c.afterEscape && !c.redrawn {
		return max(escapeTimer, c.horizon())
	}
	return c.horizon()
}

func (c *idleClock) isTick(timer proc.Timer) bool {
	return !timer.Hidden && c.habits.isTick(timer.Thread, c.longest[timer.Thread])
}

// isAwaited reports whether a timer may still draw.
func (c *idleClock) isAwaited(timer proc.Timer) bool {
	timeout := c.longest[timer.Thread]
	var wait time.Duration
	switch {
	case timer.Hidden:
		wait = c.horizonOfKey() + timerSlack
	case timeout > c.horizon(): // The program waits for the rest of an escape sequence, and does so only once.
		wait = timeout + timerSlack
	case !c.isTick(timer):
		wait = max(shortestRow, timersInARow*timeout+timeout/2)
	case !timer.InMainThread && c.habits.areTicksIdle():
		wait = frameTime
	default:
		wait = max(frameTime, timeout+timerSlack)
	}
	return c.still < wait
}

// mayHideTheReaction reports whether a timer that will draw could still be to come. An event loop shows only its
// nearest timer, so one that keeps ticking hides the others.
func (c *idleClock) mayHideTheReaction() bool {
	awaitsDebounce := c.debounce > 0 && c.idle < c.debounce+frameTime
	awaitsDrawing := !c.redrawn && !c.mayDrawNothing && c.idle < ShortTimer+timerSlack
	return awaitsDebounce || awaitsDrawing
}

// reasonDespiteTimers says how sure it is that the timers that are left will draw nothing.
func (c *idleClock) reasonDespiteTimers() Reason {
	isHidden := func(timer proc.Timer) bool { return timer.Hidden }
	isTicking := func(timer proc.Timer) bool { return !timer.Hidden && timer.Timeout <= c.horizon() }
	switch {
	case slices.ContainsFunc(c.pending, isHidden):
		return IdleTime
	case slices.ContainsFunc(c.pending, isTicking) && c.debounce == 0:
		return Ticking
	default:
		return Idle
	}
}
