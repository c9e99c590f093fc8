package proc

import "time"

// Scope says which of a program's processes a Probe looks at.
type Scope int

const (
	// WholeTree is the program and all of its descendants.
	WholeTree Scope = iota
	// Foreground is the program's own job and the one that owns the terminal.
	Foreground
)

// Activity is what the system says that a program and its descendants are doing.
type Activity struct {
	// CPUTime is how long all of the processes have run so far. Only Windows sets it, and can tell nothing else.
	CPUTime time.Duration
	// Visible is false where the system cannot tell. The fields below then mean nothing.
	Visible bool
	// Asleep says that at one moment no thread was running, runnable or waiting for the disk. The fields below are
	// set only then.
	Asleep bool
	// Timers are the timeouts that the threads sleep with. A relative one is given in full, however much of it has
	// passed.
	Timers []Timer
	// Opaque says that it is not known what the threads wait for, so that each may have a timer.
	Opaque bool
	// Requests has the age of each request to a server whose answer a thread waits for.
	Requests []time.Duration
	// NeedsInput says that nothing but input on the terminal lets any thread go on.
	NeedsInput bool
	// needsChild says that every thread that is not stopped waits for a child process.
	needsChild bool //nolint:unused,nolintlint // Only the probe of Linux knows it.
	// Work holds, by a thread's id, the time that it has spent running or waiting to run.
	Work map[int]time.Duration
}

// Timer is the timeout of one sleeping thread.
type Timer struct {
	// Thread is the id of the thread, as in Activity.Work, and InMainThread says that it is its process's first.
	Thread       int
	InMainThread bool
	Timeout      time.Duration
	// Hidden says that the thread may have a timeout, which cannot be read.
	Hidden bool
	// Shared says that another thread can set the timer without waking this one.
	Shared bool
	// Polling says that the thread also waits for input. A program does that after an ESC, to see whether the rest
	// of an escape sequence follows.
	Polling bool
}

// WorkSince returns the time that the threads have worked since an earlier Activity. That is not known if a thread
// has ended in between.
func (a Activity) WorkSince(earlier Activity) (work time.Duration, known bool) {
	for thread := range earlier.Work {
		if _, exists := a.Work[thread]; !exists {
			return 0, false
		}
	}
	for thread, total := range a.Work {
		work += total - earlier.Work[thread]
	}
	return work, true
}

// blindProbe is the Probe where the system cannot be asked.
type blindProbe struct{}

func (blindProbe) Activity(Scope) Activity { return Activity{} }

func (blindProbe) Stopped() bool    { return false }
func (blindProbe) Readers() Readers { return Readers{Hidden: true} }
