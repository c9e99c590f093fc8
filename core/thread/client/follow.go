package client

import (
	"iter"

	"github.com/tuiharness/tuiharness/core/thread"
)

// Update is the state of one of our sessions' threads, with a number that changes whenever the state does.
type Update struct {
	Revision int64
	State    thread.State
}

// Follow yields the first state and each later one, up to one in which the agent is not running: it is idle, waits
// for an answer or has gone. An error from next is yielded too, and ends the sequence.
//
// next waits for the update after the latest. It is called only when the caller asks for another state. It may give
// up and return the latest again, so that the caller can do something meanwhile, such as sending a keepalive.
func Follow(first Update, next func(latest Update) (Update, error)) iter.Seq2[thread.State, error] {
	return func(yield func(thread.State, error) bool) {
		update := first
		for {
			wantsMore := yield(update.State, nil)
			if !wantsMore || update.State.Status.Phase != thread.Running {
				return
			}
			var err error
			update, err = next(update)
			if err != nil {
				yield(thread.State{}, err)
				return
			}
		}
	}
}
