package adapter

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/session"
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
	// screenHash is that of the screen that was last reported.
	screenHash string
}

// NewCodingAgent returns the adapter of a coding agent that has a format.
func NewCodingAgent(setup Setup, format Format) Adapter {
	return &codingAgent{
		profile:     setup.Profile,
		format:      format,
		transcripts: newTranscripts(setup, format),
		hooks:       setup.Hooks,
	}
}

func (c *codingAgent) Settings() turn.Settings {
	settings := turn.Settings{
		Name:               c.profile.Name,
		Debounce:           c.profile.Debounce(),
		DialogDelay:        c.profile.DialogDelay(),
		MayStartWithPrompt: mayEndInPrompt(c.profile.Args),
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
	var events []event.Event
	if hash := view.Hash(); hash != c.screenHash {
		c.screenHash = hash
		events = append(events, readScreen(c.profile, view.Lines(), view.Cols))
	}
	for _, payload := range c.hooks.Payloads[c.hooksRead:] {
		hook := c.format.ReadHook(gjson.ParseBytes(payload))
		c.transcripts.name(hook.Transcript)
		if hook.Signal != nil {
			events = append(events, hook.Signal)
		}
	}
	c.hooksRead = len(c.hooks.Payloads)
	for _, record := range c.transcripts.read(phase) {
		events = append(events, record)
	}
	return append(events, readStatus(c.terminal.Details().Status))
}

func (c *codingAgent) Send(ctx context.Context, input turn.Input) error {
	switch input := input.(type) {
	case turn.Submit:
		return c.submit(ctx, input.Text)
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
	_, err := c.terminal.Submit(ctx, prompt, session.DefaultSubmitPause, how)
	return err
}
