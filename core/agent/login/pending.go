package login

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	// captureScript stands in for a browser, and writes its URL to the file "url" beside itself. The URL that an
	// agent prints need not be the one that leads back to it.
	captureScript = "#!/bin/sh\nprintf '%s\\n' \"$1\" >> \"${0%/*}/url\"\n"
	capturePoll   = 10 * time.Millisecond
)

// Pending is an agent's own login that waits for its provider's redirect.
type Pending struct {
	// URL is the page on which to consent.
	URL       string
	workspace *workspace.Workspace
	program   workspace.Helper
	timeout   time.Duration
}

// start runs the login until it has asked for a browser.
func start(ctx context.Context, w *workspace.Workspace, timeout time.Duration) (*Pending, error) {
	command, err := loginCommand(w)
	if err != nil {
		return nil, err
	}
	command.Env["BROWSER"] = w.Path("browser")
	if err := files.Write("the browser's stand-in", w.Path("browser"), []byte(captureScript), 0o700); err != nil {
		return nil, err
	}
	program, err := command.Start()
	if err != nil {
		return nil, err
	}
	pending := &Pending{workspace: w, program: program, timeout: timeout}
	if err := pending.awaitURL(ctx); err != nil {
		program.Stop()
		return nil, err
	}
	return pending, nil
}

func (p *Pending) awaitURL(ctx context.Context) error {
	captured := session.Condition{
		Awaited: "the login to open a browser",
		Check: func(session.View) (session.Verdict, error) {
			p.URL = firstLine(p.workspace.Path("url"))
			return session.Verdict{Met: p.URL != "", Recheck: capturePoll}, nil
		},
	}
	outcome, err := p.program.Until(ctx, captured, p.workspace.Profile.LaunchTimeout())
	if err != nil || outcome.Met {
		return err
	}
	last, _ := p.program.Finish(ctx, 0) // Without the output, the message is only shorter.
	return fault.New(fault.LoginFailed, "the login did not open a browser:\n%s", hideSecrets(last.Output))
}

// firstLine returns "" until the file has a whole line that is not empty.
func firstLine(path string) string {
	content, _ := os.ReadFile(path) // A file that cannot be read yet is tried again.
	line, _, isWhole := strings.Cut(strings.TrimLeft(string(content), "\n"), "\n")
	if !isWhole {
		return ""
	}
	return line
}

// browse runs a browser command with the URL as its last argument, and finishes the login. The redirect is the
// last URL that the command prints. A command that prints none has followed the redirect itself.
func (p *Pending) browse(ctx context.Context, browser []string) (Status, error) {
	args := append(slices.Clone(browser[1:]), p.URL)
	result, err := workspace.Command{Name: browser[0], Args: args, Env: p.workspace.BaseEnv}.Run(ctx, p.timeout)
	if err != nil {
		return Status{}, err
	}
	if !result.Succeeded() {
		output := hideSecrets(result.Output)
		return Status{}, fault.New(fault.LoginFailed, "the browser command %s:\n%s", result.Ending(), output)
	}
	redirect := ""
	for line := range strings.Lines(result.Output) {
		line = strings.TrimSpace(line)
		isURL := strings.HasPrefix(line, "http://") || strings.HasPrefix(line, "https://")
		if isURL && line != p.URL {
			redirect = line
		}
	}
	return p.Finish(ctx, redirect)
}

// Finish delivers the redirect, unless that is "", and waits for the login to end.
func (p *Pending) Finish(ctx context.Context, redirect string) (Status, error) {
	code := ""
	if redirect != "" {
		target, err := checkRedirect(p.URL, redirect)
		if err != nil {
			return Status{}, err
		}
		code = target.Query().Get("code")
		if err := deliver(ctx, target, p.timeout); err != nil {
			return Status{}, err
		}
	}
	result, err := p.program.Finish(ctx, p.timeout)
	if err != nil {
		return Status{}, err
	}
	if !result.Succeeded() {
		output := hideSecrets(result.Output, code)
		return Status{}, fault.New(fault.LoginFailed, "the login %s:\n%s", result.Ending(), output)
	}
	return confirm(ctx, p.workspace)
}

// Close ends the login's program and removes its temporary directories.
func (p *Pending) Close() {
	p.program.Stop()
	p.workspace.Remove()
}
