package adapter

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/turn"
)

const (
	// requestLag is how long a dialog waits for the record of its request, before it is judged by its options.
	requestLag = 3 * time.Second
	// replyLag is how long a screen at rest is searched for the end of a reply, which it may show in another form.
	replyLag = 2 * time.Second
)

// Requester is the Format of an agent that sends no OSC 7501 reports. Its status is inferred from its hooks and
// records, so the format also has to know what the agent asks of the user.
type Requester interface {
	// Requests returns those that have no answer yet, oldest first.
	Requests() Requests
}

// Request is a permission or a question that an agent has recorded.
type Request struct {
	ID   string
	Kind event.DialogKind
	// CallID is "" if the request names no tool call.
	CallID string
}

// Requests are those of one agent that have no answer yet.
type Requests []Request

// Open adds a request.
func (r *Requests) Open(request Request) { *r = append(*r, request) }

// Close removes the request that has an id.
func (r *Requests) Close(id string) {
	*r = slices.DeleteFunc(*r, func(request Request) bool { return request.ID == id })
}

// inference makes the status reports that an agent does not send. The hooks and records say when work begins and
// ends. The screen has to agree with the end, since it lags behind them and a hook can send the agent back to work.
type inference struct {
	requester Requester
	debounce  time.Duration

	screen event.ScreenChanged
	paint  Paint
	// screenStateAt is when the screen last went from one state to another: busy, at the prompt or at a dialog.
	screenStateAt time.Time

	hasStarted bool
	working    bool
	starts     int
	// end is the record that is held back until the screen agrees, or nil.
	end *event.TurnEnded
	// prompt and reply are the turn's latest, as they were recorded.
	prompt string
	reply  string
	// request is the one that was last announced.
	request Request
}

// follow passes one observation's events on, and adds a status.
func (i *inference) follow(events []event.Event, lines []string, phase turn.Phase, now time.Time) []event.Event {
	var passed []event.Event
	for _, each := range events {
		if end, isEnd := each.(event.TurnEnded); isEnd && i.working {
			i.hold(end)
			continue
		}
		i.note(each, phase, now)
		passed = append(passed, each)
	}
	passed = append(passed, i.announceRequest()...)

	if i.end != nil && i.paint.ShowsEnd(now, i.debounce) && !i.replyMayLag(lines, now) {
		passed = append(passed, *i.end)
		i.end = nil
		i.working = false
	}
	return append(passed, i.status(now))
}

func (i *inference) note(each event.Event, phase turn.Phase, now time.Time) {
	i.noteText(each)
	switch each := each.(type) {
	case event.ScreenChanged:
		looksSame := each.Busy == i.screen.Busy && each.AtPrompt == i.screen.AtPrompt &&
			each.DialogShown == i.screen.DialogShown
		if !looksSame {
			i.screenStateAt = now
		}
		i.screen = each
		i.paint.Note(each, now)
	case event.PromptSubmitted:
		i.begin(now)
	case event.PromptRecorded, event.WorkBegan:
		// Outside a turn, these are the past of a session that is being resumed.
		if phase == turn.InTurn {
			i.begin(now)
		}
	}
}

func (i *inference) noteText(each event.Event) {
	switch each := each.(type) {
	case event.PromptRecorded:
		i.prompt = each.Text
		i.reply = ""
	case event.Said:
		i.reply = each.Text
	}
}

// replyMayLag reports whether the end of a whole reply is still missing below its prompt. Copilot draws a reply letter
// by letter, and goes on with that after its spinner has gone.
func (i *inference) replyMayLag(lines []string, now time.Time) bool {
	if i.end.Aborted || i.end.Failure != "" || now.Sub(i.screenStateAt) >= replyLag {
		return false
	}
	shown := wording(strings.Join(lines, ""))
	promptAt := max(0, strings.LastIndex(shown, endOf(i.prompt)))
	return !strings.Contains(shown[promptAt:], endOf(i.reply))
}

func (i *inference) begin(now time.Time) {
	if !i.working {
		i.starts++
		i.paint.Begin(now)
	}
	i.hasStarted = true
	i.working = true
	i.end = nil
}

// hold keeps the failure or the abort, where an agent records both that and a plain end.
func (i *inference) hold(end event.TurnEnded) {
	if i.end == nil || end.Failure != "" || end.Aborted {
		i.end = &end
	}
}

// announceRequest counts each change of the oldest request as a start, which tells two equal dialogs apart.
func (i *inference) announceRequest() []event.Event {
	var oldest Request
	if open := i.requester.Requests(); len(open) > 0 && i.working {
		oldest = open[0]
	}
	if oldest == i.request {
		return nil
	}
	i.request = oldest
	i.starts++
	if oldest.ID == "" {
		return nil
	}
	return []event.Event{event.ToolStarting{CallID: oldest.CallID}, event.PermissionRequested{Kind: oldest.Kind}}
}

func (i *inference) status(now time.Time) event.StatusReported {
	screenStateAge := now.Sub(i.screenStateAt)
	if i.screen.LooksReady() && screenStateAge >= i.debounce {
		i.hasStarted = true
	}

	status := event.StatusReported{Activity: event.Working, Starts: i.starts, Stopping: i.end != nil}
	switch {
	case i.hasStarted && !i.working:
		status.Activity = event.Idle
	case !i.screen.DialogShown:
		// The agent is starting or at work.
	case i.request.ID != "" || !i.hasStarted || screenStateAge >= requestLag:
		status.Activity = event.Blocked
		status.Kind = cmp.Or(i.request.Kind, kindByOptions(i.screen.Dialog))
	}
	return status
}

func kindByOptions(dialog *event.Dialog) event.DialogKind {
	switch {
	case dialog == nil:
		return ""
	case dialog.Approval() >= 0:
		return event.Permission
	default:
		return event.Question
	}
}
