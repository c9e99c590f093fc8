package proc

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/windows"

	"github.com/tuiharness/tuiharness/core/fault"
)

// runnable are the extensions of the files that run without an interpreter being named, in their usual order.
var runnable = []string{".com", ".exe", ".bat", ".cmd"}

// program is a command as CreateProcess takes it.
type program struct {
	path, commandLine, dir string
	environment            []uint16
}

// resolve finds a command's working directory and its executable, and writes its command line.
func (c Command) resolve() (program, error) {
	dir, path, err := c.locate()
	if err != nil {
		return program{}, err
	}
	executable, line, err := c.commandLine(path)
	if err != nil {
		return program{}, err
	}
	return program{path: executable, commandLine: line, dir: dir, environment: c.environmentBlock()}, nil
}

// Executable returns the path of the file that the command would run.
func (c Command) Executable() (string, error) {
	_, path, err := c.locate()
	return path, err
}

func (c Command) locate() (dir, path string, err error) {
	dir, err = usableDir(c.Dir)
	if err != nil {
		return "", "", c.cannotEnterDir(err)
	}
	path, err = c.findExecutable(dir)
	return dir, path, err
}

func usableDir(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(absolute)
	if err != nil {
		return "", errors.Unwrap(err) // The wrapper only repeats the path.
	}
	if !info.IsDir() {
		return "", errors.New("not a directory")
	}
	return absolute, nil
}

// findExecutable looks for the program as PowerShell in dir would: a bare name is not looked for in dir itself.
func (c Command) findExecutable(dir string) (string, error) {
	if strings.ContainsAny(c.Name, `\/:`) {
		path := fullPath(dir, c.Name)
		// A file with any other extension may be a program too, which only the system can tell.
		return c.firstFile(append(c.candidates(path), path), "there is no such file")
	}
	searchPath, ok := c.variable("PATH")
	if !ok {
		searchPath = systemDir()
	}
	var candidates []string
	for _, folder := range filepath.SplitList(searchPath) {
		if folder != "" {
			candidates = append(candidates, c.candidates(fullPath(dir, folder+`\`+c.Name))...)
		}
	}
	path, err := c.firstFile(candidates, "not found in PATH")
	if err != nil {
		return "", fault.From(err).With("path", searchPath)
	}
	return path, nil
}

func (c Command) firstFile(candidates []string, reasonForNone string) (string, error) {
	for _, path := range candidates {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path, nil
		}
	}
	return "", c.cannotStart(reasonForNone).Suggest(`Check that the program is installed. The command is one ` +
		`program: for a shell line, or a built-in command such as dir, run ["cmd", "/c", line].`)
}

// candidates returns the files that a path may stand for. One without an extension is none of them, since npm and
// others put a script for sh there, beside their batch file.
func (c Command) candidates(path string) []string {
	if slices.Contains(runnable, extensionOf(path)) {
		return []string{path}
	}
	listed, _ := c.variable("PATHEXT")
	extensions := runnable
	if listed != "" {
		extensions = strings.Split(strings.ToLower(listed), ";")
	}
	var paths []string
	for _, extension := range extensions {
		if slices.Contains(runnable, extension) {
			paths = append(paths, path+extension)
		}
	}
	return paths
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// fullPath also drops the dots and spaces at the end that Windows ignores, and which would hide a file's extension.
func fullPath(dir, path string) string {
	switch {
	case filepath.VolumeName(path) != "":
	case os.IsPathSeparator(path[0]):
		path = filepath.VolumeName(dir) + path
	default:
		path = dir + `\` + path
	}
	full, err := filepath.Abs(path)
	if err != nil {
		return "" // It is no valid path, so it names no file.
	}
	return full
}

func systemDir() string {
	dir, _ := windows.GetSystemDirectory() // It fails only without memory.
	return dir
}

// variable looks a name up without regard to its case.
func (c Command) variable(name string) (value string, ok bool) {
	for _, candidate := range slices.Sorted(maps.Keys(c.Env)) {
		if strings.EqualFold(candidate, name) {
			return c.Env[candidate], true
		}
	}
	return "", false
}

// environmentBlock has each variable once, sorted without regard to case, as CreateProcess asks. It adds SystemRoot if
// that is missing, because sockets and random numbers do not work without it.
func (c Command) environmentBlock() []uint16 {
	root, _ := windows.GetSystemWindowsDirectory() // It fails only without memory.
	entries := map[string]string{"SYSTEMROOT": "SystemRoot=" + root}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(c.Env))) {
		entries[strings.ToUpper(name)] = name + "=" + c.Env[name]
	}
	var block []uint16
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		block = append(block, windows.StringToUTF16(entries[key])...) // validate has refused a NUL.
	}
	return append(block, 0)
}
