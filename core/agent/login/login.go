// Package login checks whether an agent has a login, and runs the agent's own login to make one. The consent page
// goes to a browser command, to the caller, or to a person at this process's terminal.
package login

import (
	"context"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Mode says when to log in.
type Mode int

// The modes.
const (
	Never Mode = iota
	IfNeeded
	Always
)

// Modes has each mode by the name that callers use.
var Modes = map[string]Mode{"never": Never, "if_needed": IfNeeded, "always": Always}

// Request says whether and how to log in.
type Request struct {
	Mode Mode
	// Browser is a command that consents. With Callback, the caller does so. With neither, a person does.
	Browser  []string
	Callback bool
	// Timeout limits each of the steps after the login has asked for a browser.
	Timeout time.Duration
}

// Status is the agent's own answer to whether it has a login. No agent checks that the service still accepts it.
type Status struct {
	LoggedIn bool
	// Output is what the agent has printed, without anything that looks like a secret.
	Output string
}

// Run returns the agent's status, after a login if the request calls for one. A login with Callback is returned
// unfinished instead, and the caller must close it.
func Run(ctx context.Context, p *profile.Profile, setup workspace.Setup, request Request) (Status, *Pending, error) {
	w, err := workspace.New(p, setup)
	if err != nil {
		return Status{}, nil, err
	}
	status, pending, err := request.run(ctx, w)
	if pending == nil {
		w.Remove()
	}
	return status, pending, err
}

func (r Request) run(ctx context.Context, w *workspace.Workspace) (Status, *Pending, error) {
	if r.Mode != Always {
		status, err := check(ctx, w)
		if err != nil || status.LoggedIn || r.Mode == Never {
			return status, nil, err
		}
	}
	if !r.Callback && len(r.Browser) == 0 {
		status, err := logInAttached(ctx, w)
		return status, nil, err
	}
	pending, err := start(ctx, w, r.Timeout)
	if err != nil || r.Callback {
		return Status{}, pending, err
	}
	defer pending.program.Stop()
	status, err := pending.browse(ctx, r.Browser)
	return status, nil, err
}

// check runs the agent's status command, which exits with 0 if it has a login and with 1 if it has none.
func check(ctx context.Context, w *workspace.Workspace) (Status, error) {
	p := w.Profile
	if len(p.StatusArgs) == 0 {
		return Status{}, fault.New(fault.Validation, "the profile %s has no status_args", fault.Quote(p.Name))
	}
	result, err := w.Subcommand(p.StatusArgs).Run(ctx, p.LaunchTimeout())
	if err != nil {
		return Status{}, err
	}
	output := hideSecrets(result.Output)
	hasCode := result.Exit != nil && result.Exit.Code != nil
	if !hasCode || *result.Exit.Code > 1 {
		args := strings.Join(p.StatusArgs, " ")
		return Status{}, fault.New(fault.AgentFailed, "%s %s %s:\n%s", p.Command, args, result.Ending(), output)
	}
	return Status{LoggedIn: result.Succeeded(), Output: output}, nil
}

// confirm checks that a login that has ended without an error has really worked.
func confirm(ctx context.Context, w *workspace.Workspace) (Status, error) {
	status, err := check(ctx, w)
	if err == nil && !status.LoggedIn {
		const message = "the login has ended, but the agent is still logged out:\n%s"
		return Status{}, fault.New(fault.LoginFailed, message, status.Output)
	}
	return status, err
}

func loginCommand(w *workspace.Workspace) (workspace.Command, error) {
	p := w.Profile
	if len(p.LoginArgs) == 0 {
		return workspace.Command{}, fault.New(fault.Validation, "the profile %s has no login_args", fault.Quote(p.Name))
	}
	if p.ConfigDir == "" {
		return workspace.Command{}, fault.New(fault.Validation, "a login needs a config_dir to stay in").
			Suggest("Set config_dir under [agents.%s] in e2e.toml.", p.Name)
	}
	return w.Subcommand(p.LoginArgs), nil
}
