package adapter

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	// screenPoll is how often the screen is read while an input's effect is awaited.
	screenPoll = 10 * time.Millisecond
	// echoLag is how long a pasted prompt is looked for, before any change of the screen counts as its echo.
	echoLag = 3 * time.Second
)

// Format is one coding agent's way of writing hooks and transcripts. It is all that a new agent of this kind
// needs besides its profile. A format skips whatever it does not know.
type Format interface {
	// ReadHook translates a hook's payload.
	ReadHook(payload gjson.Result) Hook
	// ReadRecord translates a line of a transcript, whether the main agent's or a subagent's.
	ReadRecord(line gjson.Result) []event.Record
	// SubagentTranscript returns the path of the transcript of a call's subagent, or "" if there is none yet.
	SubagentTranscript(call SubagentCall) string
}

// codingAgent is the adapter of a full-screen program with an input box, hooks and transcripts in JSON Lines.
type codingAgent struct {
	profile     *profile.Profile
	format      Format
	terminal    Terminal
	transcripts *transcripts
	hooks       *HookLog
	// hooksRead counts the payloads that have been translated.
	hooksRead int
	// inference is nil for an agent that reports its own status.
	inference *inference
	questions questions
	// shown is all that the latest report of the screen was made from.
	shown string
}

// NewCodingAgent returns the adapter of a coding agent that has a format.
func NewCodingAgent(setup Setup, format Format) Adapter {
	c := &codingAgent{
		profile:     setup.Profile,
		format:      format,
		transcripts: newTranscripts(setup, format),
		hooks:       setup.Hooks,
		questions:   questions{},
	}
	if requester, ok := format.(Requester); ok {
		c.inference = &inference{requester: requester, debounce: setup.Profile.Debounce()}
	}
	return c
}

func (c *codingAgent) Settings() turn.Settings {
	settings := turn.Settings{
		Name:               c.profile.Name,
		Debounce:           c.profile.Debounce(),
		DialogDelay:        c.profile.DialogDelay(),
		MayStartWithPrompt: mayEndInPrompt(c.profile.Args),
		MayLoseEnter:       c.profile.SubmitPause() > 0,
		CountsRequests:     c.inference != nil,
		CanClearInput:      len(c.profile.ClearKey) > 0,
	}
	for _, name := range c.profile.Sources {
		settings.Sources = append(settings.Sources, turn.Source(name))
	}
	return settings
}

// mayEndInPrompt reports whether the last argument is neither a flag nor a flag's value. After a flag, only
// several words that are not JSON may be a prompt.
func mayEndInPrompt(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	followsFlag := len(args) > 1 && isFlag(args[len(args)-2])
	switch {
	case isFlag(last):
		return false
	case followsFlag:
		return strings.Contains(last, " ") && !json.Valid([]byte(last))
	default:
		return true
	}
}

func isFlag(arg string) bool { return strings.HasPrefix(arg, "-") && arg != "--" }

func (c *codingAgent) Attach(terminal Terminal) { c.terminal = terminal }

// Free is always true, because a coding agent queues a prompt that comes in mid-turn.
func (c *codingAgent) Free() bool { return true }

func (c *codingAgent) Observe(view session.View, phase turn.Phase) []event.Event {
	written := c.readFiles(phase)
	c.questions.follow(written)
	events := append(c.readView(view), written...)
	if c.inference != nil {
		return c.inference.follow(events, view.Lines(), phase, time.Now())
	}
	return append(events, readStatus(c.terminal.Details().Status))
}

// readFiles returns what is new in the hooks' log and in the transcripts.
func (c *codingAgent) readFiles(phase turn.Phase) []event.Event {
	var events []event.Event
	var fromHooks []event.Record
	for _, payload := range c.hooks.Payloads[c.hooksRead:] {
		hook := c.format.ReadHook(gjson.ParseBytes(payload))
		c.transcripts.name(hook.Transcript)
		if hook.Signal != nil {
			events = append(events, hook.Signal)
		}
		fromHooks = append(fromHooks, hook.Records...)
	}
	c.hooksRead = len(c.hooks.Payloads)
	for _, record := range append(c.transcripts.read(phase), fromHooks...) {
		events = append(events, record)
	}
	return events
}

