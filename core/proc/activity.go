package proc

import "time"

// Scope says which of a program's processes to look at.
type Scope int

// The scopes.
const (
	WholeTree Scope = iota
	// Foreground is the program's own process group and the one that owns the terminal.
	Foreground
)

// Activity is what the kernel says that a program and its descendants are doing.
type Activity struct {
	// Visible is false where /proc cannot tell. The other fields then mean nothing.
	Visible bool
	// Asleep says that at one moment no thread was running, runnable or waiting for the disk.
	// The fields below are set only then.
	Asleep bool
	// Timers are the timeouts that the threads sleep with. A relative one is given in full, however
	// much of it has passed.
	Timers []Timer
	// Opaque says that some thread's system call could not be read, so that it may have a timer too.
	Opaque bool
	// Readers are the process groups that have a thread waiting for input.
	Readers []int
	// NeedsInput says that nothing but input on the terminal lets any thread go on.
	NeedsInput bool
	// Work holds, for each thread, the time that it has spent running or waiting to run.
	Work map[int]time.Duration
}

// Timer is the timeout of one sleeping thread.
type Timer struct {
	Timeout time.Duration
	// Polling says that the thread also waits for input, as one does that has read an ESC and
	// wonders whether more will follow.
	Polling bool
}

// WorkSince returns the time that the threads have worked since an earlier Activity. It is not
// known if a thread has ended in between.
func (a Activity) WorkSince(earlier Activity) (work time.Duration, known bool) {
	for thread := range earlier.Work {
		if _, ok := a.Work[thread]; !ok {
			return 0, false
		}
	}
	for thread, total := range a.Work {
		work += total - earlier.Work[thread]
	}
	return work, true
}
