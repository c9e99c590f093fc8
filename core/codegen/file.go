package codegen

import (
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/testrun"
	"github.com/tuiharness/tuiharness/core/trial"
)

// CheckPath fails if a test cannot be saved at path, so that nobody records one in vain. It makes the directory.
func CheckPath(path string, mayReplace bool) error {
	if err := script.CheckName(path); err != nil {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return fault.File("write the test", path, err)
	case !info.Mode().IsRegular():
		return fault.New(fault.Validation, "%s is not a file", path)
	case !mayReplace:
		return fault.New(fault.Validation, "%s exists already", path).
			Suggest("Choose another name, or set force (--force) to replace it.")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fault.File("write the test", path, err)
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".tuiharness-*")
	if err != nil {
		return fault.File("write the test", path, err)
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// NewScript returns a test of a program, for a file at path.
func NewScript(path string, program trial.Program, steps []script.Step) script.Script {
	env := map[string]string{}
	for name, value := range program.Env {
		if value != nil {
			env[name] = *value
		}
	}
	testDir := filepath.Dir(files.Absolute(path))
	s := script.Script{
		GoPackage: goPackageOf(testDir),
		Command:   program.Name,
		Args:      program.Args,
		Dir:       pathFrom(testDir, files.Absolute(program.Dir)),
		Env:       env,
		Cols:      program.Cols,
		Rows:      program.Rows,
		Steps:     steps,
	}
	if variables := s.Secrets(); len(variables) > 0 {
		s.Comment = "The hidden input comes from the environment: " + strings.Join(variables, ", ") + "."
	}
	return s
}

// Write writes a test in the language that its path calls for.
func Write(path string, s script.Script) error {
	text, err := script.Render(path, s)
	if err != nil {
		return err
	}
	mode := files.Shared
	if strings.HasPrefix(text, "#!") {
		mode |= 0o111
	}
	return files.Write("the test", path, []byte(text), mode)
}

// Script returns the test for a file at path.
func (t *Test) Script(path string) script.Script { return NewScript(path, t.program, t.steps()) }

// Save writes the test and the files of its snapshots.
func (t *Test) Save(path string) error {
	s := t.Script(path)
	if err := Write(path, s); err != nil {
		return err
	}
	for name, content := range t.snapshots() {
		file, err := snapshotPath(path, s, name)
		if err != nil {
			return err
		}
		if err := files.Write("the snapshot", file, []byte(content), files.Shared); err != nil {
			return err
		}
	}
	return nil
}

// snapshotPath returns the file in which the test's runner looks for a snapshot.
func snapshotPath(path string, s script.Script, name string) (string, error) {
	dir, testName := script.SnapshotHome(path, s)
	group, err := testrun.NewGroup(testName, dir, "")
	if err != nil {
		return "", err
	}
	return testrun.SnapshotPath(group, "", name)
}

// pathFrom returns dir as seen from the test's directory, so that the test can move with its project. A directory that
// is far from the test stays absolute.
func pathFrom(testDir, dir string) string {
	relative, err := filepath.Rel(testDir, dir)
	isFar := strings.HasPrefix(filepath.ToSlash(relative), "../../../../")
	if err != nil || isFar {
		return dir
	}
	return relative
}

// goPackageOf returns the package for a test beside the Go files of a directory, or "" if there are none.
func goPackageOf(dir string) string {
	entries, _ := os.ReadDir(dir) // A directory that cannot be read has none.
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly)
		if err == nil {
			return strings.TrimSuffix(file.Name.Name, "_test") + "_test"
		}
	}
	return ""
}
