package agent

import (
	"encoding/json"
	"slices"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Saved is what is kept of an agent for a later process. The daemon stores it as JSON, so only ever add to it.
type Saved struct {
	// Profile is the profile's name.
	Profile string       `json:"profile"`
	State   thread.State `json:"state"`
	// Resumption is nil if the agent cannot be resumed.
	Resumption *Resumption `json:"resumption,omitzero"`
}

// Save returns the conversation without the secrets, and how to resume it without the environment.
func (a *Agent) Save(secrets []string) Saved {
	a.mu.Lock()
	defer a.mu.Unlock()
	state := a.threadState().State
	state.Extras = nil
	state.Interrupt = nil
	state.Title = screen.Redact(state.Title, secrets)
	if a.current != nil {
		state.Status.Phase = thread.Running // This includes a turn that waits at a dialog.
	}
	for index := range state.Messages {
		hideSecrets(state.Messages[index].Parts, secrets)
	}
	for index := range state.Queue {
		hideSecrets(state.Queue[index].Parts, secrets)
	}
	saved := Saved{Profile: a.profile.Name, State: state}
	if resumption := a.resumption(); resumption != nil {
		saved.Resumption = resumption.withoutEnvironment()
	}
	return saved
}

func hideSecrets(parts []thread.Part, secrets []string) {
	for index := range parts {
		part := &parts[index]
		if part.Text != nil {
			part.Text = new(screen.Redact(*part.Text, secrets))
		}
		if output, ok := part.Output.(string); ok {
			part.Output = screen.Redact(output, secrets)
		}
		if len(secrets) == 0 {
			continue
		}
		var input any
		if err := json.Unmarshal(part.Input, &input); err == nil {
			part.Input, _ = json.Marshal(withoutSecrets(input, secrets)) // It has just been decoded.
		}
	}
}

func withoutSecrets(value any, secrets []string) any {
	switch value := value.(type) {
	case string:
		return screen.Redact(value, secrets)
	case []any:
		for index, item := range value {
			value[index] = withoutSecrets(item, secrets)
		}
	case map[string]any:
		for key, member := range value {
			value[key] = withoutSecrets(member, secrets)
		}
	}
	return value
}

// Restore returns an agent of an earlier process. Its program has gone, but its conversation can be read.
func Restore(saved Saved) *Agent {
	var place workspace.Place
	if saved.Resumption != nil {
		place = saved.Resumption.Place
	}
	a := newAgentWithoutProgram(workspace.At(place), conversation.Restore(saved.State))
	a.profile = &profile.Profile{Name: saved.Profile}
	a.hooks = adapter.NewHookLog("")
	a.earlier = saved.Resumption
	a.over = true
	close(a.stopped)
	a.failure = a.adviseResuming(fault.New(fault.SessionExited, "%s has ended, and so has its daemon", saved.Profile))
	for _, queued := range saved.State.Queue {
		a.queue = append(a.queue, &turnRecord{id: queued.ID, prompt: thread.TextOf(queued.Parts), ended: true})
	}
	messages := a.conversation.Messages
	promptID := messages.LatestPrompt()
	prompt := slices.IndexFunc(messages, func(message thread.Message) bool { return message.ID == promptID })
	if saved.State.Status.Phase == thread.Running && prompt >= 0 {
		messages[prompt].Error = threadError(a.failure)
	}
	return a
}
