package login

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
)

// standIn is an agent whose login opens $PAGE, and then takes its code from the pipe that the test's listener fills.
const standIn = `#!/bin/sh
if [ "$1" = status ]; then echo token=abcdefgh; test -e "$MY_HOME/login"; exit; fi
mkfifo "$MY_HOME/pipe"
"$BROWSER" "$PAGE"
read -r code < "$MY_HOME/pipe"
case $code in
good) touch "$MY_HOME/login" ;;
idle) ;;
*) echo "refused $code"; exit 3 ;;
esac
`

type provider struct {
	*testing.T
	profile  *profile.Profile
	temp     string
	callback string
}

func newProvider(t *testing.T) *provider {
	config := t.TempDir()
	listener := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if err := os.WriteFile(filepath.Join(config, "pipe"), []byte(r.FormValue("code")+"\n"), 0o600); err != nil {
			t.Error(err)
		}
	}))
	t.Cleanup(listener.Close)
	program := filepath.Join(t.TempDir(), "agent")
	if err := os.WriteFile(program, []byte(standIn), 0o700); err != nil {
		t.Fatal(err)
	}
	callback := listener.URL + "/callback"
	return &provider{T: t, temp: t.TempDir(), callback: callback, profile: &profile.Profile{
		Name:       "mine",
		Command:    program,
		ConfigDir:  config,
		ConfigEnv:  "MY_HOME",
		StatusArgs: []string{"status"},
		LoginArgs:  []string{"login"},
		Env:        map[string]string{"PAGE": consentPage(callback)},
	}}
}

func consentPage(callback string) string {
	return "https://provider.invalid/consent?state=s1&redirect_uri=" + url.QueryEscape(callback)
}

func (p *provider) run(request Request) (Status, *Pending, error) {
	request.Timeout = time.Minute
	setup := workspace.Setup{BaseEnv: map[string]string{"PATH": os.Getenv("PATH"), "TMPDIR": p.temp}}
	return Run(p.Context(), p.profile, setup, request)
}

func (p *provider) redirect(code string) string { return p.callback + "?state=s1&code=" + code }

// browser prints the consent page, which it is given, after the redirect.
func (p *provider) browser(code string) []string {
	return []string{"sh", "-c", `printf '%s\n' "$0" "$1"`, p.redirect(code)}
}

func (p *provider) expectNothingLeft() {
	if left, _ := os.ReadDir(p.temp); len(left) > 0 {
		p.Errorf("%v is left", left)
	}
}

func TestABrowserCommandLogsInOnlyIfNeeded(t *testing.T) {
	p := newProvider(t)
	for index, c := range []struct {
		request  Request
		loggedIn bool
	}{
		{Request{Mode: Never, Browser: p.browser("good")}, false},
		{Request{Mode: IfNeeded, Browser: p.browser("good")}, true},
		{Request{Mode: IfNeeded, Browser: []string{"false"}}, true},
	} {
		status, _, err := p.run(c.request)
		if err != nil || status != (Status{LoggedIn: c.loggedIn, Output: "token=***"}) {
			t.Errorf("request %d gives %+v and %v", index, status, err)
		}
	}
	p.expectNothingLeft()
}

func TestTheCallerCanBeTheBrowser(t *testing.T) {
	p := newProvider(t)
	_, pending, err := p.run(Request{Mode: Always, Callback: true})
	if err != nil {
		t.Fatal(err)
	}
	if pending.URL != consentPage(p.callback) {
		t.Errorf("the page is %s", pending.URL)
	}
	if status, err := pending.Finish(t.Context(), p.redirect("good")); err != nil || !status.LoggedIn {
		t.Errorf("finishing gives %+v and %v", status, err)
	}
	pending.Close()
	p.expectNothingLeft()
}

func TestAFailedLoginSaysWhyAndHidesItsCode(t *testing.T) {
	for code, want := range map[string]string{
		"wrong": "the login exited with code 3:\nrefused ***",
		"idle":  "the agent is still logged out",
	} {
		p := newProvider(t)
		_, _, err := p.run(Request{Mode: Always, Browser: p.browser(code)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the code %s gives %v", code, err)
		}
		p.expectNothingLeft()
	}
}

// checkRedirect only compares texts, so nothing is contacted here.
func TestOnlyTheLoginsOwnRedirectIsAccepted(t *testing.T) {
	const callback = "http://localhost:1455/callback"
	page := consentPage(callback)
	for _, c := range []struct{ page, redirect, want string }{
		{page, "http://127.0.0.1:1455/callback?state=s1&code=c", callback + "?state=s1&code=c"},
		{page, "http://localhost:1456/callback?state=s1", "does not lead to the login's listener"},
		{page, "http://localhost:1455/other?state=s1", "does not lead to the login's listener"},
		{page, "http://elsewhere.invalid:1455/callback?state=s1", "does not lead to the login's listener"},
		{page, callback + "?state=s2", "state is not this login's"},
		{page, "://", "is not a URL"},
		{consentPage("https://elsewhere.invalid/callback"), callback, "does not listen for its redirect on loopback"},
	} {
		target, err := checkRedirect(c.page, c.redirect)
		got := ""
		if err == nil {
			got = target.String()
		} else {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s gives %s", c.redirect, got)
		}
	}
}

func TestWhatLooksLikeASecretIsHidden(t *testing.T) {
	for output, want := range map[string]string{
		`?code=abcdef12&next=1`:           `?code=***&next=1`,
		`{"token": "abcdef12"}`:           `{"token": "***"}`,
		`Bearer abcdef12 and sk-12345678`: `Bearer *** and ***`,
		`got a/b and a%2Fb`:               `got *** and ***`,
		`exit code: 1`:                    `exit code: 1`,
	} {
		if got := hideSecrets(output, "a/b", ""); got != want {
			t.Errorf("%s becomes %s", output, got)
		}
	}
}
