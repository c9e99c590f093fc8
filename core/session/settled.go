package session

// Reason says why a settle ended.
type Reason string

// The reasons that mean that the program has settled.
const (
	// Idle means that the input was read, all processes are asleep with no short timer, and the output was read.
	Idle Reason = "idle"
	// Ticking is like Idle, but a timer keeps firing without drawing, and may hide a later one.
	Ticking Reason = "ticking"
	// IdleTime is like Idle, but timers could not be read, so a stretch of idle time stood in for them.
	IdleTime Reason = "idle_time"
	// Quiet means that the screen did not change for a fixed window.
	Quiet Reason = "quiet"
	// Exited means that the program has ended.
	Exited Reason = "exited"
	// Stopped means that a signal has stopped the program. It has not settled if the input is still unread.
	Stopped Reason = "stopped"
)

// The reasons that mean that it has not.
const (
	// Animating means that the program is idle but for a timer that keeps redrawing.
	Animating Reason = "animating"
	// Busy means that the program was still working at the limit.
	Busy Reason = "busy"
	// UnreadInput means that the program had not read the input at the limit.
	UnreadInput Reason = "unread_input"
	// Skipped means that the caller did not want to wait.
	Skipped Reason = "skipped"
)

// Settled says how the wait for a program's reaction has ended. No ending is an error.
type Settled struct {
	// Settled is true if the program has finished reacting, so that a read now gives the screen after its reaction.
	Settled bool `json:"settled"`
	// Reason says why the wait has ended. The program has settled with "idle", "idle_time", "quiet" and "exited",
	// and with "ticking" unless it has a debounce, which its ticking timer would hide. It has not with "animating",
	// "busy", "unread_input" and "skipped". With "stopped" it is suspended, as by Ctrl+Z, and reads no input until
	// the method signal sends it SIGCONT.
	Reason Reason `json:"reason" enum:"idle,ticking,idle_time,quiet,exited,stopped,animating,busy,unread_input,skipped"`
}

// Summary is what a trace shows.
func (s Settled) Summary() string { return string(s.Reason) }

func (s Settled) leftInputUnread() bool {
	return s.Reason == UnreadInput || (s.Reason == Stopped && !s.Settled)
}

func (r Reason) result() Settled {
	switch r {
	case Idle, Ticking, IdleTime, Quiet, Exited:
		return Settled{Settled: true, Reason: r}
	default:
		return Settled{Settled: false, Reason: r}
	}
}
