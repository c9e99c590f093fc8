package action

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tuiharness/tuiharness/core/codegen/recording"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
)

// doubleClick is the longest time from one press to the next within a double click.
const doubleClick = 400 * time.Millisecond

func (g *grouper) groupMouse() {
	mouse := g.peek(0).Mouse
	release := g.peek(1).Mouse
	switch {
	case mouse.Action == "wheel":
		notches := g.ahead(func(e recording.Event) bool {
			return e.Mouse != nil && e.Mouse.Direction == mouse.Direction
		})
		scroll := script.Scroll{Row: *mouse.Row, Col: *mouse.Col, Direction: mouse.Direction, Count: len(notches)}
		g.take(len(notches), plain(Movement, scroll))
	case mouse.Action == "up":
		g.take(1, Action{Kind: Command}) // Its press came before the program asked for the mouse.
	case release != nil && release.Action == "up" && cellOf(g.peek(1)) != cellOf(g.peek(0)):
		drag := script.Drag{Row: *mouse.Row, Col: *mouse.Col, ToRow: *release.Row, ToCol: *release.Col}
		g.take(2, plain(Command, drag))
	default:
		g.groupClick()
	}
}

func cellOf(event recording.Event) screen.Position {
	return screen.Position{Row: *event.Mouse.Row, Col: *event.Mouse.Col}
}

func (g *grouper) groupClick() {
	first := g.peek(0)
	at := cellOf(first)
	click := script.Click{Row: at.Row, Col: at.Col, Button: first.Mouse.Button, Modifiers: first.Mouse.Modifiers}
	events := g.ahead(func(e recording.Event) bool {
		if e.Mouse == nil || cellOf(e) != at {
			return false
		}
		isRepeat := e.Mouse.Button == click.Button && e.At-first.At <= doubleClick
		return e.Mouse.Action == "up" || isRepeat
	})
	for _, event := range events {
		if event.Mouse.Action == "down" {
			click.Count++
		}
	}
	action := plain(Command, click)
	click.On = locatorAt(g.before(), at)
	if click.On != nil {
		action.Better = []script.Step{click}
		action.IsSure = click.On.Nth == nil && !strings.ContainsFunc(click.On.Text, unicode.IsDigit)
		action.Text = click.On.Text
	}
	g.take(len(events), action)
}

var (
	clickableRoles = []string{"button", "checkbox", "radio", "option", "tab", "textbox"}
	// wordRun matches words with single spaces between them.
	wordRun = regexp.MustCompile(`[\pL\pN][\pL\pN_.'/-]*(?: [\pL\pN][\pL\pN_.'/-]*)*`)
)

// longestLabel keeps a locator short enough for one line of a test.
const longestLabel = 36

// locatorAt returns the simplest locator for what is at a cell, or nil if nothing there has a name.
func locatorAt(frame *screen.Frame, at screen.Position) *script.Locator {
	names := namesAt(frame, at)
	for _, name := range names {
		for _, exact := range []bool{false, true} {
			name.Exact = exact
			index, count := indexAt(frame, name, at)
			if index == 0 && count == 1 {
				return &name
			}
		}
	}
	for _, name := range names {
		index, _ := indexAt(frame, name, at)
		if index >= 0 {
			name.Nth = &index
			return &name
		}
	}
	return nil
}

// namesAt returns the locators that may match at a cell, the best first.
func namesAt(frame *screen.Frame, at screen.Position) []script.Locator {
	var names []script.Locator
	for _, found := range element.Detect(frame) {
		if slices.Contains(clickableRoles, found.Role) && screen.Region(found.Bounds).Contains(at) {
			names = append(names, script.Locator{Role: found.Role, Text: found.Label})
		}
	}
	if at.Row < len(frame.Rows) {
		for _, text := range wordRun.FindAllString(frame.Rows[at.Row].Text(), -1) {
			names = append(names, script.Locator{Text: text})
		}
	}
	return slices.DeleteFunc(names, func(name script.Locator) bool { return len(name.Text) > longestLabel })
}

// indexAt returns which of a locator's matches covers a cell, or -1, and how many there are.
func indexAt(frame *screen.Frame, name script.Locator, at screen.Position) (index, count int) {
	locator, err := Resolve(name)
	if err != nil {
		return -1, 0
	}
	matches, _ := locator.Find(frame) // A literal text cannot fail.
	return slices.IndexFunc(matches, func(match locate.Match) bool { return match.Covers(at) }), len(matches)
}

// Resolve returns the locator that a test makes of a script's.
func Resolve(name script.Locator) (locate.Locator, error) {
	if name.Text == "" {
		return locate.Locator{Element: &locate.ElementFilter{Role: name.Role}, Nth: name.Nth}, nil
	}
	text, err := screen.Literal(name.Text)
	if name.Role == "" {
		return locate.Locator{Pattern: text, Exact: name.Exact, Nth: name.Nth}, err
	}
	filter := &locate.ElementFilter{Role: name.Role, Label: text, Exact: name.Exact}
	return locate.Locator{Element: filter, Nth: name.Nth}, err
}
