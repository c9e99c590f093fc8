package agent

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	// captureScript stands in for a browser. The URL that an agent prints need not be the one that leads back to it.
	captureScript = "#!/bin/sh\nprintf '%s\\n' \"$1\" >> \"${0%/*}/url\"\n"
	maxRedirects  = 5
)

// CheckAuth asks the agent whether it has a login. Neither agent checks that the service still accepts it.
func (w *Workspace) CheckAuth(ctx context.Context) (loggedIn bool, output string, err error) {
	if len(w.profile.StatusArgs) == 0 {
		return false, "", fault.New(fault.Validation, "the profile %s has no status_args", fault.Quote(w.profile.Name))
	}
	status, err := run(ctx, w.command(w.profile.StatusArgs, ""), w.profile.LaunchTimeout())
	if err == nil && (status.exit == nil || status.exit.Code == nil || *status.exit.Code > 1) {
		err = fault.New(fault.AgentFailed, "%s %s %v:\n%s", w.profile.Command, strings.Join(w.profile.StatusArgs, " "), status, hideCodes(status.output))
	}
	return status.ok(), hideCodes(status.output), err
}

func (w *Workspace) loginCommand() (Command, error) {
	switch {
	case len(w.profile.LoginArgs) == 0:
		return Command{}, fault.New(fault.Validation, "the profile %s has no login_args", fault.Quote(w.profile.Name))
	case w.profile.ConfigDir == "":
		return Command{}, fault.New(fault.Validation, "a login needs a config_dir to stay in").Suggest("Set config_dir under [agents.%s] in e2e.toml.", w.profile.Name)
	}
	return w.command(w.profile.LoginArgs, ""), nil
}

// LogInAttached runs the login on this process's own terminal, for a person.
func (w *Workspace) LogInAttached(ctx context.Context) error {
	command, err := w.loginCommand()
	if err != nil {
		return err
	}
	terminal, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return fault.New(fault.LoginFailed, "there is no browser command, and no terminal for a person to log in at").
			Suggest("Name a browser command, or run tuiharness agent login in a terminal.")
	}
	defer terminal.Close()
	for _, name := range []string{"HOME", "BROWSER"} { // the person's browser needs its own profile
		command.Env[name] = w.BaseEnv[name]
	}
	// The shell finds the program on the PATH of its own environment, which exec.Command would not.
	login := exec.CommandContext(ctx, "/bin/sh", append([]string{"-c", `exec "$@"`, "sh", command.Name}, command.Args...)...)
	for name, value := range session.Environment(command.Env, w.BaseEnv["TERM"], command.Changes) {
		login.Env = append(login.Env, name+"="+value)
	}
	login.Dir, login.Stdin, login.Stdout, login.Stderr = w.Dir, terminal, terminal, terminal
	if err := login.Run(); err != nil {
		return fault.New(fault.LoginFailed, "the login failed: %v", err)
	}
	return nil
}

// Login is an agent's own login, waiting for its provider's redirect.
type Login struct {
	// URL is the page on which to consent.
	URL       string
	Workspace *Workspace
	program   *session.Session
}

