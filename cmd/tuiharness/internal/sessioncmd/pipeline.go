package sessioncmd

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/bom"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

// Pipeline returns the command that runs several steps in one call.
func Pipeline(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "pipeline [JSON | FILE | -]",
		Short: "Run a list of steps, and print their results as JSON",
		Long: `Run a JSON list of steps, from the argument, a file or standard input. The types are screenshot,
type (text), press (keys), exec (input), wait (text, gone, regex or stable) and sleep (ms).
A step that fails has an error in its result, and the exit code is still 0 without --fail-on-error.
An exec step does not fail because its command exits with another code than 0.`,
		Example: `  tuiharness pipeline '[{"type":"press","keys":"Down"},{"type":"screenshot"}]'`,
	}
	stopOnError := command.Flags().Bool("stop-on-error", false, "run no step after one that fails")
	failOnError := command.Flags().Bool("fail-on-error", false, "exit with the code of the first step that fails")
	return c.OnSession(command, cli.OptionalArg, func(id string, args []string) error {
		source := "-"
		if len(args) > 0 {
			source = args[0]
		}
		steps, err := readSteps(source)
		if err != nil {
			return err
		}
		var results json.RawMessage
		params := sdk.Params{"steps": steps, "stop_on_error": *stopOnError}
		if err := c.Client.CallOn(c.Ctx, id, "pipeline", &results, params); err != nil {
			return err
		}
		if err := cli.PrintJSON(results); err != nil {
			return err
		}
		if !*failOnError {
			return nil
		}
		c.JSON = false // The results are the one JSON value on standard output, so an error goes to standard error.
		return firstFailure(results)
	})
}

// firstFailure returns the error of the first step that has failed, or nil.
func firstFailure(results json.RawMessage) error {
	var ran api.PipelineResult
	if err := json.Unmarshal(results, &ran); err != nil {
		return fault.From(err)
	}
	for _, step := range ran.Results {
		if step.Error != "" {
			return fault.New(step.Code, "steps[%d] failed: %s", step.Step, step.Error)
		}
	}
	return nil
}

// readSteps returns the JSON of a pipeline. What its steps mean is checked by the daemon.
func readSteps(source string) (json.RawMessage, error) {
	reader, err := openSteps(source)
	if err != nil {
		return nil, fault.File("read the pipeline", source, err)
	}
	defer reader.Close()
	text, err := io.ReadAll(io.LimitReader(bom.NewReader(reader), api.MaxRequestBytes+1))
	switch {
	case err != nil:
		return nil, fault.File("read the pipeline", source, err)
	case len(text) > api.MaxRequestBytes:
		return nil, fault.New(fault.LimitExceeded, "the pipeline is larger than %d bytes", api.MaxRequestBytes)
	case !utf8.Valid(text):
		return nil, fault.New(fault.Validation, "the pipeline is not UTF-8")
	}
	if line, err := files.FindSyntaxError(text); err != nil {
		const problem = "the pipeline is not valid JSON: on line %d, in steps[%d]: %v"
		return nil, fault.New(fault.Validation, problem, line, countWholeSteps(text), err)
	}
	return text, nil
}

// openSteps takes JSON, "-" for standard input, or the path of a file.
func openSteps(source string) (io.ReadCloser, error) {
	start := bytes.TrimSpace(bom.TrimUTF8([]byte(source)))
	switch {
	case bytes.HasPrefix(start, []byte("[")), bytes.HasPrefix(start, []byte("{")):
		return io.NopCloser(strings.NewReader(source)), nil
	case source == "-":
		return io.NopCloser(os.Stdin), nil
	default:
		return os.Open(source)
	}
}

// countWholeSteps counts the steps before a syntax error.
func countWholeSteps(text []byte) int {
	decoder := json.NewDecoder(bytes.NewReader(text))
	_, _ = decoder.Token() // This skips the opening bracket. If it fails, so does the first step.
	count := 0
	for {
		var step json.RawMessage
		if err := decoder.Decode(&step); err != nil {
			return count
		}
		count++
	}
}
