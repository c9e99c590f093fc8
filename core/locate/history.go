package locate

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

// History says how much scrollback an assertion is to cover, and how much its terminal keeps.
type History struct {
	Wanted, Kept int
}

// Check refuses a locator that would leave the history out, where a negation would pass without having looked.
func (h History) Check(l Locator) error {
	switch {
	case h.Wanted == 0:
		return nil
	case l.IsViewportOnly():
		const message = "scrollback cannot go with a role or a region, which are on the screen only"
		return fault.New(fault.Validation, message).Naming("scrollback")
	case h.Kept == 0:
		return fault.New(fault.Validation, "this terminal keeps no scrollback").
			Suggest("Spawn it with the emulator xterm, and with a scrollback above 0.")
	default:
		return nil
	}
}

// Covering makes an assertion about a locator search the history too. If the terminal has dropped some of the wanted
// rows, the assertion is undecided, unless it holds and one match is enough to prove it.
func (h History) Covering(assertion session.Assertion, oneMatchIsProof bool) session.Assertion {
	if h.Wanted == 0 {
		return assertion
	}
	checkKeptRows := assertion.Check
	assertion.Scrollback = h.Wanted
	assertion.Predicate += ", counting the scrollback"
	assertion.Check = func(view session.View) (session.Finding, error) {
		finding, err := checkKeptRows(view)
		lacksRows := view.HistoryTruncated && len(view.History) < h.Wanted
		isProven := finding.Holds && oneMatchIsProof
		if lacksRows && !isProven {
			finding.Undecided = true
			finding.Found += fmt.Sprintf("\nThe scrollback is full, so older rows are lost. "+
				"Spawn with a scrollback above %d, or ask for at most that many rows.", h.Kept)
		}
		return finding, err
	}
	return assertion
}
