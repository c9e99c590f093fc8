package mcp

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

// launchFailed starts the error of every tool that starts a program.
const launchFailed = "Launch failed: "

func launchTool(config Config) tool {
	const description = "Start a program in a new terminal, " +
		"and return its sessionId and its first screen once it has drawn. " +
		"No shell is involved: put each argument in args. Without a command it runs %s. " +
		"A program that fails at once is an error with its exit code and screen. At most %d sessions can be open."
	defaultCommand := fault.Quote(strings.Join(config.Command, " "))
	return tool{
		name:        "tui_launch",
		title:       "Launch TUI",
		hints:       openWorld,
		description: fmt.Sprintf(description, defaultCommand, config.MaxSessions),
		help: []argumentHelp{{
			"command": "The program, as a path or a name on PATH",
			"cwd":     "The working directory. Default: the server's",
			"cols":    fmt.Sprintf("Default %d", agentcore.Cols),
			"rows":    fmt.Sprintf("Default %d", agentcore.Rows),
			"env":     "Variables to add to the server's environment",
			"compact": fmt.Sprintf("%s. It holds for the whole session. Default %t", compactForm, config.Compact),
		}},
	}
}

type launchArgs struct {
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
	Cwd     string            `json:"cwd,omitempty"`
	Cols    *int              `json:"cols,omitempty"`
	Rows    *int              `json:"rows,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	compactArgs
}

type launchResult struct {
	SessionID  string     `json:"sessionId"`
	Pid        int        `json:"pid"`
	Dimensions dimensions `json:"dimensions"`
	// Attach is the command with which a person can watch the session.
	Attach string `json:"attach,omitzero"`
	*screenResult
}

func (r request) launch(args *launchArgs) (any, error) {
	if args.Command == "" {
		args.Command = r.Command[0]
		if args.Args == nil {
			args.Args = r.Command[1:]
		}
	}
	t, pid, err := r.open(opening{method: "spawn", cwd: args.Cwd, compactArgs: args.compactArgs, params: object{
		"command":    args.Command,
		"args":       args.Args,
		"env":        args.Env,
		"cols":       cmp.Or(args.Cols, new(agentcore.Cols)),
		"rows":       cmp.Or(args.Rows, new(agentcore.Rows)),
		"check":      true,
		"settle_ms":  agentcore.LaunchSettleMs,
		"draw_ms":    agentcore.LaunchDrawMs,
		"timeout_ms": agentcore.TimeoutMs,
	}})
	if fault.Is(err, fault.LaunchFailed) {
		return nil, describeFailedLaunch(fault.From(err), args)
	}
	if err != nil {
		return nil, explain(launchFailed, err)
	}
	shown, err := r.read(t, readArgs{})
	if err != nil {
		return nil, err
	}
	return launchResult{
		SessionID:    t.id,
		Pid:          pid,
		Dimensions:   shown.Screen.Dimensions,
		Attach:       t.attach,
		screenResult: shown,
	}, nil
}

// describeFailedLaunch has AgentCore's lines, and then the program's screen or, if it never ran, a suggestion.
func describeFailedLaunch(failure *fault.Error, args *launchArgs) error {
	cause, screen, _ := strings.Cut(failure.Message, "\n\n")
	return toolErrorf(launchFailed+"%s\nCommand: %s\nCWD: %s\nExit code: %s\n\n%s",
		cause,
		commandLine(args.Command, args.Args),
		files.Absolute(args.Cwd),
		exitCodeIn(failure),
		cmp.Or(screen, failure.Suggestion))
}

func exitCodeIn(failure *fault.Error) string {
	// The context holds the table's own type in this process, and a map if the error has come from a daemon.
	var exit struct{ Code *int }
	if err := convert(failure.Context["exit"], &exit); err != nil || exit.Code == nil {
		return "none"
	}
	return strconv.Itoa(*exit.Code)
}
