package layout

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Fit says how well an item answers to a label.
type Fit int

// The fits, from the worst to the best.
const (
	NoFit Fit = iota
	// Fragment means that the item merely contains the label. That is never enough to choose it.
	Fragment
	// Keyword means that a label in lower case is the noun that ends the item, as "tea" is in "Green tea".
	Keyword
	// Decorated means that the item is the label in any letter case, with a tag before it or a description after it.
	Decorated
	// Exact means that the item is the label, apart from its pointer, brackets, check box and number.
	Exact
)

const (
	// marks are symbols that stand alone, a check box, or a pointer or bracket that touches the text.
	marks = `(?:[^\pL\pN]*\s|[\[(<{].[\])>}]|[\[(<>*]|[^\pL\pN\x00-\x7f])*`
	// number is that of a list's item, as in "2. " or "b) ".
	number = `(?:(?:\pN+[.):]|\pL[.)]|\[\pN+\]|\(\pN+\))\s)?`
	// tag is up to three short words before a label, such as a key or an age.
	tag = `(?:\pN+:|(?:(?:\S*\pN\S*|\pL|\pL:|[\[(<{][^\])>}]+[\])>}])\s){0,3})`
	// endMarks are closing brackets and symbols.
	endMarks = `(?:[\])>]|\s[^\pL\pN]*|[^\pL\pN\x00-\x7f…])*`
	// afterword is a description in brackets, or after a dash, a colon or a symbol.
	afterword = `\s[(\[<].*|\s[-–—:#]+\s.*|:\s.*|\s[^\pL\pN\x00-\x7f].*`
)

var (
	exactHead     = regexp.MustCompile(`^` + marks + number + marks + `$`)
	exactTail     = regexp.MustCompile(`^` + endMarks + `$`)
	decoratedHead = regexp.MustCompile(`^` + marks + tag + marks + `/?$`)
	decoratedTail = regexp.MustCompile(`^(?:\.{1,3}|[…:/?!*])?[\])>]?(?:` + endMarks + `|` + afterword + `)$`)
	// adjective is one capitalised word.
	adjective = regexp.MustCompile(`^` + marks + number + `\p{Lu}\p{Ll}+\s$`)
	negation  = regexp.MustCompile(`(?i)n['’]t\b|\b(?:no|not|non|dont|never|without|nicht|kein|pas)\b`)
	// reversal finds the first words that make another action of what follows them.
	reversal = regexp.MustCompile(`(?i)\b(?:force|hard|skip|cancel|abort|stop|undo|revert|discard|deny|reject|refuse|` +
		`ignore|disable|delete|remove|drop|clear|reset|quit|exit)\b`)
	innerHotkey = regexp.MustCompile(`[\[(](\pL)[\])](\pL)|(\pL)[\[(](\pL)[\])]`)
	disabled    = regexp.MustCompile(`(?i)[(\[]disabled[)\]]|option is disabled`)
)

// Label is the text by which a caller names a control.
type Label struct {
	Text    string
	anyCase *regexp.Regexp
	// least is the worst fit that the caller accepts.
	least Fit
}

// NewLabel makes a label. With exact, it accepts only the fit Exact.
func NewLabel(text string, exact bool) Label {
	text = squeeze(strings.ToValidUTF8(text, "\ufffd"))
	label := Label{Text: text, anyCase: regexp.MustCompile(`(?i)` + regexp.QuoteMeta(text)), least: Keyword}
	if exact {
		label.least = Exact
	}
	return label
}

// Accepts reports whether a fit is good enough to act on.
func (l Label) Accepts(fit Fit) bool { return fit >= l.least }

// Fit says how well an item answers to the label.
func (l Label) Fit(item *Item) Fit {
	best := NoFit
	for _, field := range item.fields {
		best = max(best, l.fitText(field))
	}
	if best == NoFit {
		return l.fitHotkey(item)
	}
	for _, part := range item.parts {
		if l.fitText(part) >= Decorated && strings.Contains(part, l.Text) {
			best = max(best, Decorated)
		}
	}
	if slices.ContainsFunc(item.fields, disabled.MatchString) && !disabled.MatchString(l.Text) {
		return Fragment
	}
	return best
}

// fitHotkey is Fit for an item such as "(S)ave".
func (l Label) fitHotkey(item *Item) Fit {
	if !innerHotkey.MatchString(item.fields[0]) {
		return NoFit
	}
	return l.fitText(innerHotkey.ReplaceAllString(item.fields[0], "$1$2$3$4"))
}

func (l Label) fitText(text string) Fit {
	best := NoFit
	for _, found := range l.anyCase.FindAllStringIndex(text, -1) {
		best = max(best, l.fitBetween(text[:found[0]], text[found[0]:found[1]], text[found[1]:]))
	}
	return best
}

func (l Label) fitBetween(head, found, tail string) Fit {
	switch {
	case found == l.Text && exactHead.MatchString(head) && exactTail.MatchString(tail):
		return Exact
	case negation.MatchString(head):
		return Fragment
	case decoratedHead.MatchString(head) && decoratedTail.MatchString(tail):
		return Decorated
	case found == l.Text && l.isLowerCase() && isAdjective(head) && exactTail.MatchString(tail):
		return Keyword
	default:
		return Fragment
	}
}

func isAdjective(head string) bool { return adjective.MatchString(head) && !reversal.MatchString(head) }

func (l Label) isLowerCase() bool {
	return strings.ContainsFunc(l.Text, unicode.IsLower) && !strings.ContainsFunc(l.Text, unicode.IsUpper)
}

// Best returns the items that fit the label best, if the label accepts that fit.
func (l Label) Best(items []*Item) []*Item {
	var best []*Item
	bestFit := l.least
	for _, item := range items {
		fit := l.Fit(item)
		if fit > bestFit {
			best, bestFit = nil, fit
		}
		if fit == bestFit {
			best = append(best, item)
		}
	}
	return best
}

// Accepted returns all items that the label accepts, the best first.
func (l Label) Accepted(items []*Item) []*Item {
	accepted := filter(items, func(item *Item) bool { return l.Accepts(l.Fit(item)) })
	slices.SortStableFunc(accepted, func(a, b *Item) int { return int(l.Fit(b) - l.Fit(a)) })
	return accepted
}
