package locate

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// State is something that an element is or is not.
type State string

// The states of an element.
const (
	Focused  State = "focused"
	Checked  State = "checked"
	Selected State = "selected"
	Enabled  State = "enabled"
)

func (s State) of(e *element.Element) bool {
	switch s {
	case Focused:
		return e.Focused
	case Checked:
		return e.Checked
	case Selected:
		return e.Selected
	default:
		return e.Enabled
	}
}

// adjective returns the word for an element that has the state, or for one that lacks it.
func (s State) adjective(has bool) string {
	switch {
	case has:
		return string(s)
	case s == Enabled:
		return "disabled"
	default:
		return "un" + string(s)
	}
}

// ElementFilter is the source of a locator that looks for detected elements.
type ElementFilter struct {
	Role string
	// Label may be nil, for any label.
	Label *screen.Pattern
	// Exact wants Label to match all of an element's label.
	Exact bool
	// States says which states an element must have or must lack.
	States map[State]bool
}

// String describes the elements for a message, as in `the focused button "OK"`.
func (f *ElementFilter) String() string {
	words := []string{"the"}
	for _, state := range []State{Focused, Checked, Selected, Enabled} {
		if wanted, isGiven := f.States[state]; isGiven {
			words = append(words, state.adjective(wanted))
		}
	}
	words = append(words, f.Role)
	if f.Exact {
		words = append(words, "labelled exactly")
	}
	if f.Label != nil {
		words = append(words, f.Label.String())
	}
	return strings.Join(words, " ")
}

func (f *ElementFilter) accepts(candidate *element.Element) (bool, error) {
	if candidate.Role != f.Role {
		return false, nil
	}
	for state, wanted := range f.States {
		if state.of(candidate) != wanted {
			return false, nil
		}
	}
	if f.Label == nil {
		return true, nil
	}
	found, err := f.Label.Occurrences(candidate.Label)
	if len(found) == 0 {
		return false, err
	}
	isWhole := found[0].End-found[0].Start == len(candidate.Label)
	return isWhole || !f.Exact, nil
}

func (s *search) findElements(filter *ElementFilter, within scope) ([]Match, error) {
	matches, err := keep(s.elements(), func(match Match) (bool, error) {
		isAround := func(parent Match) bool { return parent.isAround(match) }
		if within != nil && !slices.ContainsFunc(within, isAround) {
			return false, nil
		}
		return filter.accepts(match.Element)
	})
	for index, match := range matches {
		matches[index].named = s.namedPart(filter.Label, match)
	}
	return matches, err
}

// namedPart returns where a control shows the part of its label that a pattern matches. It returns nil for the whole.
func (s *search) namedPart(label *screen.Pattern, match Match) *screen.Match {
	if label == nil || !slices.Contains(labelledRoles, match.Element.Role) {
		return nil
	}
	// The pattern has already run on this label without an error.
	found, _ := s.findInMatch(label, match)
	if len(found) == 0 || found[0].Text == match.Element.Label {
		return nil
	}
	return &found[0]
}

// elements returns a match for each element of the frame, parents before children.
func (s *search) elements() []Match {
	if s.detected != nil {
		return s.detected
	}
	s.detected = []Match{}
	for _, detected := range s.detect(s.frame) {
		bounds := screen.Region(detected.Bounds)
		s.detected = append(s.detected, Match{Element: &detected, Match: screen.Match{
			Text:     elementText(s.frame, &detected),
			Position: screen.Position{Row: bounds.Row, Col: bounds.Col},
			End:      screen.Position{Row: bounds.Row + bounds.Height - 1, Col: bounds.Col + bounds.Width},
			Groups:   []*string{},
			Clip:     &bounds,
		}})
	}
	return s.detected
}

// containerRoles hold other elements. A text in one of them does not share its states.
var containerRoles = []string{"group", "dialog", "table", "listbox", "tablist", "menubar"}

func (s *search) elementAt(match Match) *element.Element {
	if match.Element != nil {
		return match.Element
	}
	for _, candidate := range slices.Backward(s.elements()) {
		isControl := !slices.Contains(containerRoles, candidate.Element.Role)
		if isControl && (candidate.contains(match) || isLabelOf(match, candidate.Element)) {
			return candidate.Element
		}
	}
	return nil
}

// isLabelOf reports whether a text is the label that stands in front of a field, or next to its box.
func isLabelOf(text Match, field *element.Element) bool {
	if field.IsLabelledBy(text.Text, text.Row) {
		return true
	}
	isInFront := text.Row == field.Bounds.Row && text.End.Col <= field.Bounds.Col
	return isInFront && field.Label != "" && strings.Trim(text.Text, " :") == field.Label
}

// ElementAt returns a match's own element. For a text, that is the control that it is in or labels, or else nil.
func ElementAt(frame *screen.Frame, match Match) *element.Element {
	return newSearch(frame).elementAt(match)
}

// labelledRoles show nothing but their label and its decoration, such as brackets or a pointer.
var labelledRoles = []string{"button", "checkbox", "radio", "option", "tab"}

// elementText returns all that an element shows, on one line and without its borders.
func elementText(frame *screen.Frame, e *element.Element) string {
	switch {
	case slices.Contains(labelledRoles, e.Role):
		return e.Label
	case e.Role == "textbox" && e.Bounds.Height == 1:
		// The label may stand outside the bounds, and what fills the rest of the field is not text.
		return strings.TrimSpace(e.Label + " " + e.Value)
	default:
		return textOnOneLine(frame, screen.Region(e.Bounds))
	}
}
