package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// commitSteps are the arguments of the git commands that make a repository with one commit.
var commitSteps = [][]string{
	{"init", "-q", "-b", "main"},
	{"config", "user.name", "Test"},
	{"config", "user.email", "test@example.com"},
	{"add", "-A"},
	{"commit", "-q", "--allow-empty", "--no-verify", "-m", "Start"},
}

// makeRepository writes the test's files as the first commit of a new repository.
func (w *Workspace) makeRepository(ctx context.Context) error {
	if err := w.copyDirectory(); err != nil {
		return err
	}
	if err := w.writeFiles(); err != nil {
		return err
	}
	for _, args := range commitSteps {
		if err := w.runGit(ctx, args); err != nil {
			return err
		}
	}
	return nil
}

// runGit gives git nothing of the user's but the PATH.
func (w *Workspace) runGit(ctx context.Context, args []string) error {
	env := map[string]string{"HOME": w.Path("home"), "GIT_CONFIG_NOSYSTEM": "1"}
	for name, value := range w.BaseEnv {
		if local.SameVariable(name, "PATH") {
			env["PATH"] = value
		}
	}
	result, err := Command{Name: "git", Args: args, Dir: w.Dir, Env: env}.Run(ctx, w.Profile.LaunchTimeout())
	if err != nil {
		return err
	}
	if !result.Succeeded() {
		return fault.New(fault.LaunchFailed, "git cannot make the workspace's repository: %s", result.Output)
	}
	return nil
}

// withoutGit hides the .git at the top. A worktree's would lead to the user's repository.
type withoutGit struct{ fs.ReadLinkFS }

func (w withoutGit) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.ReadLinkFS, name)
	if name == "." {
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), ".git") })
	}
	return entries, err
}

func (w *Workspace) copyDirectory() error {
	if w.Copy == "" {
		return nil
	}
	err := os.CopyFS(w.Dir, withoutGit{os.DirFS(w.Copy).(fs.ReadLinkFS)})
	if err == nil {
		return nil
	}
	source := w.Copy
	if failed, ok := errors.AsType[*fs.PathError](err); ok && !filepath.IsAbs(failed.Path) {
		source = filepath.Join(source, failed.Path)
	}
	return fault.File("copy", source, err)
}

// writeFiles goes through an os.Root, so that no copied link leads outside the workspace.
func (w *Workspace) writeFiles() error {
	root, err := os.OpenRoot(w.Dir)
	if err != nil {
		return fault.File("open", w.Dir, err)
	}
	defer root.Close()
	for name, content := range w.Files {
		if err := writeFile(root, name, content); err != nil {
			return fault.File("write the workspace's file", name, err)
		}
	}
	return nil
}

func writeFile(root *os.Root, name, content string) error {
	mode := os.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if err := root.WriteFile(name, []byte(content), mode); err != nil {
		return err
	}
	return root.Chmod(name, mode) // A copied file would keep its own mode.
}
