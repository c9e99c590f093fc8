package sessioncmd

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/server"
)

// createFlags are the flags of create. Those that need no checking go straight into opts.
type createFlags struct {
	opts     sdk.CreateOpts
	env      cli.EnvFlag
	record   bool
	debounce cli.DurationFlag
}

// Create returns the command that starts a program in a new session.
func Create(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:     "create COMMAND [ARGS...]",
		Aliases: []string{"open"},
		Short:   "Start a program, here and with this environment, and make it the current session",
		Long: `Start a program and make it the current session. The flags below count before or after the command,
but --debounce, --graphemes and --theme only before it. Other flags go to the program, as does everything after --.`,
		Example: `  tuiharness create htop
  tuiharness create --name edit --cols 120 vim -n notes.txt
  tuiharness create -- sh -e build.sh`,
		// Cobra would refuse the program's flags, so splitArgs takes ours out first.
		DisableFlagParsing: true,
	}
	var given createFlags
	flags := command.Flags()
	given.env.AddTo(flags)
	flags.StringVar(&given.opts.Dir, "dir", "", "the working directory")
	flags.StringVar(&given.opts.Name, "name", "", "a name for -s")
	flags.IntVar(&given.opts.Cols, "cols", 80, "the width")
	flags.IntVar(&given.opts.Rows, "rows", 24, "the height")
	flags.BoolVar(&given.opts.Graphemes, "graphemes", false, "give an emoji sequence two cells in all")
	flags.StringVar(&given.opts.Theme, "theme", "dark", "the terminal's colours: dark or light")
	flags.Var(&given.debounce, "debounce", "the longest delay with which the program reacts to an input")
	flags.BoolVar(&given.record, "record", false, "record into the state directory")
	flags.StringVar(&given.opts.RecordPath, "record-path", "", "record to this asciicast file")
	command.RunE = func(_ *cobra.Command, args []string) error {
		flags.AddFlagSet(command.InheritedFlags())
		ours, program := splitArgs(flags, args)
		if err := flags.Parse(ours); err != nil {
			return err
		}
		if cli.IsOn(flags, "help") { // Cobra has added this flag.
			return command.Help()
		}
		// To the SDK, a size of 0 would mean the default.
		hasSize := given.opts.Cols != 0 && given.opts.Rows != 0
		if len(program) == 0 || !hasSize {
			return fault.New(fault.Validation, "usage: %s, with a size above 0", command.UseLine())
		}
		opts, err := given.optsFor(program)
		if err != nil {
			return err
		}
		return createSession(c, opts)
	}
	return command
}

func (f createFlags) optsFor(program []string) (sdk.CreateOpts, error) {
	opts := f.opts
	opts.Command = program[0]
	opts.Args = program[1:]
	env, err := f.env.Variables()
	if err != nil {
		return opts, err
	}
	opts.Env = env
	if f.debounce.Milliseconds != nil {
		opts.Debounce = time.Duration(*f.debounce.Milliseconds * float64(time.Millisecond))
	}
	if f.record && opts.RecordPath == "" {
		opts.RecordPath = server.RecordingPath(sdk.StateDir())
	}
	return opts, nil
}

// createdSession is what create prints.
type createdSession struct {
	ID        string `json:"id"`
	Pid       int    `json:"pid"`
	Recording string `json:"recording,omitzero"`
}

func createSession(c *cli.Run, opts sdk.CreateOpts) error {
	if err := c.Connect(); err != nil {
		return err
	}
	session, err := c.Client.CreateWithOpts(c.Ctx, opts)
	if err != nil {
		return err
	}
	return cli.AnnounceSession(session.ID, createdSession{ID: session.ID, Pid: session.Pid, Recording: opts.RecordPath})
}

// splitArgs takes our flags, with their values, out of a program's command line.
func splitArgs(flags *pflag.FlagSet, args []string) (ours, program []string) {
	for index := 0; index < len(args); index++ {
		arg := args[index]
		if arg == "--" {
			return ours, append(program, args[index+1:]...)
		}
		name, _, hasValue := strings.Cut(arg, "=")
		flag := cli.FindFlag(flags, name)
		isFlagBeforeCommand := len(program) == 0 && strings.HasPrefix(arg, "-")
		if !isFlagBeforeCommand && !countsAfterCommand(flag) {
			program = append(program, arg)
			continue
		}
		ours = append(ours, arg)
		valueFollows := cli.TakesValue(flag) && !hasValue
		if valueFollows && index+1 < len(args) {
			index++
			ours = append(ours, args[index])
		}
	}
	return ours, program
}

// onlyBeforeCommand has the flags that go to the program when they follow it. Many programs have -h and -s, and a
// command line that passes one of the others to its program must keep its meaning.
var onlyBeforeCommand = []string{"help", "session", "graphemes", "debounce", "theme"}

func countsAfterCommand(flag *pflag.Flag) bool {
	return flag != nil && !slices.Contains(onlyBeforeCommand, flag.Name)
}
