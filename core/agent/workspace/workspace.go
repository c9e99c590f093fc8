// Package workspace makes the directories in which an agent runs, and the command line and environment that keep
// it there: a temporary repository, a scratch home, and a config directory with the profile's settings and our hooks.
package workspace

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/local"
)

// Setup is what a test asks of a workspace.
type Setup struct {
	// Cwd, if set, is used as it is instead of a temporary repository.
	Cwd string
	// Copy is a directory whose content the repository starts with. Files are written over that.
	Copy  string
	Files map[string]string
	// BaseEnv is the caller's environment. Env has changes to it, where nil removes a variable.
	BaseEnv map[string]string
	Env     map[string]*string
	// HostEnv is the environment of this process. The agent never gets it. It tells where the user's own
	// configuration and the temporary directory are when BaseEnv is a clean one.
	HostEnv map[string]string
	// Allow lists the tools that need no approval.
	Allow []string
}

// Workspace is the directories in which an agent runs.
type Workspace struct {
	Setup
	Profile *profile.Profile
	// Root is temporary. It holds the other directories, unless they were given.
	Root string
	// Dir is the agent's working directory.
	Dir       string
	ConfigDir string
	// ModelURL is the scripted model's address, or "" for the real service. It is set before Fill.
	ModelURL string
	*lifetime
}

// New makes the temporary directories, which are still empty.
func New(p *profile.Profile, setup Setup) (*Workspace, error) {
	if err := cmp.Or(setup.check(), setup.checkConfigDir(p)); err != nil {
		return nil, err
	}
	parent := cmp.Or(setup.BaseEnv["TMPDIR"], setup.HostEnv["TMPDIR"], local.SystemTempDir())
	root, err := os.MkdirTemp(realPath(parent), rootPrefix)
	if err != nil {
		return nil, fault.File("make a workspace in", parent, err)
	}
	w := &Workspace{Setup: setup, Profile: p, Root: root, lifetime: &lifetime{root: root}}
	if err := w.removeAtExit(); err != nil {
		w.Remove()
		return nil, err
	}
	w.Dir = realPath(cmp.Or(setup.Cwd, w.Path("work")))
	w.ConfigDir = cmp.Or(p.ConfigDir, w.Path("config"))
	for _, dir := range []string{w.Path("work"), w.Path("home"), w.Path("tmp"), w.ConfigDir} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			w.Remove()
			return nil, fault.File("make the directory", dir, err)
		}
	}
	return w, nil
}

// Path returns the path of a file in Root.
func (w *Workspace) Path(name string) string { return filepath.Join(w.Root, name) }

// realPath is a directory's name as the agent will see it, which is the name that has to be trusted.
func realPath(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return files.Absolute(dir)
}

func (s Setup) check() error {
	hasContent := s.Copy != "" || len(s.Files) > 0
	if s.Cwd != "" && hasContent {
		return fault.New(fault.Validation, "files and copy are for a temporary workspace, so they cannot go with cwd")
	}
	for name := range s.Files {
		if !filepath.IsLocal(name) {
			return fault.New(fault.Validation, "the file %s is not inside the workspace", fault.Quote(name))
		}
	}
	return nil
}

// checkConfigDir refuses the directories in which the user keeps their own configuration of the agent.
func (s Setup) checkConfigDir(p *profile.Profile) error {
	if p.ConfigDir == "" {
		return nil
	}
	var own []string
	for _, env := range []map[string]string{s.BaseEnv, s.HostEnv} {
		if dir := env[p.ConfigEnv]; dir != "" {
			own = append(own, dir)
		}
		if home := env["HOME"]; home != "" {
			own = append(own, home, filepath.Join(home, p.HomeConfig))
		}
	}
	for _, dir := range own {
		if realPath(dir) == realPath(p.ConfigDir) {
			const message = "config_dir is %s, your own configuration, which tests must not change"
			refusal := fault.New(fault.Validation, message, p.ConfigDir).
				Suggest("Name a directory for the tests alone, and log in there with tuiharness agent login.")
			return p.Blame(refusal, "config_dir")
		}
	}
	return nil
}

// Fill makes the repository, unless the test has given a directory, and merges the profile's settings into the
// config directory.
func (w *Workspace) Fill(ctx context.Context) error {
	if w.Cwd == "" {
		if err := w.makeRepository(ctx); err != nil {
			return err
		}
	}
	return w.mergeSettings()
}
