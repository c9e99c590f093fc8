package agent

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

// Setup is what a test asks of a workspace.
type Setup struct {
	// Cwd, if set, is used as it is instead of a temporary repository.
	Cwd string
	// Copy is a directory whose content the repository starts with. Files are written over that.
	Copy  string
	Files map[string]string
	// BaseEnv is the caller's environment, and Env changes to it, where nil removes.
	BaseEnv map[string]string
	Env     map[string]*string
	// Allow lists the tools that need no approval.
	Allow []string
}

// Workspace is the directories in which an agent runs.
type Workspace struct {
	Setup
	profile *Profile
	// Root is temporary. It holds the others, unless they were given.
	Root           string
	Dir, ConfigDir string
	kept           atomic.Bool
}

// hostOnlyVariables would lead an agent, or git, back to the user's own files.
var hostOnlyVariables = []string{"XDG_*", "GIT_*", "BROWSER"}

// NewWorkspace makes the temporary directories, still empty.
func NewWorkspace(profile *Profile, setup Setup) (*Workspace, error) {
	if err := cmp.Or(setup.check(), checkConfigDir(profile, setup.BaseEnv)); err != nil {
		return nil, err
	}
	parent := cmp.Or(setup.BaseEnv["TMPDIR"], os.TempDir())
	root, err := os.MkdirTemp(realPath(parent), "tuiharness-agent-")
	if err != nil {
		return nil, fault.File("make a workspace in", parent, err)
	}
	w := &Workspace{Setup: setup, profile: profile, Root: root}
	w.Dir, w.ConfigDir = realPath(cmp.Or(setup.Cwd, w.path("work"))), cmp.Or(profile.ConfigDir, w.path("config"))
	for _, dir := range []string{w.path("work"), w.path("home"), w.path("tmp"), w.ConfigDir} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			w.Remove()
			return nil, fault.File("make the directory", dir, err)
		}
	}
	return w, nil
}

func (w *Workspace) path(name string) string { return filepath.Join(w.Root, name) }

// realPath is a directory's name as the agent will see it, which is the name that has to be trusted.
func realPath(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return files.Absolute(dir)
}

func (s Setup) check() error {
	if s.Cwd != "" && (s.Copy != "" || len(s.Files) > 0) {
		return fault.New(fault.Validation, "files and copy are for a temporary workspace, so they cannot go with cwd")
	}
	for name := range s.Files {
		if !filepath.IsLocal(name) {
			return fault.New(fault.Validation, "the file %s is not inside the workspace", fault.Quote(name))
		}
	}
	return nil
}

// checkConfigDir looks at the host's environment too, since the caller may have given a clean one.
func checkConfigDir(profile *Profile, baseEnv map[string]string) error {
	own := []string{baseEnv[profile.ConfigEnv], os.Getenv(profile.ConfigEnv)}
	for _, home := range []string{baseEnv["HOME"], os.Getenv("HOME")} {
		if home != "" {
			own = append(own, home, filepath.Join(home, profile.HomeConfig))
		}
	}
	if profile.ConfigDir != "" && slices.ContainsFunc(own, func(dir string) bool { return dir != "" && realPath(dir) == realPath(profile.ConfigDir) }) {
		return fault.New(fault.Validation, "config_dir is %s, your own configuration, which tests must not change", profile.ConfigDir).
			Suggest("Name a directory for the tests alone, and log in there with tuiharness agent login.")
	}
	return nil
}

// Keep makes Remove do nothing.
func (w *Workspace) Keep() { w.kept.Store(true) }

