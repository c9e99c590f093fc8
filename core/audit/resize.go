package audit

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/trial"
)

const (
	surviveFix = "Clamp every size that is derived from the terminal's, and draw nothing where there is no room."
	redrawFix  = "On SIGWINCH, read the size again and draw the whole screen."
	// shownWords bounds the lost words that a finding lists.
	shownWords = 8
)

type size struct{ cols, rows int }

var extremeSizes = []size{{20, 6}, {8, 3}, {2, 1}, {400, 150}}

// checkResize first changes the size by one cell and back. What a program drops at any resize, such as a greeting, is
// then not missed after the extreme ones.
func (a *auditor) checkResize(run *trial.Run) (Check, error) {
	usual := size{a.program.Cols, a.program.Rows}
	before, err := a.resizeThrough(run, size{usual.cols + 1, usual.rows + 1}, usual)
	if err != nil {
		return Check{}, err
	}
	if before.Exit != nil {
		return endedByResize(before), nil
	}
	after, err := a.resizeThrough(run, append(extremeSizes, usual)...)
	if err != nil {
		return Check{}, err
	}
	if after.Exit != nil {
		return endedByResize(after), nil
	}
	if !before.Alternate { // On the main screen, it is the terminal that wraps the text anew.
		return passed("it survives sizes from 2x1 to 400x150"), nil
	}
	return a.judgeRedraw(run, before)
}

func endedByResize(view session.View) Check {
	return failed(surviveFix, "at %dx%d it %v%s", view.Cols, len(view.Rows), view.Exit, describeLastLine(view))
}

// resizeThrough returns the view at the last size, or at the one that has ended the program.
func (a *auditor) resizeThrough(run *trial.Run, sizes ...size) (session.View, error) {
	for _, next := range sizes {
		_, err := run.Resize(a.ctx, next.cols, next.rows, session.Settle{Limit: reactionLimit})
		if hasEnded(err) {
			break
		}
		if err != nil {
			return session.View{}, err
		}
	}
	return run.View(trial.Scrollback)
}

// describeLastLine quotes the last line of a program's output, which the terminal may have wrapped over many rows.
func describeLastLine(view session.View) string {
	text := view.Between(screen.Position{Row: -len(view.History)}, screen.Position{Row: len(view.Rows)})
	lines := strings.Split(strings.TrimSpace(text), "\n")
	last := strings.TrimSpace(lines[len(lines)-1])
	if last == "" {
		return ""
	}
	return ", after writing " + fault.Quote(last)
}

func (a *auditor) judgeRedraw(run *trial.Run, before session.View) (Check, error) {
	wanted := wordsOf(before.Frame)
	least := minStillScreenShare
	if len(wanted.missingFrom(wordsOf(run.First.Frame))) > 0 {
		least = minChangingScreenShare
	}
	after, err := a.await(run, actionLimit, func(view session.View) bool {
		return wanted.shareIn(wordsOf(view.Frame)) >= least
	})
	if err != nil || after.Met {
		return passed("it survives sizes from 2x1 to 400x150, and comes back whole"), err
	}
	lost := wanted.missingFrom(wordsOf(after.Frame))
	const detail = "back at its first size, the screen lacks %d of its %d words, such as %s"
	return failed(redrawFix, detail, len(lost), len(wanted), strings.Join(lost[:min(len(lost), shownWords)], ", ")), nil
}
