package session

import "github.com/tuiharness/tuiharness/core/fault"

// CheckLaunch returns LAUNCH_FAILED if the program, which the message calls command, has failed already.
func (s *Session) CheckLaunch(command string) error {
	view, err := s.View(0)
	if err != nil {
		return err
	}
	if view.Exit == nil || !view.Exit.Failed() {
		return nil
	}
	return view.Failure(fault.LaunchFailed, "%s %v while starting", fault.Quote(command), view.Exit).
		With("command", command).
		With("exit", view.Exit)
}