// Remove deletes what is temporary.
func (w *Workspace) Remove() {
	if w.kept.Load() || os.RemoveAll(w.Root) == nil {
		return
	}
	_ = filepath.WalkDir(w.Root, func(dir string, entry fs.DirEntry, err error) error { // Go's module cache, for one, is read-only
		if err == nil && entry.IsDir() {
			_ = os.Chmod(dir, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(w.Root) // what is still left is in the temporary directory
}

// Fill writes the test's files as a repository's first commit, and merges the profile's settings into the config directory.
func (w *Workspace) Fill(ctx context.Context) error {
	if w.Cwd == "" {
		if err := w.writeFiles(); err != nil {
			return err
		}
		const commit = `git init -q -b main && git config user.name Test && git config user.email test@example.com &&
			git add -A && git commit -q --allow-empty --no-verify -m Start`
		clean := map[string]string{"PATH": w.BaseEnv["PATH"], "HOME": w.path("home"), "GIT_CONFIG_NOSYSTEM": "1"}
		done, err := run(ctx, Command{Name: "/bin/sh", Args: []string{"-c", commit}, Dir: w.Dir, Env: clean}, w.profile.LaunchTimeout())
		if err != nil {
			return err
		}
		if !done.ok() {
			return fault.New(fault.LaunchFailed, "git cannot make the workspace's repository: %s", done.output)
		}
	}
	return w.mergeSettings()
}

// withoutGit hides the .git at the top. A worktree's would lead to the user's repository.
type withoutGit struct{ fs.ReadLinkFS }

func (w withoutGit) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.ReadLinkFS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return name == "." && strings.EqualFold(entry.Name(), ".git") }), err
}

func (w *Workspace) writeFiles() error {
	if w.Copy != "" {
		if err := os.CopyFS(w.Dir, withoutGit{os.DirFS(w.Copy).(fs.ReadLinkFS)}); err != nil {
			source := w.Copy
			if failed, ok := errors.AsType[*fs.PathError](err); ok && !filepath.IsAbs(failed.Path) {
				source = filepath.Join(source, failed.Path)
			}
			return fault.File("copy", source, err)
		}
	}
	root, err := os.OpenRoot(w.Dir) // so that no copied link leads outside
	if err != nil {
		return fault.File("open", w.Dir, err)
	}
	defer root.Close()
	for name, content := range w.Files {
		mode := os.FileMode(0o644)
		if strings.HasPrefix(content, "#!") {
			mode = 0o755
		}
		if err := cmp.Or(root.MkdirAll(filepath.Dir(name), 0o755), root.WriteFile(name, []byte(content), mode), root.Chmod(name, mode)); err != nil {
			return fault.File("write the workspace's file", name, err)
		}
	}
	return nil
}

// environment returns the whole environment of the agent, but for the terminal's part and the caller's changes.
func (w *Workspace) environment(modelURL string) map[string]string {
	env := maps.Clone(w.BaseEnv)
	dropped := w.profile.DropEnv
	if w.profile.ConfigEnv != "" {
		dropped = slices.Concat(dropped, hostOnlyVariables)
	}
	maps.DeleteFunc(env, func(name, _ string) bool {
		return slices.ContainsFunc(dropped, func(pattern string) bool {
			matched, _ := path.Match(pattern, name) // a bad pattern matches nothing
			return matched
		})
	})
	if w.profile.ConfigEnv != "" {
		// Codex sets up no helper programs in a config directory that is inside its own temporary one.
		env["HOME"], env["TMPDIR"], env[w.profile.ConfigEnv] = w.path("home"), w.path("tmp"), w.ConfigDir
		env[hookLogVariable] = w.path(hookLogName)
	}
	added := map[string]string{}
	if modelURL != "" {
		maps.Copy(added, w.profile.Scripted.Env)
		added["NO_PROXY"], added["no_proxy"] = "127.0.0.1,"+env["NO_PROXY"], "127.0.0.1,"+env["no_proxy"]
	}
	maps.Copy(added, w.profile.Env)
	for name, value := range added {
		env[name] = w.expand(value, modelURL)
	}
	return env
}

// Launch returns the command that starts the agent. modelURL is "" for the real service.
func (w *Workspace) Launch(modelURL string) (Command, error) {
	p := w.profile
	permissions, err := w.permissionArgs()
	args := slices.Concat(p.BaseArgs, permissions)
	if modelURL != "" {
		args = append(args, p.Scripted.Args...)
	}
	for index, arg := range args {
		args[index] = w.expand(arg, modelURL)
	}
	return w.command(append(args, p.Args...), modelURL), err
}

func (w *Workspace) command(args []string, modelURL string) Command {
	return Command{Name: w.profile.Command, Args: args, Dir: w.Dir, Env: w.environment(modelURL), Changes: maps.Clone(w.Env)}
}

func (w *Workspace) permissionArgs() (args []string, err error) {
	p := w.profile
	if p.PermissionMode != "" {
		if args, err = fault.LookUp(p.PermissionModes, "permission mode", p.PermissionMode); err != nil {
			return nil, err
		}
	}
	if os.Geteuid() == 0 && slices.Contains(p.RefusedAsRoot, p.PermissionMode) {
		return nil, fault.New(fault.Validation, "%s refuses %s as root", p.Name, strings.Join(args, " ")).
			Suggest(`Name the tools that need no approval instead: allow = ["Bash", "Edit", "Write"]. Or run the tests as another user.`)
	}
	if len(w.Allow) > 0 && p.AllowFlag == "" {
		return nil, fault.New(fault.Validation, "%s has no list of allowed tools", p.Name).Suggest(`Use the permission mode "skip", or approve each call.`)
	}
	if len(w.Allow) > 0 {
		args = append(slices.Clone(args), p.AllowFlag+"="+strings.Join(w.Allow, ","))
	}
	return args, nil
}
