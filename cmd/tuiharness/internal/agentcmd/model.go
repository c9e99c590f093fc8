package agentcmd

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/local"
)

// Model returns the command that serves a scripted model.
func Model(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "model SCRIPT [-- COMMAND...]",
		Short: "Serve a scripted model on loopback, and print its address",
		Long: `Serve a scripted model on loopback, and print its address. It speaks Anthropic Messages,
OpenAI Responses and Chat Completions, and Gemini, and runs until it is interrupted.

With a command, it runs that with the variables that lead it to the model, and ends with
its exit code. That is 1 if the command has succeeded although the script had no reply to it.`,
		Example: `  tuiharness model replies.json
  tuiharness model replies.json -- claude -p 'Add a test'
  tuiharness model replies.json -- codex exec 'Add a test'`,
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		hasCommand := len(args) > 1 && command.ArgsLenAtDash() == 1
		if len(args) != 1 && !hasCommand {
			return cli.UsageError(command)
		}
		return serveModel(c, args[0], args[1:])
	}
	return command
}

func serveModel(c *cli.Run, script string, command []string) error {
	ctx, stop := local.UntilTerminated(c.Ctx)
	defer stop()
	client := cli.InProcess()
	model, err := api.Invoke[*api.ModelResult](ctx, client, "model_start", sdk.Params{"script": script})
	if err != nil {
		return err
	}
	if len(command) == 0 {
		if err := c.Print(model, model.URL); err != nil {
			return err
		}
		<-ctx.Done()
		return nil
	}
	if err := runAgainst(ctx, model, command); err != nil {
		return err
	}
	sent, err := api.Invoke[*api.RequestsResult](ctx, client, "model_requests", sdk.Params{"model": model.Model})
	if err != nil {
		return err
	}
	for _, request := range sent.Requests {
		if request.Unscripted != "" {
			return fault.New(fault.Unscripted, "%s", request.Unscripted)
		}
	}
	return nil
}

func runAgainst(ctx context.Context, model *api.ModelResult, command []string) error {
	args := command[1:]
	name := filepath.Base(command[0])
	if strings.TrimSuffix(name, filepath.Ext(name)) == "codex" {
		args = slices.Concat(model.CodexArgs, args)
	}
	child := exec.CommandContext(ctx, command[0], args...)
	child.Stdin = os.Stdin
	child.Stdout = os.Stdout
	child.Stderr = os.Stderr
	child.Env = os.Environ()
	for name, value := range model.Env {
		child.Env = append(child.Env, name+"="+value)
	}
	err := child.Run()
	exit, hasRun := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return cli.SilentExit(cli.ExitInterrupted)
	case hasRun:
		return cli.SilentExit(max(exit.ExitCode(), cli.ExitOther)) // The code is -1 after a signal.
	case err != nil:
		return fault.New(fault.LaunchFailed, "cannot run %s: %v", fault.Quote(command[0]), err)
	default:
		return nil
	}
}

// Script returns the command that makes a model's script from a conversation.
func Script(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "script TRANSCRIPT",
		Short: "Turn the transcript of an agent's session into a script for the scripted model",
		Long: `Turn the transcript of an agent's session into a script, with which the scripted model says
and calls what the real one has. It takes a session's file of Claude Code, Codex, Copilot CLI,
Gemini CLI, pi or Qwen Code, or what opencode export prints.`,
		Example: "  tuiharness script ~/.claude/projects/PROJECT/SESSION.jsonl -o bug.json",
		Args:    cobra.ExactArgs(1),
	}
	output := command.Flags().StringP("output", "o", "", "the file to write, instead of standard output")
	command.RunE = func(_ *cobra.Command, args []string) error {
		params := sdk.Params{"path": args[0]}
		converted, err := api.Invoke[api.TranscriptResult](c.Ctx, cli.InProcess(), "script_from_transcript", params)
		if err != nil {
			return err
		}
		var script bytes.Buffer
		if err := json.Indent(&script, converted.Script, "", "  "); err != nil {
			return err
		}
		if *output == "" {
			fmt.Println(&script)
			return nil
		}
		return c.Done(files.Write("the script", *output, append(script.Bytes(), '\n'), files.Shared))
	}
	return command
}
