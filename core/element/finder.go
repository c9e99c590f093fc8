package element

import "github.com/tuiharness/tuiharness/core/screen"

// Finder is the source of a locator that looks for elements. A condition that is nil always holds.
type Finder struct {
	Role    string
	Label   *screen.Pattern
	Focused *bool
	Checked *bool
}

// String describes the elements for a message, as in `the focused button "OK"`.
func (f *Finder) String() string {
	text := "the " + adjective(f.Focused, "focused") + adjective(f.Checked, "checked") + f.Role
	if f.Label != nil {
		text += " " + f.Label.String()
	}
	return text
}

func adjective(wanted *bool, word string) string {
	switch {
	case wanted == nil:
		return ""
	case *wanted:
		return word + " "
	default:
		return "un" + word + " "
	}
}

// Find implements screen.Finder.
func (f *Finder) Find(frame *screen.Frame) ([]screen.Match, error) {
	var matches []screen.Match
	for _, candidate := range Detect(frame) {
		accepted, err := f.accepts(candidate)
		if err != nil {
			return nil, err
		}
		if !accepted {
			continue
		}
		bounds := candidate.Bounds
		matches = append(matches, screen.Match{
			Text:     candidate.Label,
			Position: screen.Position{Row: bounds.Row, Col: bounds.Col},
			End:      screen.Position{Row: bounds.Row + bounds.Height - 1, Col: bounds.Col + bounds.Width},
			Groups:   []*string{},
		})
	}
	return matches, nil
}

func (f *Finder) accepts(candidate Element) (bool, error) {
	switch {
	case candidate.Role != f.Role:
		return false, nil
	case f.Focused != nil && *f.Focused != candidate.Focused:
		return false, nil
	case f.Checked != nil && *f.Checked != candidate.Checked:
		return false, nil
	case f.Label == nil:
		return true, nil
	default:
		return f.Label.Matches(candidate.Label)
	}
}
