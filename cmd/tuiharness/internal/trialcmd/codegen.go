package trialcmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/codegen"
	"github.com/tuiharness/tuiharness/core/codegen/recording"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/trial"
)

// codegenOptions are the flags of codegen that are not about the program.
type codegenOptions struct {
	output, from         string
	force, noReplay      bool
	snapshotKey, stopKey string
	// hasFixedSize says that --cols or --rows was given.
	hasFixedSize bool
}

// Codegen returns the command that writes a test from what a person does in a program.
func Codegen(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "codegen -o FILE [flags] -- COMMAND [ARGS...]",
		Short: "Use a program in this terminal, and get what you did as a test",
		Long: `Run a program in this terminal, and write what you do as a test, with assertions on what it shows.
FILE ends in .py for pytest, .test.ts for vitest, _test.go for Go, or .sh for a shell.

Afterwards the program is run again, at least twice and with the same input, to find what differs between runs.
Use --no-replay if it must not do its work again. Unless you give a size, the program gets all of your
terminal but the last row, which names codegen's own keys.`,
		Example: "  tuiharness codegen -o tests/test_order.py -- python3 menu.py\n" +
			"  tuiharness codegen -o order.test.ts --from order.cast -- python3 menu.py",
	}
	var options codegenOptions
	flags := command.Flags()
	flags.StringVarP(&options.output, "output", "o", "", "the test's `file`")
	flags.BoolVar(&options.force, "force", false, "replace the file if it exists")
	flags.BoolVar(&options.noReplay, "no-replay", false, "do not run the program again")
	flags.StringVar(&options.from, "from", "", "take the input from this asciicast `file`")
	flags.StringVar(&options.snapshotKey, "snapshot-key", `Ctrl+\`, "the `key` that adds a snapshot")
	flags.StringVar(&options.stopKey, "stop-key", "Ctrl+]", "the `key` that ends the recording")
	programOf := cli.AddProgramFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		program, err := programOf(args)
		if err != nil {
			return err
		}
		if options.output == "" {
			return cli.UsageError(command)
		}
		options.hasFixedSize = flags.Changed("cols") || flags.Changed("rows")
		return generateTest(c, trialProgram(program), options)
	}
	return command
}

// trialProgram adds this process's environment to what the command line gives.
func trialProgram(given cli.Program) trial.Program {
	program := trial.Program{
		Name:    given.Command,
		Args:    given.Args,
		Dir:     given.Dir,
		BaseEnv: local.Variables(os.Environ()),
		Cols:    given.Cols,
		Rows:    given.Rows,
		Theme:   screen.Themes["dark"],
	}
	if program.Dir != "" {
		program.Dir = local.Absolute(program.Dir)
		program.BaseEnv["PWD"] = program.Dir
	}
	for name, value := range given.Env {
		program = program.WithVariable(name, value)
	}
	return program
}

func generateTest(c *cli.Run, program trial.Program, options codegenOptions) error {
	if err := term.CheckSize(program.Cols, program.Rows); err != nil {
		return err
	}
	if err := codegen.CheckPath(options.output, options.force); err != nil {
		return err
	}
	recorded, mayReplay, err := recordFor(c, program, options)
	if err != nil {
		return err
	}
	test := codegen.New(program, recorded)
	// The test is saved before the replay too, so that nothing that happens then can lose it.
	if err := saveTest(test, options.output); err != nil {
		return err
	}
	if options.noReplay || !mayReplay {
		return reportTest(c, test, options.output, 0)
	}

	cli.Note("%s now runs again with the same input, 2 to %d times\nCtrl+C or --no-replay skips that",
		filepath.Base(program.Name), codegen.MostReplays)
	ctx, finishProgress := cli.ShowProgress(c.Ctx)
	runs, err := test.Replay(ctx)
	finishProgress()
	if err != nil {
		return replayFailure(c, err, options.output)
	}
	if err := saveTest(test, options.output); err != nil {
		return err
	}
	return reportTest(c, test, options.output, runs)
}

func replayFailure(c *cli.Run, cause error, path string) error {
	if c.Ctx.Err() != nil {
		return fault.New(fault.Cancelled, "the replay was interrupted, so %s has the test as it was recorded", path)
	}
	return fault.New(fault.AssertionFailed, "the replay has not passed: %s", fault.From(cause).Message).
		Suggest("%s has the test as it was recorded. Has the first run changed files that the program reads?", path)
}

// recordFor returns the recording, and whether the person is still there to see a replay.
func recordFor(c *cli.Run, program trial.Program, options codegenOptions) (*recording.Recording, bool, error) {
	if options.from != "" {
		recorded, err := recording.FromCast(options.from)
		return recorded, true, err
	}
	ctx, stop := local.UntilTerminated(c.Ctx)
	defer stop()
	recorded, err := recordInTerminal(ctx, program, options)
	return recorded, ctx.Err() == nil, err
}

// saveTest prints a test that it cannot write.
func saveTest(test *codegen.Test, path string) error {
	err := test.Save(path)
	if err == nil {
		return nil
	}
	text, _ := script.Render(path, test.Script(path)) // The name has been checked.
	fmt.Print(text)
	return fault.From(err).Suggest("The test is printed above.")
}

// testReport is what codegen prints with --json.
type testReport struct {
	Path    string   `json:"path"`
	Replays int      `json:"replays"`
	Secrets []string `json:"secrets"`
}

func reportTest(c *cli.Run, test *codegen.Test, path string, replays int) error {
	for _, step := range test.Unrepeated() {
		cli.Note("the replay differs from the recording after %s, so the test asserts less there", step)
	}
	report := testReport{Path: path, Replays: replays, Secrets: append([]string{}, test.Variables()...)}
	text := "wrote " + path + ", which has not been replayed"
	if replays > 0 {
		text = "wrote " + path + ", which has passed its replay"
	}
	if len(report.Secrets) > 0 {
		text += "\nit takes the hidden input from " + strings.Join(report.Secrets, ", ")
	}
	return c.Print(report, text)
}
