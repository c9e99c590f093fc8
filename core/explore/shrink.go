package explore

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/progress"
)

const (
	// shrinkTime bounds the shrinking of a failure.
	shrinkTime = 3 * time.Minute
	// shortPatience stands in for the user's while a hang is shrunk, since each replay that hangs waits it out.
	shortPatience = time.Second
	// lingerTime is how long a replay waits for a failure that has not come at once.
	lingerTime = 1500 * time.Millisecond
	// replays is the number of chances that a failure gets to repeat.
	replays = 3
)

// shrinker looks for the fewest moves that lead to the same failure.
type shrinker struct {
	subject  *subject
	best     *finding
	patience time.Duration
	// lingers says that a replay waits for a failure that comes some time after the last move.
	lingers  bool
	deadline time.Time
	// passed has the lists of moves that need no second replay. It is nil while a failure gets several chances.
	passed map[string]bool
	// err is the first error of a replay. Nothing is replayed after it.
	err error
}

// shrink returns the failure with as few moves as it can find, or as it is if it does not repeat. shortcut is
// a first guess.
func shrink(subject *subject, found *finding, shortcut []move, patience time.Duration) (*finding, error) {
	s := &shrinker{subject: subject, best: found, patience: patience, deadline: time.Now().Add(shrinkTime)}
	repeats := s.try(shortcut)
	if !repeats {
		repeats = s.confirm()
	}
	if !repeats {
		return found, s.err
	}
	confirmed := s.best
	if found.kind == hang {
		s.patience = min(patience, shortPatience)
	}
	s.passed = map[string]bool{}
	s.keepEnd()
	s.dropStretches()
	s.shortenTexts()
	s.dropDetours()
	if s.patience == patience {
		return s.best, s.err
	}
	stillHangs := s.retryWith(patience)
	if !stillHangs {
		return confirmed, s.err // The shrunk moves only make the program slow.
	}
	return s.best, s.err
}

// retryWith replays the best moves once more with another patience, and reports whether they still fail.
func (s *shrinker) retryWith(patience time.Duration) bool {
	s.patience = patience
	s.passed = nil
	s.deadline = time.Now().Add(shrinkTime)
	return s.try(s.best.moves)
}

// confirm reports whether the failure repeats within a few replays. After the first, they wait for a late failure.
func (s *shrinker) confirm() bool {
	for range replays {
		if s.try(s.best.moves) {
			return true
		}
		s.lingers = s.best.kind != hang
	}
	return false
}

// try replays some moves, and keeps them if they fail in the same way.
func (s *shrinker) try(moves []move) bool {
	id := fmt.Sprintf("%#v", moves)
	if s.err != nil || s.passed[id] || time.Now().After(s.deadline) {
		return false
	}
	progress.Report(s.subject.ctx, "shrinking a failure (%s): %d steps", s.best.kind, len(s.best.moves))
	found, err := s.replay(moves)
	s.err = err
	if !s.best.isSameAs(found) {
		if s.passed != nil {
			s.passed[id] = true
		}
		return false
	}
	found.repeats = true
	s.best = found
	return true
}

func (s *shrinker) replay(moves []move) (*finding, error) {
	a, err := s.subject.start(s.patience)
	if err != nil {
		return nil, err
	}
	defer a.end()
	isHang := s.best.kind == hang
	for _, next := range moves {
		if a.isOver() || (isHang && a.isUnsettled && !a.isRestless) {
			break
		}
		if err := a.do(next); err != nil {
			return nil, err
		}
		if a.isUnsettled && !isHang {
			a.isRestless = true // Otherwise each move would take all of the patience.
		}
	}
	switch {
	case a.isOver():
	case isHang:
		err = a.checkHang(s.best.probe.witnesses)
	case s.lingers:
		err = a.linger(lingerTime)
	default:
		err = a.settleFully()
	}
	if a.found != nil && len(a.found.moves) > len(moves) {
		return nil, err // The probe's own keys have caused it.
	}
	return a.found, err
}

// keepEnd tries the last few moves alone, which is cheap and often enough.
func (s *shrinker) keepEnd() {
	moves := s.best.moves
	for length := 1; length < len(moves); length *= 2 {
		if s.try(moves[len(moves)-length:]) {
			return
		}
	}
}

// dropStretches is Zeller's delta debugging: it drops halves, then quarters, and at last single moves.
func (s *shrinker) dropStretches() {
	for length := len(s.best.moves) / 2; length > 1; length /= 2 {
		s.dropEach(length, length)
	}
	for isShorter := true; isShorter; {
		isShorter = s.dropEach(1, 1)
	}
}

// dropEach tries to do without each stretch of a length, and reports whether it could for any.
func (s *shrinker) dropEach(length, stride int) (isShorter bool) {
	for start := 0; start+length <= len(s.best.moves); {
		moves := s.best.moves
		if s.try(slices.Concat(moves[:start], moves[start+length:])) {
			isShorter = true
		} else {
			start += stride
		}
	}
	return isShorter
}

// dropDetours drops stretches that only go as a whole, such as Down and Up, or a dialog that is opened and closed.
func (s *shrinker) dropDetours() {
	const longestDetour = 6
	for length := 2; length <= longestDetour; length++ {
		if s.dropEach(length, 1) {
			s.dropEach(1, 1)
		}
	}
}

// shortenTexts cuts each text down to the part that matters.
func (s *shrinker) shortenTexts() {
	for index := 0; index < len(s.best.moves); index++ {
		for isShorter := true; isShorter; {
			isShorter = s.shortenText(index)
		}
	}
}

func (s *shrinker) shortenText(index int) bool {
	if index >= len(s.best.moves) || !s.best.moves[index].isText() {
		return false
	}
	return slices.ContainsFunc(partsOf(s.best.moves[index]), func(part move) bool {
		moves := slices.Clone(s.best.moves)
		moves[index] = part
		return s.try(moves)
	})
}

var namesOfKeys = map[string]string{"\n": "Enter", "\t": "Tab"}

// partsOf returns simpler forms of a text: each of its keys if it has few, and its halves.
func partsOf(whole move) []move {
	const fewKeys = 20
	sent := input.SplitKeys(whole.text)
	if len(sent) == 1 && whole.kind == pasting {
		return []move{key(cmp.Or(namesOfKeys[whole.text], whole.text))}
	}
	if len(sent) < 2 {
		return nil
	}
	var parts []move
	if whole.kind == typing && len(sent) <= fewKeys {
		for _, one := range slices.Compact(slices.Sorted(slices.Values(sent))) {
			parts = append(parts, typed(one))
		}
	}
	characters := []rune(whole.text)
	half := len(characters) / 2
	first := move{kind: whole.kind, text: string(characters[:half])}
	second := move{kind: whole.kind, text: string(characters[half:])}
	return append(parts, first, second)
}
