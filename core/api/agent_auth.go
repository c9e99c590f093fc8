package api

import (
	"cmp"
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
)

const defaultLoginTimeout = 5 * time.Minute

// AuthParams are the parameters of agent_auth.
type AuthParams struct {
	ProfileParams
	// Login is never (the default), if_needed or always.
	Login string `json:"login"`
	// Browser is a command. With Callback, the caller is the browser. With neither, a person logs in at this process's terminal.
	Browser   []string `json:"browser"`
	Callback  bool     `json:"callback"`
	TimeoutMs *Millis  `json:"timeout_ms"`
}

// AuthResult is the result of agent_auth and agent_redirect.
type AuthResult struct {
	LoggedIn bool `json:"logged_in"`
	// Output is what the agent's own status command has printed.
	Output string `json:"output"`
	// Login is the handle for agent_redirect, if the caller is to open URL.
	Login int64  `json:"login,omitzero"`
	URL   string `json:"url,omitzero"`
}

// pendingLogin waits for its caller's browser.
type pendingLogin struct {
	*agent.Login
	timeout time.Duration
}

func checkAuth(c *call, p *AuthParams) (result *AuthResult, err error) {
	wanted, err := fault.LookUp(map[string]bool{"never": false, "if_needed": true, "always": true}, "login mode", cmp.Or(p.Login, "never"))
	if err != nil {
		return nil, err
	}
	if p.Callback && len(p.Browser) > 0 {
		return nil, fault.New(fault.Validation, "agent_auth takes only one of browser and callback")
	}
	profile, err := p.load(c, map[string]string{})
	if err != nil {
		return nil, err
	}
	w, err := agent.NewWorkspace(profile, agent.Setup{BaseEnv: p.BaseEnv, Env: p.Env})
	if err != nil {
		return nil, err
	}
	defer func() {
		if result == nil || result.Login == 0 {
			w.Remove()
		}
	}()
	if p.Login != "always" {
		if result, err = authStatus(c, w); err != nil || result.LoggedIn || !wanted {
			return result, err
		}
	}
	return p.logIn(c, w)
}

func authStatus(c *call, w *agent.Workspace) (*AuthResult, error) {
	loggedIn, output, err := w.CheckAuth(c.ctx)
	if err != nil {
		return nil, err
	}
	return &AuthResult{LoggedIn: loggedIn, Output: output}, nil
}

func (p *AuthParams) logIn(c *call, w *agent.Workspace) (*AuthResult, error) {
	if !p.Callback && len(p.Browser) == 0 {
		return confirmLogin(c, w, w.LogInAttached(c.ctx))
	}
	login, err := w.StartLogin(c.ctx)
	if err != nil {
		return nil, err
	}
	timeout := p.TimeoutMs.or(defaultLoginTimeout)
	if p.Callback {
		return &AuthResult{Login: c.client.holdLogin(login, timeout), URL: login.URL}, nil
	}
	defer login.Close()
	redirect, err := login.Browse(c.ctx, agent.Command{Name: p.Browser[0], Args: p.Browser[1:], Env: p.BaseEnv}, timeout)
	if err == nil {
		err = login.Finish(c.ctx, redirect, timeout)
	}
	return confirmLogin(c, w, err)
}

func confirmLogin(c *call, w *agent.Workspace, failure error) (*AuthResult, error) {
	if failure != nil {
		return nil, failure
	}
	result, err := authStatus(c, w)
	if err == nil && !result.LoggedIn {
		return nil, fault.New(fault.LoginFailed, "the login has ended, but the agent is still logged out:\n%s", result.Output)
	}
	return result, err
}

// RedirectParams are the parameters of agent_redirect.
type RedirectParams struct {
	Login int64 `json:"login"`
	// URL is where the provider sends the browser. Without it, the browser has gone there itself.
	URL string `json:"url"`
	// Abandon ends the login instead.
	Abandon bool `json:"abandon"`
}

func finishLogin(c *call, p *RedirectParams) (*AuthResult, error) {
	pending, found := findHeld[*pendingLogin](c.client.registry, p.Login, true)
	if found {
		defer pending.release()
	}
	switch {
	case p.Abandon:
		return &AuthResult{}, nil
	case !found:
		return nil, fault.New(fault.LoginFailed, "login %d is not waiting for a redirect; its time may have run out", p.Login)
	}
	return confirmLogin(c, pending.Workspace, pending.Finish(c.ctx, p.URL, pending.timeout))
}

func (l *pendingLogin) release() {
	l.Close()
	l.Workspace.Remove()
}

// holdLogin ends a login whose caller has not come back in time.
func (c *Client) holdLogin(login *agent.Login, timeout time.Duration) int64 {
	id := c.hold(&pendingLogin{login, timeout})
	time.AfterFunc(timeout, func() {
		defer fault.Recover(func(*fault.Error) {})
		c.registry.release(id)
	})
	return id
}
