package agent

import (
	"context"
	"encoding/json"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/adapter/claude"
	"github.com/tuiharness/tuiharness/core/agent/adapter/codex"
	"github.com/tuiharness/tuiharness/core/agent/adapter/copilot"
	"github.com/tuiharness/tuiharness/core/agent/adapter/custom"
	"github.com/tuiharness/tuiharness/core/agent/adapter/gemini"
	"github.com/tuiharness/tuiharness/core/agent/adapter/opencode"
	"github.com/tuiharness/tuiharness/core/agent/adapter/pi"
	"github.com/tuiharness/tuiharness/core/agent/adapter/repl"
	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/fault"
)

// adapters is by the format that a profile names. A new agent adds its line here.
var adapters = map[string]func(adapter.Setup) adapter.Adapter{
	"":         withoutFormat,
	"claude":   claude.New,
	"codex":    codex.New,
	"copilot":  copilot.New,
	"gemini":   gemini.New,
	"opencode": opencode.New,
	"pi":       pi.New,
}

func withoutFormat(setup adapter.Setup) adapter.Adapter {
	if setup.Profile.IsREPL() {
		return repl.New(setup)
	}
	return custom.New(setup)
}

// Launch is what a test asks of an agent's start.
type Launch struct {
	Profile *profile.Profile
	// Args follow the profile's own.
	Args  []string
	Setup workspace.Setup
	// Keep leaves the workspace, even if the launch fails.
	Keep bool
	// Scripted replaces the real service with a model that follows Script, which may be empty.
	Scripted bool
	Script   []model.Rule
	// Request has the parameters that the launch was made from, for resuming it.
	Request json.RawMessage
}

// Prepare makes the workspace and starts the scripted model. The caller then runs Command in a session, and gives
// that to Start. Whether or not it gets that far, it calls Stop and removes the workspace in the end.
func Prepare(ctx context.Context, launch Launch) (*Agent, error) {
	p := launch.Profile
	if launch.Scripted && !p.CanBeScripted() {
		const message = "the profile %s has no way to use a scripted model"
		return nil, fault.New(fault.Validation, message, fault.Quote(p.Name))
	}
	p.Args = append(p.Args, launch.Args...)
	w, err := workspace.New(p, launch.Setup)
	if err != nil {
		return nil, err
	}
	if launch.Keep {
		w.Keep()
	}
	a := newAgent(w, conversation.New())
	a.args = p.Args
	a.request = launch.Request
	if err := a.prepare(ctx, launch); err != nil {
		a.Stop()
		w.Remove()
		return nil, err
	}
	return a, nil
}

func (a *Agent) prepare(ctx context.Context, launch Launch) error {
	if launch.Scripted {
		scripted, err := model.Start(launch.Script)
		if err != nil {
			return err
		}
		a.Model = scripted
		a.Workspace.ModelURL = scripted.URL
	}
	command, err := a.Workspace.LaunchCommand()
	if err != nil {
		return err
	}
	a.Command = command
	return a.Workspace.Fill(ctx)
}

// newAgent goes on with a conversation, which is empty unless the agent is resumed.
func newAgent(w *workspace.Workspace, c *conversation.Conversation) *Agent {
	a := newAgentWithoutProgram(w, c)
	a.profile = w.Profile
	a.hooks = adapter.NewHookLog(w.HookLog())
	isResumed := len(c.Messages) > 0
	setup := adapter.Setup{Profile: w.Profile, Dir: w.Dir, ConfigDir: w.ConfigDir, Hooks: a.hooks, KnowsPast: isResumed}
	a.adapter = adapters[w.Profile.Format](setup)
	settings := a.adapter.Settings()
	settings.MayStartWithPrompt = settings.MayStartWithPrompt && !isResumed
	a.machine = turn.New(settings, c)
	return a
}

func newAgentWithoutProgram(w *workspace.Workspace, c *conversation.Conversation) *Agent {
	a := &Agent{
		Workspace:    w,
		wake:         make(chan struct{}, 1),
		stopped:      make(chan struct{}),
		conversation: c,
		latest:       &turnRecord{ended: true},
		accepted:     map[string]bool{},
		changed:      make(chan struct{}),
	}
	a.ctx, a.stop = context.WithCancel(context.Background())
	return a
}

// WaitReady waits until the program takes prompts. A dialog before that is an error, unless it is allowed.
func (a *Agent) WaitReady(ctx context.Context, allowDialog bool) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	awaited := a.profile.Name + " to be ready"
	if a.profile.IsREPL() {
		awaited = "a prompt that matches " + a.profile.Prompt.String()
	}
	decided := func() bool { return a.ready || a.pending != nil || a.failure != nil }
	if err := a.await(ctx, a.profile.LaunchTimeout(), awaited, decided); err != nil {
		return err
	}
	switch {
	case a.ready:
		return nil
	case a.failure != nil && a.failure.Code == fault.SessionExited:
		exit := a.view.Exit
		return a.view.Failure(fault.LaunchFailed, "%s %v while starting", a.profile.Name, exit).With("exit", exit)
	case a.failure != nil:
		return copyOf(a.failure)
	case allowDialog:
		return nil
	default:
		return a.view.Failure(fault.UnexpectedDialog, "%s shows a dialog while starting", a.profile.Name).
			Suggest("Add the setting that prevents it to the profile's config, " +
				"or launch with allow_dialog and answer it.").Naming("allow_dialog")
	}
}