// readView returns a report of the screen, unless it would repeat the latest one.
func (c *codingAgent) readView(view session.View) []event.Event {
	lines := markedLines(c.profile, view.Frame)
	titleIsBusy := c.profile.BusyTitle.Matches(view.Title)
	shown := fmt.Sprint(titleIsBusy, len(c.questions), strings.Join(lines, "\n"))
	if shown == c.shown {
		return nil
	}
	c.shown = shown
	found := readScreen(c.dialogReader(view), lines)
	found.Busy = found.Busy || titleIsBusy
	c.questions.complete(found.Dialog)
	return []event.Event{found}
}

func (c *codingAgent) dialogReader(view session.View) dialogReader {
	return dialogReader{profile: c.profile, cols: view.Cols, askedLabels: c.questions.labels()}
}

func (c *codingAgent) Send(ctx context.Context, input turn.Input) error {
	switch input := input.(type) {
	case turn.Submit:
		return c.submit(ctx, input.Text)
	case turn.TypeLine:
		_, err := c.terminal.Submit(ctx, input.Text, session.DefaultSubmitPause, keyDelivery)
		return err
	case turn.Fill:
		return c.fill(ctx, input)
	case turn.Press:
		return Press(ctx, c.terminal, c.profile, input.Key)
	case turn.Settle:
		// A session that has failed fails the next view too, so the error needs no handling here.
		_, _ = c.terminal.Settle(ctx, session.Settle{Limit: keySettle})
	}
	return nil
}

// needsSpace finds the end of a prompt at which Enter would add a line, or would accept a completion.
var needsSpace = regexp.MustCompile(`\\$|(^|\s)[@$:#]\S*$`)

func (c *codingAgent) submit(ctx context.Context, prompt string) error {
	if needsSpace.MatchString(prompt) {
		prompt += " "
	}
	how := session.Delivery{Timeout: c.profile.Timeout(), Settle: session.Settle{Skip: true}}
	if c.profile.SubmitPause() > 0 {
		return c.pasteThenEnter(ctx, prompt, how)
	}
	_, err := c.terminal.Submit(ctx, prompt, session.DefaultSubmitPause, how)
	return err
}

// pasteThenEnter counts the pause from when the paste is painted, because a slow program would read both at once.
func (c *codingAgent) pasteThenEnter(ctx context.Context, prompt string, how session.Delivery) error {
	before, err := c.terminal.View(0)
	if err != nil {
		return err
	}
	if _, err := c.terminal.Paste(ctx, prompt, how); err != nil {
		return err
	}
	pastedAt := time.Now()
	isPainted := func(view session.View) bool {
		mayHideIt := view.Hash() != before.Hash() && time.Since(pastedAt) >= echoLag
		return showsPaste(before, view, prompt) || mayHideIt
	}
	if err := c.await(ctx, "the prompt", isPainted); err != nil {
		return err
	}
	time.Sleep(c.profile.SubmitPause())
	return Press(ctx, c.terminal, c.profile, turn.Enter)
}

// await waits until the screen shows the effect of an input, which the error names.
func (c *codingAgent) await(ctx context.Context, inputName string, holds func(session.View) bool) error {
	deadline := time.Now().Add(turn.ReactionLimit)
	for {
		view, err := c.terminal.View(0)
		switch {
		case err != nil:
			return err
		case holds(view):
			return nil
		case view.Exit != nil || ctx.Err() != nil || time.Now().After(deadline):
			return view.Failure(fault.AgentFailed, "%s did not react to %s", c.profile.Name, inputName)
		}
		time.Sleep(screenPoll)
	}
}
