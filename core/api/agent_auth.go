package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/agent/login"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/api/registry"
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

func checkAuth(c *call, p *AuthParams) (*AuthResult, error) {
	mode, err := fault.LookUp(login.Modes, "login mode", p.Login)
	if err != nil {
		return nil, err
	}
	if p.Callback && len(p.Browser) > 0 {
		return nil, fault.New(fault.Validation, "agent_auth takes only one of browser and callback")
	}
	chosen, err := profile.Load(p.choice())
	if err != nil {
		return nil, err
	}
	request := login.Request{Mode: mode, Browser: p.Browser, Callback: p.Callback, Timeout: time.Duration(p.TimeoutMs)}
	status, pending, err := login.Run(c.ctx, chosen, p.setup(), request)
	if pending != nil {
		id := c.client.addLogin(pending, request.Timeout)
		return &AuthResult{Login: id, URL: pending.URL}, nil
	}
	return authResult(status, err)
}

func authResult(status login.Status, err error) (*AuthResult, error) {
	if err != nil {
		return nil, err
	}
	return &AuthResult{LoggedIn: status.LoggedIn, Output: status.Output}, nil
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
	pending, found := registry.TakeResource[pendingLogin](c.client.handles, p.Login)
	if found {
		defer pending.Release()
	}
	switch {
	case p.Abandon:
		return &AuthResult{}, nil
	case !found:
		const message = "login %d is not waiting for a redirect; its time may have run out"
		return nil, fault.New(fault.LoginFailed, message, p.Login)
	default:
		return authResult(pending.Finish(c.ctx, p.URL))
	}
}

// pendingLogin is a login that waits for its caller's browser, as a resource.
type pendingLogin struct{ *login.Pending }

func (l pendingLogin) Release() { l.Close() }

// addLogin returns a handle for a login, and ends the login if its caller has not come back in time.
func (c *Client) addLogin(pending *login.Pending, timeout time.Duration) int64 {
	id := c.handles.AddResource(c, pendingLogin{pending})
	time.AfterFunc(timeout, func() {
		defer fault.Recover(func(*fault.Error) {})
		registry.ReleaseResource[pendingLogin](c.handles, id)
	})
	return id
}
