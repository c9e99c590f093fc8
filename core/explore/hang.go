package explore

import (
	"fmt"
	"slices"

	"github.com/tuiharness/tuiharness/core/session"
)

// The two ways to hang.
const (
	// unread is a program that leaves its input in the terminal.
	unread = "unread"
	// deaf is one whose input is read, as by a thread of its toolkit, but never acted on.
	deaf = "deaf"
)

// probe has the inputs that show whether a program hangs.
type probe struct {
	// fillers are keys that should mean nothing. There are several, since a toolkit may read a few ahead.
	fillers []string
	// witnesses are moves that have changed the screen before, with the likeliest first.
	witnesses []move
}

const fillerCount = 5

// waysOut are keys of which any program that still runs takes at least one.
var waysOut = []move{key("Escape"), key("Enter"), key("q"), key("Ctrl+C")}

// checkHang sets a.found if the program hangs. Either way its own inputs may have changed the program's state.
func (a *attempt) checkHang(witnesses []move) error {
	filler := "Shift+F12"
	if a.run.Mode().LineMode {
		filler = "Enter" // The program can read nothing before that.
	}
	candidate := &finding{kind: hang, moves: slices.Clone(a.moves), view: a.view}
	candidate.probe = probe{fillers: slices.Repeat([]string{filler}, fillerCount), witnesses: witnesses}
	symptom, err := a.findHang(candidate.probe)
	if err != nil || symptom == "" {
		return err
	}
	candidate.symptom = symptom
	candidate.detail = fmt.Sprintf("it has not read its input for %v", a.patience)
	if symptom == deaf {
		candidate.detail = fmt.Sprintf("it has reacted to no key for %v, not even to Ctrl+C", a.patience)
	}
	a.found = candidate
	return nil
}

// findHang returns the way in which the program hangs, or "".
func (a *attempt) findHang(p probe) (symptom string, err error) {
	// A busy program would take all its patience for each input.
	wasRestless := a.isRestless || a.isUnsettled
	a.isRestless = true
	defer func() { a.isRestless = wasRestless }()

	before := a.view
	isUnread, err := a.leavesUnread(p.fillers)
	if isUnread {
		return unread, nil
	}
	// Without a witness, nothing says that the program has ever drawn in answer to a key.
	if err != nil || a.isOver() || len(p.witnesses) == 0 {
		return "", err
	}
	isDeaf, err := a.ignores(slices.Concat(p.witnesses, waysOut), before)
	if isDeaf {
		return deaf, nil
	}
	return "", err
}

func (a *attempt) leavesUnread(fillers []string) (bool, error) {
	for _, filler := range fillers {
		err := a.do(key(filler))
		if err != nil || a.isOver() {
			return false, err
		}
		isRead, err := a.await(func(session.View) bool { return a.run.HasReadAllInput() })
		if err != nil {
			return false, err
		}
		if !isRead {
			return true, nil
		}
	}
	return false, nil
}

// ignores reports whether the screen stays as it was before, through all of some moves.
func (a *attempt) ignores(moves []move, before session.View) (bool, error) {
	hasReacted := func(view session.View) bool { return !view.LooksLike(before.Frame) }
	for _, next := range moves {
		err := a.do(next)
		if err != nil || a.isOver() || hasReacted(a.view) {
			return false, err
		}
	}
	isAlive, err := a.await(hasReacted)
	return err == nil && !isAlive, err
}

// await reports whether a condition comes to hold, or the program ends, before patience runs out.
func (a *attempt) await(holds func(session.View) bool) (bool, error) {
	check := func(view session.View) (session.Verdict, error) {
		return session.Verdict{Met: view.Exit != nil || holds(view), Recheck: restlessLimit}, nil
	}
	outcome, err := a.run.Until(a.ctx, session.Condition{Awaited: "a sign of life", Check: check}, a.patience)
	return outcome.Met, err
}
