package explore

import (
	"time"

	"github.com/tuiharness/tuiharness/core/progress"
)

const (
	// longestSilence is the number of moves without any change after which the program is checked for a hang.
	longestSilence = 80
	witnessCount   = 3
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
	// hasEchoed says that the latest move was a text that the screen now shows.
	hasEchoed bool
	// silence counts the moves since the screen has last changed.
	silence int
	// strayed counts the rounds in a row from which only a restart has led to a better place.
	strayed        int
	inputs, starts int
	// wandered counts the inputs that have ignored the map.
	wandered int
	// effective has the last two moves that have changed the screen. An echo or a resize empties it.
	effective [2]move
	repeated  map[[2]move]bool
}

func newSearch(subject *subject, repertoire *repertoire, options Options) *search {
	screens := &screenMap{places: map[uint64]*place{}}
	return &search{
		subject: subject, repertoire: repertoire, novelty: newNovelty(), screens: screens, options: options,
		repeated: map[[2]move]bool{},
	}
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
	s.effective = [2]move{}
	s.here = s.locate(&place{}, move{}, noEcho)
	s.screens.entrance = s.here
	s.landmark, s.landmarkMoves = s.here, 0
	return nil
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
	s.hasEchoed = echoRow != noEcho
	origin.noteEcho(next, s.hasEchoed)
	s.here = s.locate(origin, next, echoRow)
	hasLostEffect := s.here == origin && origin.leadsAway(next)
	origin.note(next, s.here)
	hasChanged := s.here != origin
	s.repertoire.note(next, hasChanged && !s.hasEchoed, false)
	s.noteEffect(next, hasChanged)
	s.countSilence(next, hasChanged, hasLostEffect)
	if s.attempt.isUnsettled || s.silence >= longestSilence {
		return s.checkHang()
	}
	return nil
}

func (s *search) noteEffect(made move, hasChanged bool) {
	switch {
	case s.hasEchoed || made.kind == resizing:
		s.effective = [2]move{}
	case hasChanged:
		s.effective = [2]move{s.effective[1], made}
	}
}

// countSilence gives much weight to a move that has lost its effect, since that is how a hang shows itself.
func (s *search) countSilence(made move, hasChanged, hasLostEffect bool) {
	s.silence++
	if hasLostEffect {
		s.silence += longestSilence / 2
	}
	if hasChanged && made.kind != resizing { // A terminal resizes its screen without the program's help.
		s.silence = 0
	}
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
	shown := s.novelty.appearanceOf(s.attempt.view.Frame)
	known := s.screens.places[shown.id]
	if known != nil {
		return known
	}
	known = &place{worth: s.novelty.learn(shown, cause, echoRow, origin.effort()), tried: map[move]int{}}
	s.screens.places[shown.id] = known
	origin.discoveries++
	if echoRow != noEcho {
		known.echoes = origin.echoes
	}
	if s.attempt.view.Cols != s.subject.scratch.program.Cols {
		known.worth *= oddSizeShare
	}
	return known
}
