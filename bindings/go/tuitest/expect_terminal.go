package tuitest

import "testing"

// TerminalAssertions are the claims about a terminal that [Expect] offers.
type TerminalAssertions struct{ assertion }

func (term *Terminal) assertions(t testing.TB, options Option) TerminalAssertions {
	return TerminalAssertions{assertion{term: term.For(t), options: options}}
}

// Not turns the claim that follows into its opposite.
func (a TerminalAssertions) Not() TerminalAssertions {
	a.isNegated = !a.isNegated
	return a
}

// ToShow claims that a text is on the screen, in the style and the region that the filters name.
func (a TerminalAssertions) ToShow(text Text, filters ...Filter) {
	a.term.tb.Helper()
	a.claim(set("shown", true), set("locator", a.term.GetByText(text, filters...)))
}

// ToHaveCursor claims that the cursor is on a cell, counted from 0.
func (a TerminalAssertions) ToHaveCursor(row, col int) {
	a.term.tb.Helper()
	a.claim(set("cursor", params{"row": row, "col": col}))
}

// ToShowCursor claims that the program has not hidden the cursor.
func (a TerminalAssertions) ToShowCursor() {
	a.term.tb.Helper()
	a.claim(set("cursor", params{"visible": true}))
}

// ToHaveCursorShape claims that the cursor is a "block", an "underline" or a "bar".
func (a TerminalAssertions) ToHaveCursorShape(shape string) {
	a.term.tb.Helper()
	a.claim(set("cursor", params{"shape": shape}))
}

// ToHaveTitle claims that the window's title is a string, or contains a regular expression.
func (a TerminalAssertions) ToHaveTitle(title Text) {
	a.term.tb.Helper()
	a.claim(setText(title, "title", "title_regex"))
}

// ToHaveExitCode claims that the program ends with a code. After Not, it must still end.
func (a TerminalAssertions) ToHaveExitCode(code int) {
	a.term.tb.Helper()
	a.claim(set("exit_code", code))
}

// ToBeRunning claims that the program has not ended.
func (a TerminalAssertions) ToBeRunning() {
	a.term.tb.Helper()
	a.claim(set("running", true))
}

// ToBeRestored claims that the program ends or is stopped, and leaves the terminal as it found it.
func (a TerminalAssertions) ToBeRestored() {
	a.term.tb.Helper()
	a.claim(set("restored", true))
}

// ToMatchSnapshot claims that the screen is as in the file testdata/snapshots/TestName.txt. A missing file is written,
// except under CI. The usual options are [WithName], [WithStyles], [WithMask] and [WithRegion].
func (a TerminalAssertions) ToMatchSnapshot(options ...Option) {
	a.term.tb.Helper()
	a.matchSnapshot(options)
}
