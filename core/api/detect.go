package api

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// DetectResult is the result of detect: the same elements as a list and as a tree.
type DetectResult struct {
	Elements []element.Element `json:"elements"`
	Tree     []*Node           `json:"tree"`
}

// Node is an element with those inside it.
type Node struct {
	element.Element
	Children []*Node `json:"children,omitempty"`
}

func detect(c *call, _ *Target) (*DetectResult, error) {
	view, err := c.session.View(0)
	if err != nil {
		return nil, err
	}
	elements, root := element.Detect(view.Frame), &Node{Children: []*Node{}}
	nodes := map[string]*Node{"": root}
	for _, each := range elements {
		nodes[each.Ref] = &Node{Element: each}
		nodes[each.Parent].Children = append(nodes[each.Parent].Children, nodes[each.Ref])
	}
	return &DetectResult{elements, root.Children}, nil
}

// ElementFilter picks detected elements. The label must contain the text or pattern.
type ElementFilter struct {
	Role       string  `json:"role"`
	Label      *string `json:"label"`
	LabelRegex *string `json:"label_regex"`
	Focused    *bool   `json:"focused"`
	Checked    *bool   `json:"checked"`
}

type elementFinder struct {
	ElementFilter
	label *screen.Pattern
}

func (f ElementFilter) finder() (screen.Finder, error) {
	if !slices.Contains(element.Roles, f.Role) {
		return nil, fault.Unknown(fault.Validation, "role", f.Role, element.Roles)
	}
	label, err := patternOf(f.Label, f.LabelRegex)
	return &elementFinder{f, label}, err
}

func (f *elementFinder) String() string {
	state := func(wanted *bool, word string) string {
		switch {
		case wanted == nil:
			return ""
		case *wanted:
			return word + " "
		}
		return "un" + word + " "
	}
	text := "the " + state(f.Focused, "focused") + state(f.Checked, "checked") + f.Role
	if f.label != nil {
		text += " " + f.label.String()
	}
	return text
}

func (f *elementFinder) Find(frame *screen.Frame) (matches []screen.Match, err error) {
	for _, each := range element.Detect(frame) {
		wanted := each.Role == f.Role && each.Focused == valueOr(f.Focused, each.Focused) && each.Checked == valueOr(f.Checked, each.Checked)
		if wanted && f.label != nil {
			if wanted, err = f.label.Matches(each.Label); err != nil {
				return nil, err
			}
		}
		if box := each.Bounds; wanted {
			matches = append(matches, screen.Match{
				Text: each.Label, Position: screen.Position{Row: box.Row, Col: box.Col},
				End: screen.Position{Row: box.Row + box.Height - 1, Col: box.Col + box.Width}, Groups: []*string{},
			})
		}
	}
	return matches, nil
}

// ChooseParams are the parameters of choose.
type ChooseParams struct {
	Target
	Label string `json:"label"`
	// Key confirms the item. It is Enter by default; a check box wants Space.
	Key       *string `json:"key"`
	TimeoutMs *Millis `json:"timeout_ms"`
	SettleParams
}

func choose(c *call, p *ChooseParams) (session.Settled, error) {
	confirm, err := input.ParseKey(valueOr(p.Key, "Enter"))
	if err != nil {
		return session.Settled{}, err
	}
	if p.Label == "" {
		return session.Settled{}, fault.New(fault.Validation, `choose needs the field "label"`)
	}
	c.label = "choose " + fault.Quote(p.Label)
	return c.session.Choose(c.ctx, p.Label, confirm, session.Delivery{Timeout: c.timeout(p.TimeoutMs), Settle: p.options()})
}
