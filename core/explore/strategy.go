package explore

import "slices"

const (
	// longestAttempt bounds the moves that shrinking has to start from.
	longestAttempt = 400
	// triesPerVisit bounds the moves that are tried at a place before the map is asked again.
	triesPerVisit = 10
	// longestStray bounds the moves that look for a way back onto the map, which is quicker than a restart.
	longestStray = 12
	// One input in wanderShare ignores the map, since a program also has state that its screen does not show.
	wanderShare  = 5
	wanderLength = 25
	// mostRepeats bounds how often the moves that have brought news are made again.
	mostRepeats = 8
)

// playRound goes to the most promising place and tries moves there, or now and then wanders.
func (s *search) playRound() error {
	if s.attempt.isOver() || len(s.attempt.moves) >= longestAttempt {
		return s.restart()
	}
	way := s.screens.bestRoute(s.here)
	isWanderDue := (s.wandered+wanderLength)*wanderShare < s.inputs
	if way.to == nil || isWanderDue {
		return s.wander()
	}
	if way.restarts && s.strayed < longestStray && !s.here.isExhausted {
		s.strayed++
		return s.tryNewMoves()
	}
	s.strayed = 0
	if err := s.follow(way); err != nil {
		return err
	}
	return s.tryNewMoves()
}

// follow stops where the program does something else than the map says.
func (s *search) follow(way route) error {
	if way.restarts {
		if err := s.restart(); err != nil {
			return err
		}
	}
	for _, next := range way.edges {
		if !s.canMove() {
			return nil
		}
		if err := s.play(next.move); err != nil {
			return err
		}
		if s.here != next.to {
			return nil
		}
	}
	return nil
}

// tryNewMoves makes moves that have not been tried here, until one leads elsewhere.
func (s *search) tryNewMoves() error {
	origin := s.here
	if !s.canMove() {
		return nil
	}
	choices := s.choices()
	knownPlaces := s.screens.size()
	for tries := 0; tries < triesPerVisit && s.canMove() && s.here == origin; tries++ {
		choices = slices.DeleteFunc(choices, func(c choice) bool { return !origin.wants(c) })
		if len(choices) == 0 {
			origin.isExhausted = true
			return nil
		}
		if err := s.play(s.repertoire.draw(choices)); err != nil {
			return err
		}
	}
	if s.screens.size() == knownPlaces {
		return nil
	}
	if s.hasEchoed {
		return s.submitText()
	}
	return s.repeatSuccess()
}

// wander mixes only a few moves, which makes long runs of one and particular orders likely. Groce and others call
// that swarm testing.
func (s *search) wander() error {
	const mostMoves = 5
	random := s.repertoire.random
	choices := s.choices()
	few := make([]move, 1+random.IntN(mostMoves))
	for index := range few {
		few[index] = s.repertoire.draw(choices)
	}
	for length := 0; length < wanderLength && s.canMove(); length++ {
		s.wandered++
		if err := s.play(few[random.IntN(len(few))]); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) choices() []choice {
	run := s.attempt.run
	now := situation{frame: s.attempt.view.Frame, hasMouse: run.Modes().Mouse != "", isLineMode: run.Mode().LineMode}
	return s.repertoire.choicesIn(now)
}

// submitText presses Enter after half of the texts that are echoed, before other keys have made nonsense of them.
func (s *search) submitText() error {
	enter := key("Enter")
	if !s.canMove() || !s.repertoire.allows(enter, situation{}) {
		return nil
	}
	isSkipped := s.repertoire.random.IntN(2) == 0
	if isSkipped {
		return nil
	}
	return s.play(enter)
}

// repeatSuccess makes the two moves that have led to a new place again and again, once for each such pair. That empties
// a list with "delete, yes", or runs into a limit, long before the map would.
func (s *search) repeatSuccess() error {
	pair := s.effective
	// A pair with an arrow key only moves around, unless that key is all that it has.
	isWalk := pair[0] != pair[1] && slices.ContainsFunc(pair[:], move.isArrow)
	if s.repeated[pair] || isWalk || slices.Contains(pair[:], move{}) {
		return nil
	}
	s.repeated[pair] = true
	for count := 0; count < mostRepeats*len(pair) && s.canMove(); count++ {
		origin := s.here
		if err := s.play(pair[count%len(pair)]); err != nil {
			return err
		}
		hasWorked := s.here != origin && s.effective[1] != move{}
		if !hasWorked {
			return nil
		}
	}
	return nil
}
