package api

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() {
	register("send", "Send one input and wait until the program has reacted.", send, ordered)
}

// SendParams are the parameters of send. It takes exactly one of the first seven.
type SendParams struct {
	Target
	// Text is typed exactly as it is.
	Text *string `json:"text"`
	// Keys are pressed one after the other, and have names such as "Enter", "Ctrl+C" or "q".
	Keys []string `json:"keys"`
	// Paste is a text to paste, in brackets if the program has asked for them.
	Paste *string `json:"paste"`
	// Submit is a text to enter with Enter, in the way that the program takes as one finished command or prompt.
	Submit *string `json:"submit"`
	// Base64 has raw bytes to send.
	Base64 *string `json:"base64"`
	// Mouse is an action of the mouse.
	Mouse *input.Mouse `json:"mouse"`
	// Focus tells the program that its window has gained or lost the focus.
	Focus *bool `json:"focus"`
	// Locator stands in for the mouse's row and col. The call waits for its only match.
	Locator *param.Locator `json:"locator"`
	// Secret keeps the text out of traces, recordings, snapshots and errors.
	Secret bool `json:"secret"`
	// DelayMs is the pause between two keys of a typed text. A key is a character as a reader sees it, or an escape
	// sequence.
	DelayMs *Millis `json:"delay_ms" otherwise:"none, so that the text goes in one piece"`
	// PauseMs is the pause before Enter, where a submitted text needs one.
	PauseMs *Millis `json:"pause_ms" otherwise:"150 milliseconds"`
	// TimeoutMs is how long the program may take to read the input.
	TimeoutMs *Millis `json:"timeout_ms" otherwise:"the session's"`
	SettleParams

	// isSent says that tryNow has sent the input, so that only settling is left.
	isSent bool
}

func send(c *call, p *SendParams) (session.Settled, error) {
	if p.isSent {
		return c.Session.AwaitReaction(c.ctx, p.options())
	}
	kind, err := p.kind()
	if err != nil {
		return session.Settled{}, err
	}
	c.label = p.describe(kind)
	if err := p.checkOptions(); err != nil {
		return session.Settled{}, err
	}
	if p.Secret {
		typed := c.conceal(*p.anyText())
		defer typed()
	}
	if p.Locator != nil {
		if err := p.aimMouse(c); err != nil {
			return session.Settled{}, err
		}
	}
	if p.Mouse != nil {
		c.Keyboard.ModifyMouse(p.Mouse)
	}
	delivery := c.delivery(p.TimeoutMs, p.SettleParams)
	switch {
	case p.typesSlowly():
		typing := session.Typing{Text: *p.Text, Delay: p.DelayMs.Or(0), Secret: p.Secret}
		return c.Session.Type(c.ctx, typing, delivery)
	case p.Submit != nil:
		return c.Session.SubmitAny(c.ctx, *p.Submit, p.PauseMs.Or(session.DefaultSubmitPause), delivery)
	case p.Keys != nil:
		keys, err := param.KeyNames(p.Keys).Parse()
		if err != nil {
			return session.Settled{}, err
		}
		return c.Session.Press(c.ctx, c.Keyboard.Modify(keys), delivery)
	default:
		return c.Session.Send(c.ctx, p.encode, delivery)
	}
}

// kind returns the name of the field that has the input.
func (p *SendParams) kind() (string, error) {
	return decode.ExactlyOne("send",
		decode.Given("text", p.Text != nil),
		decode.Given("keys", p.Keys != nil),
		decode.Given("paste", p.Paste != nil),
		decode.Given("submit", p.Submit != nil),
		decode.Given("base64", p.Base64 != nil),
		decode.Given("mouse", p.Mouse != nil),
		decode.Given("focus", p.Focus != nil),
	)
}

// anyText returns the text to type, paste or submit, or nil for another kind of input.
func (p *SendParams) anyText() *string { return cmp.Or(p.Text, p.Paste, p.Submit) }

func (p *SendParams) typesSlowly() bool { return p.Text != nil && *p.Text != "" && p.DelayMs.Or(0) > 0 }

// checkOptions refuses an option that does not go with the input.
func (p *SendParams) checkOptions() error {
	mouseLacksCell := p.Mouse != nil && p.Mouse.Row == nil && p.Mouse.Col == nil
	switch {
	case p.Secret && p.anyText() == nil:
		return fault.New(fault.Validation, "secret goes only with text, paste or submit").Naming("secret")
	case p.Locator != nil && !mouseLacksCell:
		return fault.New(fault.Validation, "locator goes only with a mouse action that has no row and col")
	case p.DelayMs != nil && p.Text == nil:
		return fault.New(fault.Validation, "delay_ms goes only with text").Naming("delay_ms")
	case p.PauseMs != nil && p.Submit == nil:
		return fault.New(fault.Validation, "pause_ms goes only with submit").Naming("pause_ms")
	default:
		return nil
	}
}

// verbs has the word for a kind of input in a label, where that is not the name of its field.
var verbs = map[string]string{"text": "type", "keys": "press", "base64": "send bytes"}

// describe returns the call's label.
func (p *SendParams) describe(kind string) string {
	verb := cmp.Or(verbs[kind], kind)
	switch {
	case p.Secret:
		return verb + " a secret"
	case p.anyText() != nil:
		return verb + " " + fault.Quote(*p.anyText())
	case p.Keys != nil:
		return verb + " " + fault.Quote(strings.Join(p.Keys, " "))
	case p.Mouse != nil:
		return p.describeMouse()
	default:
		return verb
	}
}

func (p *SendParams) describeMouse() string {
	action := cmp.Or(p.Mouse.Action, "click")
	if p.Locator != nil {
		return action + " " + p.Locator.String()
	}
	return fmt.Sprintf("%s at row %d, col %d", action, param.Or(p.Mouse.Row, 0), param.Or(p.Mouse.Col, 0))
}

// aimMouse points the mouse at the locator's only match.
func (p *SendParams) aimMouse(c *call) error {
	match, view, err := locate.Only(c.ctx, c.Session, p.Locator.Locator, c.timeout(p.TimeoutMs))
	c.evidence = testrun.Evidence{Frame: view.Frame, Locator: p.Locator.Resolve(), Aimed: err == nil}
	if err != nil {
		return err
	}
	centre := match.Centre()
	p.Mouse.Row = &centre.Row
	p.Mouse.Col = &centre.Col
	return nil
}

// encode returns the bytes of an input that is written in one piece.
func (p *SendParams) encode(frame *screen.Frame, modes screen.Modes) (string, error) {
	switch {
	case p.Text != nil:
		return *p.Text, nil
	case p.Paste != nil:
		return input.Paste(*p.Paste, modes), nil
	case p.Mouse != nil:
		return p.Mouse.Encode(modes, frame.Cols, len(frame.Rows))
	case p.Focus != nil:
		return input.Focus(*p.Focus, modes)
	}
	data, err := base64.StdEncoding.DecodeString(*p.Base64)
	if err != nil {
		return "", fault.New(fault.Validation, "base64 is malformed: %v", err)
	}
	return string(data), nil
}
