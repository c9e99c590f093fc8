package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
)

// EnvFlag has the values of the flag --env.
type EnvFlag struct{ assignments []string }

// AddTo adds the flag.
func (e *EnvFlag) AddTo(flags *pflag.FlagSet) {
	flags.StringArrayVarP(&e.assignments, "env", "e", nil, "set a variable, as NAME=VALUE")
}

// Variables returns the values by their names.
func (e *EnvFlag) Variables() (map[string]string, error) {
	env := map[string]string{}
	for _, assignment := range e.assignments {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fault.New(fault.Validation, "--env takes NAME=VALUE, not %s", fault.Quote(assignment))
		}
		env[name] = value
	}
	return env, nil
}

// Program is a program to run in this process, as a command line describes it.
type Program struct {
	Command    string
	Args       []string
	Env        map[string]string
	Dir        string
	Cols, Rows int
}

// Params returns the program as the parameters of a method.
func (p Program) Params() sdk.Params {
	return sdk.Params{"command": p.Command, "args": p.Args, "env": p.Env, "cwd": p.Dir, "cols": p.Cols, "rows": p.Rows}
}

// AddProgramFlags is for a command whose arguments are a program to run in this process. It returns the function that
// joins those arguments with the flags.
func AddProgramFlags(command *cobra.Command) func(args []string) (Program, error) {
	flags := command.Flags()
	flags.SetInterspersed(false) // What follows the program's name is the program's.
	var envFlag EnvFlag
	envFlag.AddTo(flags)
	dir := flags.String("dir", "", "the working directory")
	cols := flags.Int("cols", 80, "the width")
	rows := flags.Int("rows", 24, "the height")
	return func(args []string) (Program, error) {
		if len(args) == 0 {
			return Program{}, UsageError(command)
		}
		env, err := envFlag.Variables()
		return Program{Command: args[0], Args: args[1:], Env: env, Dir: *dir, Cols: *cols, Rows: *rows}, err
	}
}
