package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/fault"
)

func init() {
	register("agent_auth", "Check an agent's login, and log in if asked to.", checkAuth)
	register("agent_redirect", "Finish a login with the redirect that the caller's browser has got.", finishLogin)
}

// AuthParams are the parameters of agent_auth.
type AuthParams struct {
	ProfileParams
	// Login says when to log in. Without Browser or Callback, a person does so at this process's terminal.
	Login string `json:"login" enum:"never,if_needed,always" default:"never"`
	// Browser is a command that is given the consent page's URL. It prints the URL that the provider redirects
	// to, or nothing if it has gone there.
	Browser []string `json:"browser" format:"path"`
	// Callback makes the caller the browser. The result then has the URL to open, and agent_redirect follows.
	Callback bool `json:"callback"`
	// TimeoutMs is how long the browser may take.
	TimeoutMs Millis `json:"timeout_ms" default:"300000"`
}

// AuthResult says whether an agent has a login.
type AuthResult struct {
	// LoggedIn says that the agent has a login in its config directory.
	LoggedIn bool `json:"logged_in"`
	// Output is what the agent's own status command has printed.
	Output string `json:"output"`
	// Login is the handle for agent_redirect, if the caller is to open URL.
	Login int64 `json:"login,omitzero"`
	// URL is the consent page that the caller is to open.
	URL string `json:"url,omitzero"`
}

// pendingLogin waits for its caller's browser.
type pendingLogin struct {
	*agent.Login
	timeout time.Duration
}

func checkAuth(c *call, p *AuthParams) (result *AuthResult, err error) {
	wanted, err := fault.LookUp(map[string]bool{"never": false, "if_needed": true, "always": true}, "login mode", p.Login)
	if err != nil {
		return nil, err
	}
	if p.Callback && len(p.Browser) > 0 {
		return nil, fault.New(fault.Validation, "agent_auth takes only one of browser and callback")
	}
	profile, err := p.load(map[string]string{})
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
	timeout := time.Duration(p.TimeoutMs)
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
	// Login is the handle that agent_auth returned.
	Login int64 `json:"login"`
	// URL is where the provider sends the browser. Without it, the browser has gone there itself.
	URL string `json:"url"`
	// Abandon ends the login instead.
	Abandon bool `json:"abandon"`
}

func finishLogin(c *call, p *RedirectParams) (*AuthResult, error) {
	pending, found := takeResource[*pendingLogin](c.client.registry, p.Login)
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
	id := c.addResource(&pendingLogin{login, timeout})
	time.AfterFunc(timeout, func() {
		defer fault.Recover(func(*fault.Error) {})
		c.registry.releaseResource(id)
	})
	return id
}
