package audit

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

const (
	suspendFix = "On SIGTSTP or Ctrl+Z, restore the terminal first, and only then stop."
	resumeFix  = "On SIGCONT, set the terminal up again and draw the whole screen."
)

func (a *auditor) checkSuspend(run *trial.Run) (Check, error) {
	wasRaw := !run.Mode().LineMode
	if err := a.press(run, "Ctrl+Z"); err != nil {
		return Check{}, err
	}
	stopped, err := a.await(run, guessLimit, func(view session.View) bool { return view.Stopped })
	if err != nil || !stopped.Met {
		return skipped("Ctrl+Z does not suspend it"), err
	}
	// All that it wrote before it stopped has been read once it has settled.
	if _, err := run.Settle(a.ctx, session.Settle{Limit: reactionLimit}); err != nil {
		return Check{}, err
	}
	suspended, err := run.View(0)
	if err != nil || !suspended.Stopped {
		return skipped("it resumes by itself after Ctrl+Z"), err
	}
	if leftovers := suspended.Handover.Leftovers; len(leftovers) > 0 {
		return failed(suspendFix, "while it is suspended, %s", strings.Join(leftovers, ", ")), nil
	}

	if _, err := run.Signal(a.ctx, proc.Continue, session.Settle{Limit: reactionLimit}); err != nil {
		return Check{}, err
	}
	var problem string
	_, err = a.await(run, actionLimit, func(view session.View) bool {
		problem = problemAfterResuming(run.First, suspended, view)
		if problem == "" && wasRaw && run.Mode().LineMode {
			problem = "it does not turn line mode off again"
		}
		return problem == ""
	})
	if problem != "" {
		return failed(resumeFix, "when it is resumed, %s", problem), err
	}
	return passed("it restores the terminal on Ctrl+Z, and comes back when it is resumed"), err
}

// problemAfterResuming asks for a redraw only of a program that has a display, rather than a prompt.
func problemAfterResuming(before, suspended, resumed session.View) string {
	hasDisplay := before.Alternate || !before.Cursor.Visible
	switch {
	case resumed.Exit != nil:
		return "it " + resumed.Exit.String()
	case before.Alternate && !resumed.Alternate:
		return "it does not return to the alternate screen"
	case hasDisplay && resumed.Revision() == suspended.Revision():
		return "it draws nothing"
	case before.Alternate && wordsOf(before.Frame).shareIn(wordsOf(resumed.Frame)) < minChangingScreenShare:
		return "it does not draw its screen again"
	default:
		return ""
	}
}
