package workspace

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// hostOnlyVariables would lead an agent, or git, back to the user's own files.
var hostOnlyVariables = []string{"XDG_*", "GIT_*", "BROWSER"}

// LaunchCommand returns the command that starts the agent.
func (w *Workspace) LaunchCommand() (Command, error) {
	permissions, err := w.permissionArgs()
	if err != nil {
		return Command{}, err
	}
	args := slices.Concat(w.Profile.BaseArgs, permissions)
	if w.ModelURL != "" {
		args = append(args, w.Profile.Scripted.Args...)
	}
	for index, arg := range args {
		args[index] = w.expand(arg)
	}
	return w.Subcommand(append(args, w.Profile.Args...)), nil
}

// Subcommand returns a command that runs the agent's program with only the given arguments, as for a login.
func (w *Workspace) Subcommand(args []string) Command {
	return Command{
		Name:    w.Profile.Command,
		Args:    args,
		Dir:     w.Dir,
		Env:     w.environment(),
		Changes: maps.Clone(w.Env),
	}
}

// environment returns the agent's environment, without the terminal's variables and the caller's changes.
func (w *Workspace) environment() map[string]string {
	p := w.Profile
	env := map[string]string{}
	maps.Copy(env, w.BaseEnv)
	dropVariables(env, p.DropEnv)
	if p.ConfigEnv != "" {
		dropVariables(env, hostOnlyVariables)
		env["HOME"] = w.Path("home")
		// Codex sets up no helper programs in a config directory that is inside its own temporary one.
		env["TMPDIR"] = w.Path("tmp")
		env[p.ConfigEnv] = w.ConfigDir
		env[hookLogVariable] = w.HookLog()
		env[hookEventsVariable] = strings.Join(p.AllHookEvents(), " ")
	}

	added := map[string]string{}
	if w.ModelURL != "" {
		maps.Copy(added, p.Scripted.Env)
		for _, name := range []string{"NO_PROXY", "no_proxy"} {
			added[name] = "127.0.0.1," + env[name]
		}
	}
	maps.Copy(added, p.Env)
	for name, value := range added {
		if !w.lacksModel(value) {
			env[name] = w.expand(value)
		}
	}
	return env
}

func dropVariables(env map[string]string, patterns []string) {
	for _, pattern := range patterns {
		maps.DeleteFunc(env, func(name, _ string) bool {
			matched, _ := path.Match(pattern, name) // A bad pattern matches nothing.
			return matched
		})
	}
}

func (w *Workspace) permissionArgs() ([]string, error) {
	p := w.Profile
	args, err := fault.LookUp(p.PermissionModes, "permission mode", p.PermissionMode)
	if err != nil && p.PermissionMode != "" {
		return nil, p.Blame(err, "permission_mode")
	}
	if os.Geteuid() == 0 && slices.Contains(p.RefusedAsRoot, p.PermissionMode) {
		return nil, fault.New(fault.Validation, "%s refuses %s as root", p.Name, strings.Join(args, " ")).
			Suggest(`Name the tools that need no approval instead: allow = ["Bash", "Edit", "Write"]. ` +
				`Or run the tests as another user.`)
	}
	if len(w.Allow) == 0 {
		return args, nil
	}
	if p.AllowFlag == "" {
		return nil, fault.New(fault.Validation, "%s has no list of allowed tools", p.Name).
			Suggest(`Use the permission mode "skip", or approve each call.`)
	}
	return append(slices.Clone(args), p.AllowFlag+"="+strings.Join(w.Allow, ",")), nil
}
