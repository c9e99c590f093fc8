package agent

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Events returns the payloads of the hook events with a name, or of all, once there are at least count.
func (a *Agent) Events(ctx context.Context, name string, count int, timeout time.Duration) ([]json.RawMessage, error) {
	if recorded := a.profile.AllHookEvents(); name != "" && !slices.Contains(recorded, name) {
		unknown := fault.Unknown(fault.Validation, "hook event", name, recorded)
		const advice = "%s To record another event, list it in the profile's hook_events."
		return nil, unknown.Suggest(advice, unknown.Suggestion)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	deadline := time.Now().Add(timeout)
	for {
		// A hook may run while the screen stays as it is, when the goroutine does not read the log.
		a.hooks.Read()
		found := a.hookEvents(name)
		switch {
		case len(found) >= count:
			return found, nil
		case a.over:
			return nil, copyOf(a.failure)
		case ctx.Err() != nil:
			return nil, fault.New(fault.Cancelled, "cancelled while waiting for a hook event")
		case time.Now().After(deadline):
			const message = "timed out after %d ms with %d of %d %s events"
			kind := strings.TrimSpace(name + " hook")
			return nil, a.view.Failure(fault.Timeout, message, timeout.Milliseconds(), len(found), count, kind)
		}
		a.unlocked(func() { time.Sleep(shortestPoll) })
	}
}

// hookEvents leaves the profile's extra events out of a list of all, which they would swamp.
func (a *Agent) hookEvents(name string) []json.RawMessage {
	found := a.hooks.Named(name)
	if name != "" {
		return found
	}
	return slices.DeleteFunc(found, func(payload json.RawMessage) bool {
		kind := gjson.GetBytes(payload, "hook_event_name").Str
		return slices.Contains(a.profile.ExtraHookEvents, kind) && !slices.Contains(a.profile.HookEvents, kind)
	})
}
