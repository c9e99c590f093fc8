package turn

import "github.com/tuiharness/tuiharness/core/agent/conversation"

// Outcome says how a turn that has not failed has ended.
type Outcome int

// The outcomes.
const (
	Done Outcome = iota
	Denied
	Interrupted
	// Blocked is a turn whose prompt a hook has refused.
	Blocked
)

// userActions are what the callers have done to a turn.
type userActions struct {
	// denied says that the answer to the turn's latest dialog was no.
	denied      bool
	interrupted bool
}

// outcome weighs what the callers have done against what the program has recorded.
func outcome(user userActions, recorded conversation.Progress) Outcome {
	ranToItsEnd := !recorded.Open && !recorded.Aborted
	switch {
	case recorded.Blocked:
		return Blocked
	case ranToItsEnd:
		// An interrupt that comes after the reply changes nothing, and a program may go on after a denial.
		return Done
	case user.denied:
		return Denied
	case user.interrupted, recorded.Aborted:
		// A person at the keyboard can abort a turn too.
		return Interrupted
	default:
		// The program is at rest, but its transcript has not caught up.
		return Done
	}
}
