//go:build unix

package proc

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc/internal/child"
)

// defaultPath is searched when the program's environment has no PATH.
const defaultPath = "/usr/local/bin:/usr/bin:/bin"

// resolve finds a command's working directory and its executable.
func (c Command) resolve() (child.Program, error) {
	dir, err := usableDir(c.Dir)
	if err != nil {
		return child.Program{}, c.cannotEnterDir(err)
	}
	path, err := c.findExecutable(dir)
	if err != nil {
		return child.Program{}, err
	}
	program := child.Program{Path: path, Dir: dir, Argv: append([]string{c.Name}, c.Args...)}
	for name, value := range c.Env {
		program.Env = append(program.Env, name+"="+value)
	}
	return program, nil
}

// Executable returns the path of the file that the command would run.
func (c Command) Executable() (string, error) {
	program, err := c.resolve()
	return program.Path, err
}

// usableDir returns the absolute path of a directory that a process can change to.
func usableDir(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	// The suffix makes the check fail for a file that is not a directory.
	return absolute, unix.Access(absolute+"/.", unix.X_OK)
}

// findExecutable looks for the program as a shell in dir would.
func (c Command) findExecutable(dir string) (string, error) {
	if strings.Contains(c.Name, "/") {
		path := relativeTo(dir, c.Name)
		if err := checkExecutable(path); err != nil {
			return "", c.execFailure(err)
		}
		return path, nil
	}
	searchPath, ok := c.Env["PATH"]
	if !ok {
		searchPath = defaultPath
	}
	for _, folder := range filepath.SplitList(searchPath) {
		path := relativeTo(dir, filepath.Join(folder, c.Name))
		if checkExecutable(path) == nil {
			return path, nil
		}
	}
	return "", c.notFound("not found in PATH").With("path", searchPath)
}

// relativeTo does not use filepath.Join, which would resolve ".." without regard to symbolic links.
func relativeTo(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return dir + "/" + path
}

func checkExecutable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return errors.Unwrap(err) // The wrapper only repeats the path.
	}
	if info.IsDir() {
		return unix.EISDIR
	}
	return unix.Access(path, unix.X_OK)
}

// execFailure explains the errno with which the system has refused to run a command.
func (c Command) execFailure(cause error) error {
	switch {
	case errors.Is(cause, fs.ErrNotExist):
		return c.notFound(cause.Error())
	case errors.Is(cause, unix.ENOEXEC):
		return c.cannotStart(cause.Error()).Suggest("If it is a script, give it a #! line.")
	default:
		return c.cannotStart(cause.Error())
	}
}

// notFound is cannotStart for a command whose file is missing.
func (c Command) notFound(reason string) *fault.Error {
	err := c.cannotStart(reason)
	switch {
	case strings.Contains(c.Name, " "):
		return err.Suggest(`The command is one program, not a shell line. ` +
			`Pass its arguments separately, or run ["sh", "-c", line].`)
	case strings.Contains(c.Name, "/"):
		return err.Suggest("Check the path, which starts from the program's working directory unless it is absolute. " +
			"For a script, check the interpreter in its #! line too.")
	default:
		return err.Suggest("Check that the program, and the interpreter in its #! line, are installed. " +
			"For a file in the working directory, put ./ before its name.")
	}
}
