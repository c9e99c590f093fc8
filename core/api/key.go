package api

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

func init() {
	register("key_down", "Press a key and keep it down. A key that is down already repeats.", keyDown,
		ordered, boundAs("key_down"))
	register("key_up", "Release a key. Only a program that has asked for releases is told.", keyUp,
		ordered, boundAs("key_up"))
}

// KeyParams are the parameters of key_down and key_up.
type KeyParams struct {
	Target
	// Key is a name such as "Right" or "w". It may be a modifier alone, which applies to later keys and clicks.
	Key string `json:"key" required:"true"`
	Timeout
	SettleParams
}

// KeyResult is the result of key_down and key_up.
type KeyResult struct {
	// Sent is false if the program was told nothing, because it has not asked for such an event with the kitty
	// keyboard protocol.
	Sent bool `json:"sent"`
	session.Settled
}

// Summary is what a trace shows.
func (r *KeyResult) Summary() string {
	if !r.Sent {
		return "not sent"
	}
	return r.Settled.Summary()
}

func keyDown(c *call, p *KeyParams) (*KeyResult, error) {
	c.label = "key down " + fault.Quote(p.Key)
	return p.send(c, c.Keyboard.Down)
}

func keyUp(c *call, p *KeyParams) (*KeyResult, error) {
	c.label = "key up " + fault.Quote(p.Key)
	return p.send(c, c.Keyboard.Up)
}

func (p *KeyParams) send(c *call, eventOf func(name string) (input.KeyEvent, error)) (*KeyResult, error) {
	event, err := eventOf(p.Key)
	if err != nil {
		return nil, err
	}
	var data string
	encode := func(_ *screen.Frame, modes screen.Modes) (string, error) {
		data = event.Encode(modes)
		return data, nil
	}
	delivery := c.delivery(p.TimeoutMs, p.SettleParams)
	settled, err := c.Session.Send(c.ctx, encode, delivery)
	if err != nil {
		return nil, err
	}
	c.Keyboard.Apply(event)
	return &KeyResult{Sent: data != "", Settled: settled}, nil
}
