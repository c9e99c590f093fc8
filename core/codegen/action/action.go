// Package action groups the events of a recording into what the person meant by them: a text, a choice from a menu, a
// command or a click. It does no I/O.
package action

import (
	"fmt"
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/codegen/recording"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Kind says what an action is for, which decides what is worth asserting after it.
type Kind int

// The kinds of action.
const (
	// Start is the program's start, which has no steps.
	Start Kind = iota
	// Command makes something happen.
	Command
	// Typing enters text without confirming it.
	Typing
	// Movement moves a cursor or a selection.
	Movement
	// Snapshot asks for a snapshot, and has no steps.
	Snapshot
)

// Action is a few events that belong together.
type Action struct {
	Kind Kind
	// Plain has the steps that send exactly the recorded input.
	Plain []script.Step
	// Better has steps that each may stand for all of Plain and read better, the best first.
	Better []script.Step
	// IsSure says that the screen has left no doubt about the first of Better, so that it needs no replay.
	IsSure bool
	// Text is what was typed or chosen, unless that was hidden.
	Text string
	// Secret is the variable that stands for a hidden text. StaysHidden says that the screen after the action has that
	// text nowhere, not even by chance as a part of another.
	Secret      string
	StaysHidden bool
	// IsBeforeEnter says that the next action is the Enter that confirms a secret.
	IsBeforeEnter bool
	// Caveat tells the test's reader what the steps depend on, or is "".
	Caveat string
	// Typed is the screen between a text and its Enter, or nil.
	Typed *screen.Frame
	// After is the screen when the next action began, and Took is how long the program wrote after the last event.
	After *screen.Frame
	Took  time.Duration
}

// Secret is a hidden input, with the environment variable that stands for it.
type Secret struct{ Variable, Value string }

// Group returns the actions of a recording, of which the first is the start. Their screens do not show the secrets.
func Group(r *recording.Recording) ([]Action, []Secret) {
	g := &grouper{events: r.Events}
	g.take(1, Action{Kind: Start})
	for g.next < len(g.events) {
		g.groupNext()
	}
	g.hideSecrets()
	return g.actions, g.secrets
}

// grouper works through the events from first to last.
type grouper struct {
	events []recording.Event
	// next is the index of the first event that belongs to no action yet.
	next    int
	actions []Action
	secrets []Secret
}

// take makes an action of the next count events.
func (g *grouper) take(count int, action Action) {
	g.next += count
	last := g.events[g.next-1]
	action.After = last.After
	action.Took = last.Took
	g.actions = append(g.actions, action)
}

// before returns the screen before the next event.
func (g *grouper) before() *screen.Frame { return g.events[g.next-1].After }

// ahead returns the next events, for as long as they fit.
func (g *grouper) ahead(fits func(recording.Event) bool) []recording.Event {
	rest := g.events[g.next:]
	end := slices.IndexFunc(rest, func(event recording.Event) bool { return !fits(event) })
	if end < 0 {
		return rest
	}
	return rest[:end]
}

// peek returns the event that is offset places after the next one, or the zero event.
func (g *grouper) peek(offset int) recording.Event {
	if g.next+offset >= len(g.events) {
		return recording.Event{}
	}
	return g.events[g.next+offset]
}

func (g *grouper) groupNext() {
	event := g.peek(0)
	switch {
	case event.Snapshot:
		g.take(1, Action{Kind: Snapshot})
	case event.Resize != nil:
		// Dragging a window's corner passes through many sizes.
		resizes := g.ahead(func(e recording.Event) bool { return e.Resize != nil })
		size := resizes[len(resizes)-1].Resize
		g.take(len(resizes), plain(Command, script.Resize{Cols: size.Cols, Rows: size.Rows}))
	case event.Mouse != nil:
		g.groupMouse()
	case event.Unknown != "":
		g.take(1, plain(Command, script.Bytes{Data: []byte(event.Unknown)}))
	case erases(event):
		g.groupErasing()
	case event.Key != "":
		g.groupKeys()
	default:
		g.groupText()
	}
}

func plain(kind Kind, steps ...script.Step) Action { return Action{Kind: kind, Plain: steps} }

func press(keys ...string) script.Press { return script.Press{Keys: keys} }

// uniqueName returns the name itself if it is free, and otherwise numbers it.
func uniqueName(name string, isTaken func(string) bool) string {
	unique := name
	for number := 2; isTaken(unique); number++ {
		unique = fmt.Sprintf("%s_%d", name, number)
	}
	return unique
}
