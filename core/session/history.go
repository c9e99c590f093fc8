package session

// A wait may search a million rows of history. The functions here keep it from doing so at every update.

const (
	// overlapRows is how much old history is searched together with the new rows, for a line that has wrapped.
	overlapRows = 1000
	// reportedRows bounds the history that a failure carries.
	reportedRows = 10_000
)

// checkAfter checks a condition that an earlier check of the same wait, if there was one, has found unmet.
func (s *Session) checkAfter(earlier Outcome, condition Condition) (Outcome, error) {
	if condition.Scrollback == 0 || earlier.Frame == nil {
		return s.check(condition, condition.Scrollback)
	}
	now, err := s.view(0)
	if err != nil {
		return Outcome{}, err
	}
	if now.revision == earlier.revision && earlier.Recheck == 0 {
		return earlier, nil
	}
	if !condition.isMetByOneLine {
		return s.check(condition, condition.Scrollback)
	}
	view, err := s.viewSince(earlier.View, condition.Scrollback)
	if err != nil {
		return Outcome{}, err
	}
	verdict, err := condition.Check(view)
	if err != nil || !verdict.Met {
		return Outcome{View: view, Verdict: verdict}, err
	}
	// The caller gets all the history that it has asked for.
	return s.check(condition, condition.Scrollback)
}

func (s *Session) check(condition Condition, scrollback int) (Outcome, error) {
	view, err := s.view(scrollback)
	if err != nil {
		return Outcome{}, err
	}
	verdict, err := condition.Check(view)
	return Outcome{View: view, Verdict: verdict}, err
}

// viewSince returns a view with the rows of history that an earlier one did not have, and up to limit.
func (s *Session) viewSince(earlier View, limit int) (View, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.resizes == earlier.resizes { // A resize wraps the history anew.
		limit = min(limit, s.terminal.Scrolled()-earlier.scrolled+overlapRows)
	}
	return s.viewLocked(limit)
}

// withRecentHistory returns an unmet outcome with the history that its failure shows.
func (s *Session) withRecentHistory(outcome Outcome, condition Condition) Outcome {
	if condition.Scrollback == 0 {
		return outcome
	}
	if view, err := s.view(min(condition.Scrollback, reportedRows)); err == nil {
		outcome.View = view
	}
	return outcome
}
