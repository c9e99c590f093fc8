package explore

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc/confine"
	"github.com/tuiharness/tuiharness/core/trial"
)

// Sandbox says what an explored program may change. Its paths start from the program's directory.
type Sandbox struct {
	// Copy has files and directories of which each start gets a copy.
	Copy []string
	// Writable has files and directories that the program may really change.
	Writable []string
	// Unconfined lets it write anywhere, and use the network.
	Unconfined bool
}

// scratch is where the program runs. Its working directory has links to what is in the real one, so that relative
// paths still lead to the program's files, and removing one removes only a link.
type scratch struct {
	root string
	// original is the program as the user has given it, and program is as it runs here.
	original, program trial.Program
	// links and copies name the entries of the working directory.
	links  []string
	copies []string
}

const scratchPrefix = "tuiharness-explore-"

// The directories of a scratch.
const (
	workDir      = "work"
	homeDir      = "home"
	temporaryDir = "tmp"
)

func newScratch(program trial.Program, sandbox Sandbox) (*scratch, error) {
	s := &scratch{original: program}
	if err := s.chooseEntries(sandbox); err != nil {
		return nil, err
	}
	policy, err := policyOf(program.Dir, sandbox)
	if err != nil {
		return nil, err
	}
	s.root, err = os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, scratchFailure(err)
	}
	if policy != nil {
		policy.Writable = append(policy.Writable, s.root)
	}
	s.program = s.adopt(program)
	s.program.Confinement = policy
	return s, nil
}

func policyOf(dir string, sandbox Sandbox) (*confine.Policy, error) {
	if sandbox.Unconfined {
		return nil, nil
	}
	if err := confine.Check(); err != nil {
		return nil, fault.New(fault.LaunchFailed, "cannot keep the program from your files and the network: %v", err).
			Suggest("Random keys can delete files and send mail. Where that does no harm, as in a container " +
				"that you throw away, set the option unconfined (--unconfined).")
	}
	policy := &confine.Policy{}
	for _, path := range sandbox.Writable {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if _, err := os.Stat(path); err != nil {
			return nil, fault.New(fault.Validation, "cannot make a path writable: %v", err)
		}
		policy.Writable = append(policy.Writable, path)
	}
	return policy, nil
}

func (s *scratch) chooseEntries(sandbox Sandbox) error {
	entries, err := os.ReadDir(s.original.Dir)
	if err != nil {
		return fault.New(fault.LaunchFailed, "cannot use the working directory: %v", err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	for _, path := range sandbox.Copy {
		name := filepath.Clean(path)
		if !slices.Contains(names, name) {
			return fault.New(fault.Validation, "cannot copy %s: the directory has no such entry", fault.Quote(path))
		}
		s.copies = append(s.copies, name)
	}
	for _, name := range names {
		// Nothing keeps an unconfined program from writing through a link, so it gets only those that it needs.
		isWanted := !sandbox.Unconfined || mentions(s.original, name)
		if isWanted && !slices.Contains(s.copies, name) {
			s.links = append(s.links, name)
		}
	}
	return nil
}

// mentions reports whether a word of the command is a path that starts with a name.
func mentions(program trial.Program, name string) bool {
	return slices.ContainsFunc(append([]string{program.Name}, program.Args...), func(word string) bool {
		first, _, _ := strings.Cut(filepath.ToSlash(filepath.Clean(word)), "/")
		return first == name
	})
}

// adopt returns the program with its directories in the scratch. The variables that the user has set stay.
func (s *scratch) adopt(program trial.Program) trial.Program {
	work := filepath.Join(s.root, workDir)
	home := filepath.Join(s.root, homeDir)
	temporary := filepath.Join(s.root, temporaryDir)
	// ncurses would otherwise wait a second after each Escape.
	escapeDelay := "25"
	env := map[string]*string{
		"PWD": &work, "HOME": &home, "USERPROFILE": &home, "APPDATA": &home, "LOCALAPPDATA": &home,
		"TMPDIR": &temporary, "TEMP": &temporary, "TMP": &temporary, "XDG_RUNTIME_DIR": &temporary,
		"XDG_CONFIG_HOME": nil, "XDG_CACHE_HOME": nil, "XDG_DATA_HOME": nil, "XDG_STATE_HOME": nil,
		"ESCDELAY": &escapeDelay,
	}
	maps.Copy(env, program.Env)
	program.Env = env
	program.Dir = work
	program.Name = s.reach(program.Name)
	program.Args = slices.Clone(program.Args)
	for index, word := range program.Args {
		program.Args[index] = s.reach(word)
	}
	return program
}

// reach makes a path absolute if it leaves the working directory, since the scratch has no link for it.
func (s *scratch) reach(word string) string {
	if strings.HasPrefix(filepath.ToSlash(word), "../") {
		return filepath.Join(s.original.Dir, word)
	}
	return word
}

// reset undoes whatever the program has done, so that every start is like the first.
func (s *scratch) reset() error {
	for _, name := range []string{workDir, homeDir, temporaryDir} {
		dir := filepath.Join(s.root, name)
		if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
			return scratchFailure(err)
		}
	}
	for _, name := range s.links {
		if err := os.Symlink(filepath.Join(s.original.Dir, name), filepath.Join(s.root, workDir, name)); err != nil {
			return scratchFailure(err)
		}
	}
	for _, name := range s.copies {
		if err := copyEntry(filepath.Join(s.original.Dir, name), filepath.Join(s.root, workDir, name)); err != nil {
			return scratchFailure(err)
		}
	}
	return nil
}

func copyEntry(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return os.CopyFS(to, os.DirFS(from))
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, info.Mode().Perm())
}

func (s *scratch) remove() error {
	if err := os.RemoveAll(s.root); err != nil {
		return scratchFailure(err)
	}
	return nil
}

func scratchFailure(cause error) error {
	return fault.New(fault.LaunchFailed, "cannot use a scratch directory: %v", cause)
}
