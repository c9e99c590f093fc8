package agent

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/fault"
)

// sessionPlaceholder stands for the agent's own id of its conversation in a profile's resume_args.
const sessionPlaceholder = "{session}"

// Resumption is what it takes to start an agent again on its conversation.
type Resumption struct {
	workspace.Place
	// Session is the agent's own id of the conversation, or "" if its hooks have not given one.
	Session string `json:"session"`
	// Args are the launch's, without a prompt among them.
	Args []string `json:"args"`
	// Request has the parameters of agent_launch.
	Request json.RawMessage `json:"request"`
	// Withheld has the names of the variables that the launch has set, and whose values were not stored.
	Withheld []string `json:"withheld,omitzero"`
}

// resumption returns nil if the agent has no way to resume, or nothing to resume yet.
func (a *Agent) resumption() *Resumption {
	if a.adapter == nil {
		return a.earlier
	}
	session := a.sessionID()
	needsSession := strings.Contains(strings.Join(a.profile.ResumeArgs, " "), sessionPlaceholder)
	lacksSession := needsSession && session == ""
	if len(a.profile.ResumeArgs) == 0 || len(a.conversation.Messages) == 0 || lacksSession {
		return nil
	}
	args := a.args
	if a.startedWithPrompt && len(args) > 0 {
		args = slices.DeleteFunc(slices.Clone(args[:len(args)-1]), func(arg string) bool { return arg == "--" })
	}
	resumption := &Resumption{Place: a.Workspace.Place(), Session: session, Args: args, Request: a.request}
	if a.earlier != nil {
		resumption.Withheld = a.earlier.Withheld
	}
	return resumption
}

// sessionID takes the latest id, because a command such as /clear starts another conversation.
func (a *Agent) sessionID() string {
	for _, payload := range slices.Backward(a.hooks.Payloads) {
		id := gjson.GetBytes(payload, "session_id").Str
		if id != "" && !gjson.GetBytes(payload, "agent_id").Exists() {
			return id
		}
	}
	if a.earlier != nil {
		return a.earlier.Session
	}
	return ""
}

// withoutEnvironment leaves out the variables' values, which may be secrets, and the files, which are in place.
func (r Resumption) withoutEnvironment() *Resumption {
	var request map[string]any
	if err := json.Unmarshal(r.Request, &request); err != nil {
		return &r
	}
	delete(request, "base_env")
	delete(request, "files")
	overrides, _ := request["profile"].(map[string]any)
	r.Withheld = slices.Clone(r.Withheld)
	for _, holder := range []map[string]any{request, overrides} {
		env, _ := holder["env"].(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(env)) {
			if env[name] != nil { // A variable that is removed has no value.
				r.Withheld = append(r.Withheld, name)
				delete(env, name)
			}
		}
	}
	r.Request, _ = json.Marshal(request) // It has just been decoded.
	return &r
}

func (a *Agent) adviseResuming(failure *fault.Error) *fault.Error {
	if a.resumption() == nil {
		return failure
	}
	return failure.Suggest("To go on with the conversation, resume it, as with tuiharness thread resume.")
}

// BeginResuming returns how to start the agent again. Until the caller calls done, nobody else can.
func (a *Agent) BeginResuming() (how Resumption, done func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	resumption := a.resumption()
	if !a.over || a.resuming {
		const message = "%s is still running, so there is nothing to resume"
		return Resumption{}, nil, fault.New(fault.InvalidInput, message, a.profile.Name)
	}
	if resumption == nil {
		const message = "%s cannot be resumed: its profile has no resume_args, or it has not begun a conversation"
		return Resumption{}, nil, fault.New(fault.InvalidInput, message, a.profile.Name).
			Suggest("Close the session, and start a new one.")
	}
	a.resuming = true
	return *resumption, func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.resuming = false
	}, nil
}

// PrepareSuccessor is Prepare for the agent that goes on with this one's conversation, in the same workspace. It adds
// to the launch's Env, which must not be nil.
func (a *Agent) PrepareSuccessor(ctx context.Context, launch Launch, how Resumption) (*Agent, error) {
	p := launch.Profile
	if len(p.ResumeArgs) == 0 {
		return nil, fault.New(fault.Validation, "the profile %s no longer has resume_args", fault.Quote(p.Name))
	}
	if err := supplyWithheld(launch.Setup, how.Withheld); err != nil {
		return nil, err
	}
	w, err := a.Workspace.Reopen(p, launch.Setup)
	if err != nil {
		return nil, err
	}
	// Arguments with which the earlier launch has resumed another conversation give way to ours.
	args := how.Args
	if start := slices.Index(args, p.ResumeArgs[0]); start >= 0 {
		args = args[:start]
	}
	p.Args = slices.Clone(args)
	for _, arg := range p.ResumeArgs {
		p.Args = append(p.Args, strings.ReplaceAll(arg, sessionPlaceholder, how.Session))
	}

	past, err := a.Watch(ctx, nil)
	if err != nil {
		return nil, err
	}
	successor := newAgent(w, conversation.Restore(past.State))
	successor.earlier = &how
	successor.args = args
	successor.request = launch.Request
	// A client that waits for a change after an earlier revision must not find the same number again.
	successor.revision = past.Revision + 1
	if err := successor.prepare(ctx, launch); err != nil {
		successor.Stop()
		return nil, err
	}
	return successor, nil
}

// supplyWithheld takes the variables that were not stored from the caller. Without one of them, the agent might reach
// another service, or use another account.
func supplyWithheld(setup workspace.Setup, names []string) error {
	for _, name := range names {
		if _, isGiven := setup.Env[name]; isGiven {
			continue
		}
		value, isInherited := setup.BaseEnv[name]
		if !isInherited {
			const message = "the agent was launched with the variable %s, whose value was not stored"
			return fault.New(fault.Validation, message, name).Suggest("Give it again, in env or with --env.")
		}
		setup.Env[name] = &value
	}
	return nil
}
