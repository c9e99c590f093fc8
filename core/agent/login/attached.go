package login

import (
	"context"
	"os"
	"os/exec"
	"slices"

	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

// logInAttached runs the login on this process's own terminal, for a person.
func logInAttached(ctx context.Context, w *workspace.Workspace) (Status, error) {
	command, err := loginCommand(w)
	if err != nil {
		return Status{}, err
	}
	terminal, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		const message = "there is no browser command, and no terminal for a person to log in at"
		return Status{}, fault.New(fault.LoginFailed, message).
			Suggest("Name a browser command, or run tuiharness agent login in a terminal.")
	}
	defer terminal.Close()

	// The person's browser needs their own home, where its profile is.
	for _, name := range []string{"HOME", "BROWSER"} {
		command.Env[name] = w.BaseEnv[name]
	}
	// The shell finds the program on the PATH of its own environment, which exec.Command would not.
	args := slices.Concat([]string{"-c", `exec "$@"`, "sh", command.Name}, command.Args)
	login := exec.CommandContext(ctx, "/bin/sh", args...)
	for name, value := range session.Environment(command.Env, w.BaseEnv["TERM"], command.Changes) {
		login.Env = append(login.Env, name+"="+value)
	}
	login.Dir = w.Dir
	login.Stdin = terminal
	login.Stdout = terminal
	login.Stderr = terminal
	if err := login.Run(); err != nil {
		return Status{}, fault.New(fault.LoginFailed, "the login failed: %v", err)
	}
	return confirm(ctx, w)
}
