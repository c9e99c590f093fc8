package session

import (
	"github.com/tuiharness/tuiharness/core/proc"
)

// observation is what the system says of a program, with the view that goes with it.
type observation struct {
	proc.Activity
	inputPending bool
	view         View
}

// observe checks the input queue, the processes and the output. That is the order in which input flows, so nothing
// is on its way if all three are still. Asleep is true only if no output came meanwhile, since the terminal's reply
// to it may wake the program.
func (s *Session) observe(scope proc.Scope) (observation, error) {
	s.drain(maxBufferedBytes)
	revisionBefore, wasReplying := s.outputState()
	inputPending := s.process.InputPending()
	activity := s.process.Activity(scope)
	if activity.Asleep {
		s.drain(maxBufferedBytes)
	}
	view, err := s.view(0)
	if err != nil {
		return observation{}, err
	}
	if wasReplying || view.revision != revisionBefore || view.unfinished {
		activity.Asleep = false
	}
	return observation{Activity: activity, inputPending: inputPending, view: view}, nil
}

func (s *Session) outputState() (revision uint64, replying bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.revision, s.replying
}
