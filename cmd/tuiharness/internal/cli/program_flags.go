package cli

import (
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
)

// AddProgramFlags is for a command whose arguments are a program to run in this process. It returns the function that
// turns them into a method's parameters.
func AddProgramFlags(command *cobra.Command) func(args []string) (sdk.Params, error) {
	flags := command.Flags()
	flags.SetInterspersed(false) // What follows the program's name is the program's.
	variables := flags.StringArrayP("env", "e", nil, "set a variable, as NAME=VALUE")
	dir := flags.String("dir", "", "the working directory")
	cols := flags.Int("cols", 80, "the width")
	rows := flags.Int("rows", 24, "the height")
	return func(args []string) (sdk.Params, error) {
		if len(args) == 0 {
			return nil, UsageError(command)
		}
		env, err := ParseVariables(*variables)
		return sdk.Params{
			"command": args[0],
			"args":    args[1:],
			"env":     env,
			"cwd":     *dir,
			"cols":    *cols,
			"rows":    *rows,
		}, err
	}
}

// ParseVariables reads the values of the flag --env.
func ParseVariables(variables []string) (map[string]string, error) {
	env := map[string]string{}
	for _, variable := range variables {
		name, value, ok := strings.Cut(variable, "=")
		if !ok {
			return nil, fault.New(fault.Validation, "--env takes NAME=VALUE, not %s", fault.Quote(variable))
		}
		env[name] = value
	}
	return env, nil
}
