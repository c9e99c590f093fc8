package explore

import (
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/progress"
)

const (
	// longestAttempt bounds the moves that shrinking has to start from.
	longestAttempt = 400
	// longestSilence is the number of moves without any change after which the program is checked for a hang.
	longestSilence = 80
	// triesPerVisit bounds the moves that are tried at a place before the map is asked again.
	triesPerVisit = 10
	// One input in wanderShare ignores the map, since a program also has state that its screen does not show.
	wanderShare  = 5
	wanderLength = 25
	witnessCount = 3
	// longestStray bounds the moves that look for a way back onto the map, which is quicker than a restart.
	longestStray = 12
	// oddSizeShare is the part of its worth that a screen has in a resized terminal, where everything looks new.
	oddSizeShare = 0.1
)

// search runs the program until it fails, or the time or the inputs are used up.
type search struct {
	subject    *subject
	repertoire *repertoire
	novelty    *novelty
	screens    *screenMap
	options    Options
	deadline   time.Time

	attempt *attempt
	// here is the place that the attempt is at.
	here *place
	// landmark is the latest place from which a move was made. The attempt reached it after landmarkMoves moves.
	landmark      *place
	landmarkMoves int
	// silence counts the moves since the screen has last changed.
	silence int
	// strayed counts the rounds in a row from which only a restart has led to a better place.
	strayed        int
	inputs, starts int
	// wandered counts the inputs that have ignored the map.
	wandered int
}

func newSearch(subject *subject, repertoire *repertoire, options Options) *search {
	screens := &screenMap{places: map[uint64]*place{}}
	return &search{subject: subject, repertoire: repertoire, novelty: newNovelty(), screens: screens, options: options}
}

// run returns the first failure, shrunk, or nil.
func (s *search) run() (*finding, error) {
	s.deadline = time.Now().Add(s.options.Time)
	for {
		found, err := s.find()
		if err != nil || found == nil {
			return nil, err
		}
		found, err = shrink(s.subject, found, s.shortcut(found), s.options.Patience)
		// A hang that does not repeat may have been the machine's.
		if err != nil || found.repeats || found.kind != hang {
			return found, err
		}
	}
}

// shortcut returns the way that the map knows to the last screen before a failure, with the moves that have followed.
func (s *search) shortcut(found *finding) []move {
	return append(s.screens.movesTo(s.landmark), found.moves[min(s.landmarkMoves, len(found.moves)):]...)
}

func (s *search) find() (*finding, error) {
	defer s.endAttempt()
	err := s.restart()
	for err == nil && s.attempt.found == nil && !s.isSpent() {
		err = s.playRound()
	}
	if err != nil {
		return nil, err
	}
	return s.attempt.found, nil
}

func (s *search) isSpent() bool {
	return time.Now().After(s.deadline) || (s.options.Inputs > 0 && s.inputs >= s.options.Inputs)
}

func (s *search) canMove() bool { return !s.attempt.isOver() && !s.isSpent() }

func (s *search) endAttempt() {
	if s.attempt != nil {
		s.attempt.end()
	}
	s.attempt = nil
}

func (s *search) restart() (err error) {
	s.endAttempt()
	s.attempt, err = s.subject.start(s.options.Patience)
	if err != nil {
		return err
	}
	s.starts++
	s.silence = 0
	s.here = s.locate(&place{}, move{}, noEcho)
	s.screens.entrance = s.here
	s.landmark, s.landmarkMoves = s.here, 0
	return nil
}

// playRound goes to the most promising place and tries moves there, or now and then wanders.
func (s *search) playRound() error {
	if s.attempt.isOver() || len(s.attempt.moves) >= longestAttempt {
		return s.restart()
	}
	way := s.screens.bestRoute(s.here)
	if way.to == nil || (s.wandered+wanderLength)*wanderShare < s.inputs {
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
		if err := s.play(next.move); err != nil || s.here != next.to {
			return err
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
	return nil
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

// play makes one move, and learns from it.
func (s *search) play(next move) error {
	origin := s.here
	before := s.attempt.view
	if origin != s.landmark {
		s.landmark, s.landmarkMoves = origin, len(s.attempt.moves)
	}
	if err := s.attempt.do(next); err != nil {
		return err
	}
	s.inputs++
	progress.Report(s.subject.ctx, "%d inputs, %d screens", s.inputs, s.screens.size())
	if s.attempt.isOver() {
		origin.note(next, nil)
		s.repertoire.note(next, false, true)
		return nil
	}
	echoRow := findEcho(next, before.Frame, s.attempt.view.Frame)
	origin.noteEcho(next, echoRow != noEcho)
	s.here = s.locate(origin, next, echoRow)
	hasLostEffect := s.here == origin && origin.leadsAway(next)
	origin.note(next, s.here)
	s.repertoire.note(next, s.here != origin && echoRow == noEcho, false)

	s.silence++
	if hasLostEffect {
		s.silence += longestSilence / 2
	}
	if s.here != origin && next.kind != resizing { // A terminal resizes its screen without the program's help.
		s.silence = 0
	}
	if s.attempt.isUnsettled || s.silence >= longestSilence {
		return s.checkHang()
	}
	return nil
}

func (s *search) checkHang() error {
	s.silence = 0
	if err := s.attempt.checkHang(s.repertoire.mostEffective(witnessCount)); err != nil || s.attempt.isOver() {
		return err
	}
	s.here = s.locate(&place{}, move{}, noEcho)
	return nil
}

// locate returns the place of the attempt's screen, and adds it to the map if it is new.
func (s *search) locate(origin *place, cause move, echoRow int) *place {
	look := s.novelty.appearanceOf(s.attempt.view.Frame)
	known := s.screens.places[look.id]
	if known != nil {
		return known
	}
	known = &place{worth: s.novelty.learn(look, cause, echoRow, origin.effort()), tried: map[move]int{}}
	s.screens.places[look.id] = known
	origin.discoveries++
	if echoRow != noEcho {
		known.echoes = origin.echoes
	}
	if s.attempt.view.Cols != s.subject.scratch.program.Cols {
		known.worth *= oddSizeShare
	}
	return known
}
