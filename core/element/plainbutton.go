package element

import (
	"regexp"

	"github.com/tuiharness/tuiharness/core/element/layout"
)

// buttonPadding is the filled margin that tells a button from a tab or a title.
const buttonPadding = 2

var (
	// action matches the labels that buttons most often have. They need less evidence than others do.
	action = regexp.MustCompile(`(?i)^(?:OK|Okay|Yes|No|Cancel|Save|Send|Submit|Apply|Add|Close|Quit|Exit|Back|Next|` +
		`Continue|Confirm|Delete|Remove|Discard|Reset|Clear|Retry|Done|Run|Start|Stop|Accept|Abort|Login)!?$`)
	// buttonLabel matches up to three words, of which the first has a capital.
	buttonLabel = regexp.MustCompile(`^\p{Lu}[\pL']+(?: [\pL']+){0,2}(?:!|…|\.\.\.)?$`)
)

// findPlainButtons finds a row of labels without brackets. Either each has a wide filled margin, or they are the
// usual actions and something sets them apart from text.
func (d *detector) findPlainButtons(l *layout.Line) {
	labels := d.Phrases(l)
	if !d.Interactive || len(labels) < 2 {
		return
	}
	isLabel := func(r layout.Rect) bool { return buttonLabel.MatchString(d.TextIn(r)) }
	isAction := func(r layout.Rect) bool { return action.MatchString(d.TextIn(r)) }
	isPadded := func(r layout.Rect) bool { return d.isPadded(l, r) }
	if !all(labels, isLabel) && !isAction(labels[0]) {
		return
	}
	current := d.filledLabel(l, labels)
	// Two labels of which only the second is an action count as buttons only with a fill or in a box.
	endsInAction := len(labels) == 2 && isAction(labels[1]) && (current != none || l.Pane.Box() != nil)
	hasActions := endsInAction || 2*count(labels, isAction) > len(labels)
	if current == none {
		current = d.styledLabel(labels)
	}
	standsOut := current != none || l.Pane.Box() != nil
	areActions := hasActions && standsOut
	if !all(labels, isPadded) && !areActions {
		return
	}
	take(l)
	for index, label := range labels {
		button := newNode(roleButton, d.TextIn(label), label)
		button.Focused = index == current
		d.add(button)
	}
}

// isPadded reports whether a label has a fill of its own that reaches well past its text on both sides.
func (d *detector) isPadded(l *layout.Line, label layout.Rect) bool {
	own := d.FillAt(label.Row, label.Col)
	left := d.FillAt(label.Row, label.Col-buttonPadding)
	right := d.FillAt(label.Row, label.Right()+buttonPadding-1)
	return own != d.TrailingFill(l) && own != l.Pane.Fill && left == own && right == own
}

// looksLikeButton reports whether a small filled or boxed area has a label in its middle.
func (d *detector) looksLikeButton(r layout.Rect) bool {
	label := d.Trim(r)
	text := d.TextIn(label)
	left, right := label.Col-r.Col, r.Right()-label.Right()
	if !d.Interactive || r.Width > maxButtonWidth || abs(left-right) > 1 {
		return false
	}
	isPadded := min(left, right) >= buttonPadding
	isIndentedAction := left > 0 && action.MatchString(text)
	return (isPadded || isIndentedAction) && buttonLabel.MatchString(text)
}
