package proc

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// Command is a program to run.
type Command struct {
	Name string
	Args []string
	// Dir is the working directory. A relative one is taken from the host's.
	Dir string
	// Env is the whole environment. Name is looked up in its PATH, not the host's.
	Env map[string]string
}

// validate refuses what no system can pass to a program.
func (c Command) validate() error {
	for name, value := range c.Env {
		if name == "" || strings.Contains(name, "=") {
			return fault.New(fault.Validation, "%s is not a valid name for an environment variable", fault.Quote(name))
		}
		if hasNUL(name) || hasNUL(value) {
			return fault.New(fault.Validation, "the environment variable %s has a NUL byte", fault.Quote(name))
		}
	}
	for _, text := range slices.Concat([]string{c.Dir, c.Name}, c.Args) {
		if hasNUL(text) {
			return fault.New(fault.Validation, "%s has a NUL byte", fault.Quote(text))
		}
	}
	return nil
}

func hasNUL(text string) bool { return strings.ContainsRune(text, 0) }

// cannotStart is the error for a command that does not start.
func (c Command) cannotStart(reason string) *fault.Error {
	return fault.New(fault.LaunchFailed, "cannot start %s: %s", fault.Quote(c.Name), reason).With("command", c.Name)
}

// cannotEnterDir is the error for a command whose working directory cannot be used.
func (c Command) cannotEnterDir(cause error) *fault.Error {
	const message = "cannot use %s as the working directory: %v"
	return fault.New(fault.LaunchFailed, message, fault.Quote(c.Dir), cause).With("cwd", c.Dir)
}
