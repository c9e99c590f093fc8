package element

import "github.com/tuiharness/tuiharness/core/element/layout"

const minRuleWidth = 8

// findSeparator finds a line that is one horizontal rule, or a rule with a title. A table's rules are part of the
// table.
func (d *detector) findSeparator(l *layout.Line) {
	isRule := d.consistsOf(l, layout.RuleChars) || d.isASCIIRule(l) || d.isTitledRule(l)
	if l.End-l.Start < minRuleWidth || !isRule {
		return
	}
	take(l)
	d.menuRules[l] = l.Pane != d.Screen && !l.Pane.Ruled
	if !l.Pane.Ruled {
		d.add(newNode(roleSeparator, d.TitleOf(l), l.TextRect()))
	}
}

// isASCIIRule reports whether dashes run across most of a box or a full screen.
func (d *detector) isASCIIRule(l *layout.Line) bool {
	isLong := 3*(l.End-l.Start) > 2*(l.To-l.From)
	return (l.Pane.Boxed || d.FullScreen) && isLong && d.consistsOf(l, "-=")
}

func (d *detector) isTitledRule(l *layout.Line) bool {
	hasEnds := d.At(l.Row, l.Start).In(layout.RuleChars) && d.At(l.Row, l.End-1).In(layout.RuleChars)
	isEdgeOfTabs := d.CountOf(l.TextRect(), "┘└╸╺") > 0
	isMostlyRule := 2*d.CountOf(l.TextRect(), layout.RuleChars) > l.End-l.Start
	return hasEnds && isMostlyRule && !isEdgeOfTabs && !d.isHighlighted(l)
}

// consistsOf reports whether a line has text, and every character of it is one of chars.
func (d *detector) consistsOf(l *layout.Line, chars string) bool {
	return l.HasText() && d.Skip(l.Row, l.Start, l.End, chars) == l.End
}