// StartLogin runs the login until it has asked for a browser.
func (w *Workspace) StartLogin(ctx context.Context) (*Login, error) {
	command, err := w.loginCommand()
	if err == nil {
		command.Env["BROWSER"] = w.path("browser")
		err = files.Write("the browser's stand-in", command.Env["BROWSER"], []byte(captureScript), 0o700)
	}
	l := &Login{Workspace: w}
	if err == nil {
		l.program, err = start(command)
	}
	if err != nil {
		return nil, err
	}
	captured := tail{path: w.path("url")}
	asked, err := l.program.Until(ctx, session.Condition{Awaited: "the login to open a browser", Check: func(session.View) (session.Verdict, error) {
		l.URL = cmp.Or(captured.lines()...)
		return session.Verdict{Met: l.URL != "", Recheck: filePoll}, nil
	}}, w.profile.LaunchTimeout())
	if err == nil && !asked.Met {
		last, _ := finish(ctx, l.program, 0) // without it the message is only shorter
		err = fault.New(fault.LoginFailed, "the login did not open a browser:\n%s", hideCodes(last.output))
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close ends the login's program.
func (l *Login) Close() { stop(l.program) }

// Browse runs a browser command with the URL as its last argument. It returns the last URL that the
// command has printed, or "" if the command has followed the redirect itself.
func (l *Login) Browse(ctx context.Context, browser Command, timeout time.Duration) (redirect string, err error) {
	browser.Args = append(browser.Args, l.URL)
	done, err := run(ctx, browser, timeout)
	if err != nil {
		return "", err
	}
	if !done.ok() {
		return "", fault.New(fault.LoginFailed, "the browser command %v:\n%s", done, hideCodes(done.output))
	}
	for line := range strings.Lines(done.output) {
		if line = strings.TrimSpace(line); line != l.URL && (strings.HasPrefix(line, "http://") || strings.HasPrefix(line, "https://")) {
			redirect = line
		}
	}
	return redirect, nil
}

// Finish delivers the redirect, unless that is "", and waits for the login to end.
func (l *Login) Finish(ctx context.Context, redirect string, timeout time.Duration) error {
	code := ""
	if redirect != "" {
		target, err := l.checkRedirect(redirect)
		if err == nil {
			code, err = target.Query().Get("code"), deliver(ctx, target, timeout)
		}
		if err != nil {
			return err
		}
	}
	done, err := finish(ctx, l.program, timeout)
	if err == nil && !done.ok() {
		err = fault.New(fault.LoginFailed, "the login %v:\n%s", done, hideCodes(done.output, code))
	}
	return err
}

// checkRedirect shows nothing of a refused URL, which may hold a code.
func (l *Login) checkRedirect(redirect string) (*url.URL, error) {
	asked, askedErr := url.Parse(l.URL)
	got, gotErr := url.Parse(redirect)
	if askedErr != nil || gotErr != nil {
		return nil, fault.New(fault.LoginFailed, "the login's page or its redirect is not a URL")
	}
	listener, err := url.Parse(asked.Query().Get("redirect_uri"))
	switch state := asked.Query().Get("state"); {
	case err != nil || !isLoopback(listener):
		return nil, fault.New(fault.LoginFailed, "the login does not listen for its redirect on loopback")
	case !isLoopback(got) || got.Port() != listener.Port() || got.Path != listener.Path:
		return nil, fault.New(fault.LoginFailed, "the redirect does not lead to the login's listener, %s, so it was not delivered", listener)
	case state == "" || got.Query().Get("state") != state:
		return nil, fault.New(fault.LoginFailed, "the redirect's state is not this login's, so it was not delivered")
	}
	listener.RawQuery = got.RawQuery
	return listener, nil
}

func isLoopback(address *url.URL) bool {
	return address.Scheme == "http" && (address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback())
}

// deliver follows redirects only within the listener: Codex ends once its own page of success has been fetched.
func deliver(ctx context.Context, target *url.URL, timeout time.Duration) error {
	client := &http.Client{
		Transport: &http.Transport{DisableKeepAlives: true}, Timeout: timeout,
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			if !isLoopback(next.URL) || next.URL.Port() != target.Port() || len(earlier) > maxRedirects {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
	response, err := client.Do((&http.Request{Method: http.MethodGet, URL: target, Header: http.Header{}}).WithContext(ctx))
	if err == nil {
		return response.Body.Close()
	}
	// A login may end without an answer, and its status then tells. The whole error would show the code.
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return fault.New(fault.LoginFailed, "cannot deliver the redirect: %v", failure)
	}
	return nil
}

var credentials = regexp.MustCompile(`(?i)((?:code|token|state|secret|key|verifier)"?\s*[=:]\s*"?|bearer\s+)[^\s&"]{6,}|\b(?:sk-|eyJ)[\w.*-]{8,}`)

// hideCodes takes out of a program's output the given secrets, and whatever looks like one.
func hideCodes(output string, secrets ...string) string {
	for _, secret := range secrets {
		if secret != "" {
			output = strings.NewReplacer(secret, "***", url.QueryEscape(secret), "***").Replace(output)
		}
	}
	return credentials.ReplaceAllString(output, "$1***")
}
