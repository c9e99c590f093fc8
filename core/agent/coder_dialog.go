package agent

import (
	"time"

	"github.com/tuiharness/tuiharness/core/thread"
)

// awaitAnswer offers the dialog to the callers, and returns when it has been answered, here or at the keyboard.
func (c *coder) awaitAnswer(t *turn, kind string) error {
	starts := c.readings["status"].starts
	over := func() bool {
		return c.now().activity != blocked || c.readings["status"].starts != starts || t.cancelled
	}
	limit := reactionLimit
	if c.source == "screen" {
		limit = 0
	}
	if !c.until(func() bool { return c.dialog() != nil || over() }, limit) {
		return c.unexpectedDialog()
	}
	takesKeysAt := time.Now().Add(duration(c.profile.DialogDelayMs, 0))
	if kind != Startup {
		// Until the transcript has the latest call, an earlier one may seem to be pending.
		recorded := func() bool { return c.hooks.lastCall == "" || c.main.has(c.hooks.lastCall) }
		c.until(func() bool { return recorded() && c.pendingCall() != nil || over() }, transcriptLag)
	}
	dialog, requests := c.dialog(), c.hooks.requests
	if dialog == nil || over() {
		return nil
	}
	dialog.Kind, dialog.Tool = kind, c.pendingCall()
	// The next dialog may look the same, so anything that shows this one to be past counts.
	gone := func() bool {
		return over() || !dialog.sameAs(c.dialog()) || c.source != "status" && (c.hooks.requests > requests || c.hasResult(dialog.Tool))
	}
	c.offer(dialog)
	defer c.withdraw()
	c.until(func() bool { return c.answer != nil || gone() }, forever)
	if c.answer == nil || c.until(gone, time.Until(takesKeysAt)) || c.gone() {
		return nil
	}
	return c.choose(t, c.answer.option, gone)
}

// choose moves the mark to an option, sees that it is there, and confirms it.
func (c *coder) choose(t *turn, option int, gone func() bool) error {
	if t.denied = option == denial || c.profile.Deny.in(c.dialog().Options[option]); option == denial {
		return c.pressUntil(c.profile.DenyKey, gone, "the key that denies")
	}
	for moves := 0; !gone() && c.dialog().selected != option; moves++ {
		shown := c.dialog()
		from, key := shown.selected, shown.keyToward(option)
		if moves == maxDialogRows {
			return c.unexpectedDialog()
		}
		if err := c.pressUntil(namedKey(key), func() bool { return gone() || c.dialog().selected != from }, "the arrow keys"); err != nil {
			return err
		}
	}
	if gone() {
		return nil
	}
	return c.pressUntil(namedKey("Enter"), gone, "the answer to its dialog")
}

// pendingCall returns the oldest call without a result, a subagent's before the call that waits for it.
func (c *coder) pendingCall() *thread.Part {
	for _, message := range c.main.messages[c.main.reply:] {
		for _, part := range message.Parts {
			if part.State == thread.Running && !c.transcripts.format.awaitsSubagent(part) {
				return &part
			}
		}
	}
	return nil
}

func (c *coder) hasResult(call *thread.Part) bool {
	pending := c.pendingCall()
	return call != nil && (pending == nil || pending.ToolCallID != call.ToolCallID)
}
