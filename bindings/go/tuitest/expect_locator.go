package tuitest

import "testing"

// LocatorAssertions are the claims about a locator that [Expect] offers. One about "the only match" fails, also after
// Not, unless there is exactly one.
type LocatorAssertions struct{ assertion }

func (l Locator) assertions(t testing.TB, options Option) LocatorAssertions {
	return LocatorAssertions{assertion{term: l.term.For(t), options: join(options, set("locator", l))}}
}

// Not turns the claim that follows into its opposite.
func (a LocatorAssertions) Not() LocatorAssertions {
	a.isNegated = !a.isNegated
	return a
}

// ToBeShown claims that there is at least one match.
func (a LocatorAssertions) ToBeShown() {
	a.term.tb.Helper()
	a.claim(set("shown", true))
}

// ToHaveCount claims the number of matches.
func (a LocatorAssertions) ToHaveCount(count int) {
	a.term.tb.Helper()
	a.claim(set("count", count))
}

// ToHaveTexts claims that the matches have these whole texts, in this order.
func (a LocatorAssertions) ToHaveTexts(texts ...string) {
	a.term.tb.Helper()
	a.claim(set("texts", append([]string{}, texts...)))
}

// ToHaveText claims that the only match has this text and no more. Spacing does not count.
func (a LocatorAssertions) ToHaveText(text string) {
	a.term.tb.Helper()
	a.claim(set("whole_text", text))
}

// ToContainText claims that the only match contains a text. An element's text is all that it shows.
func (a LocatorAssertions) ToContainText(text Text) {
	a.term.tb.Helper()
	a.claim(setText(text, "text", "regex"))
}

// ToHaveTextStyle claims that the only match has a style, such as FG("red") or Bold(true).
func (a LocatorAssertions) ToHaveTextStyle(style ...Filter) {
	a.term.tb.Helper()
	a.claim(set("style", collect(style...)))
}

// ToHaveValue claims that the value of the element at the only match is a string, or contains a regular expression.
func (a LocatorAssertions) ToHaveValue(value Text) {
	a.term.tb.Helper()
	a.claim(setText(value, "value", "value_regex"))
}

// ToBeFocused claims that the element at the only match has the focus.
func (a LocatorAssertions) ToBeFocused() {
	a.term.tb.Helper()
	a.claim(set("focused", true))
}

// ToBeChecked claims that the element at the only match is checked.
func (a LocatorAssertions) ToBeChecked() {
	a.term.tb.Helper()
	a.claim(set("checked", true))
}

// ToBeSelected claims that the element at the only match is the current option or the open tab.
func (a LocatorAssertions) ToBeSelected() {
	a.term.tb.Helper()
	a.claim(set("selected", true))
}

// ToBeEnabled claims that the element at the only match is enabled.
func (a LocatorAssertions) ToBeEnabled() {
	a.term.tb.Helper()
	a.claim(set("enabled", true))
}

// ToMatchSnapshot is [TerminalAssertions.ToMatchSnapshot] for the rectangle around the only match, wherever that is.
func (a LocatorAssertions) ToMatchSnapshot(options ...Option) {
	a.term.tb.Helper()
	a.matchSnapshot(options)
}
