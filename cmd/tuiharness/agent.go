package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/server"
)

func commandGroup(use, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(group *cobra.Command, _ []string) error { return group.Help() }}
	group.AddCommand(commands...)
	return group
}

func (c *cli) agent() *cobra.Command {
	return commandGroup("agent", "Drive Claude Code, Codex or a REPL by prompts and approvals",
		c.agentLaunch(),
		c.turnCommand("ask PROMPT", "Submit a prompt, or standard input for -, and print the reply", "agent_ask", "prompt", nil),
		c.turnCommand("wait", "Wait until the agent is idle or needs an answer", "agent_wait", "", nil),
		c.turnCommand("approve", "Allow what the dialog asks for, this once", "agent_answer", "", sdk.Params{"approve": true}),
		c.turnCommand("deny", "Refuse what the dialog asks for", "agent_answer", "", sdk.Params{"approve": false}),
		c.turnCommand("answer OPTION", "Pick the dialog's option by its label", "agent_answer", "option", nil),
		c.turnCommand("interrupt", "Stop the turn that is running", "agent_interrupt", "", nil),
		c.agentEvents(), c.agentCheckAuth(), c.agentLogin(),
	)
}

// profileFlags returns a function that gives the parameters which choose a profile, as they are meant here.
func profileFlags(command *cobra.Command) func(name string) sdk.Params {
	configFile := command.Flags().String("config", "", "an e2e.toml, instead of the one in or above this directory")
	configDir := command.Flags().String("config-dir", "", "the agent's config directory, instead of e2e.toml's")
	return func(name string) sdk.Params {
		return sdk.Params{
			"agent": name, "config_file": fromHere(*configFile), "config_dir": fromHere(*configDir),
			"search_from": files.Absolute(""), "base_env": api.Variables(os.Environ()),
		}
	}
}

// fromHere makes a path mean the same in the daemon, and leaves "" as it is.
func fromHere(path string) string {
	if path == "" {
		return ""
	}
	return files.Absolute(path)
}

// launchFlags is profileFlags with what agent_launch takes besides.
func launchFlags(command *cobra.Command) func(name string) (sdk.Params, error) {
	flags, profile := command.Flags(), profileFlags(command)
	dir := flags.String("dir", "", "the directory to run in")
	script := flags.String("script", "", "a JSON file with the rules of a scripted model, instead of the real service")
	mode := flags.String("permission-mode", "", "default, skip or another of the profile's")
	allow := flags.StringArray("allow", nil, "a tool that needs no approval")
	return func(name string) (sdk.Params, error) {
		params := profile(name)
		params["cwd"], params["permission_mode"], params["allow"] = fromHere(*dir), *mode, *allow
		if *script == "" {
			return params, nil
		}
		rules, err := files.ReadJSON("the script", *script)
		params["script"] = rules
		return params, err
	}
}

func (c *cli) agentLaunch() *cobra.Command {
	command := &cobra.Command{
		Use: "launch [PROFILE] [-- ARGS...]", Short: "Start an agent in a temporary repository, and make it the current session",
		Example: "  tuiharness agent launch claude --script replies.json\n  tuiharness agent ask 'Add a test'\n  tuiharness agent approve",
	}
	launch, flags := launchFlags(command), command.Flags()
	name, keep := flags.String("name", "", "a name for -s"), flags.Bool("keep", false, "leave the repository when the session is closed")
	source := flags.String("copy", "", "a directory whose content the repository starts with")
	command.RunE = func(_ *cobra.Command, args []string) error {
		ours := len(args)
		if dash := command.ArgsLenAtDash(); dash >= 0 {
			ours = dash
		}
		if ours > 1 {
			return fault.New(fault.Validation, "usage: %s", command.UseLine())
		}
		params, err := launch(cmp.Or(args[:ours]...))
		if err != nil {
			return err
		}
		params["args"], params["name"], params["keep"], params["copy"] = args[ours:], *name, *keep, fromHere(*source)
		return c.launchAgent(params)
	}
	return command
}

func (c *cli) launchAgent(params sdk.Params) error {
	if err := c.connect(); err != nil {
		return err
	}
	var launched api.AgentResult
	if err := c.client.Call(c.ctx, "agent_launch", params, &launched); err != nil {
		return err
	}
	id := server.ID(launched.Session)
	return cmp.Or(printJSON(struct {
		ID string `json:"id"`
		api.AgentResult
	}{id, launched}), setCurrent(id))
}

// turnCommand calls a method that returns a turn. Its one argument, if it takes one, is the parameter field.
func (c *cli) turnCommand(use, short, method, field string, fixed sdk.Params) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short}
	timeout, count := timeoutFlag(command, "the profile's"), min(1, len(field))
	return c.onSession(command, count, count, func(id string, args []string) (err error) {
		params := sdk.Params{}
		if field != "" {
			if params[field], err = textOrStdin(args[0]); err != nil {
				return err
			}
		}
		var turn api.Turn
		if err := c.client.CallOn(c.ctx, id, method, &turn, params, fixed, timeout.option()); err != nil {
			return err
		}
		return c.print(turn, describeTurn(turn))
	})
}

func textOrStdin(arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	text, err := io.ReadAll(io.LimitReader(os.Stdin, api.MaxRequestBytes+1))
	if err != nil {
		return "", fault.File("read", "standard input", err)
	}
	return strings.TrimSuffix(string(text), "\n"), nil
}

func describeTurn(turn api.Turn) string {
	lines := []string{turn.Reply}
	if turn.Status != "done" {
		lines = append(lines, "["+turn.Status+"]")
	}
	if turn.Dialog != nil {
		lines = append(lines, turn.Dialog.Text)
		for _, option := range turn.Dialog.Options {
			lines = append(lines, "- "+option)
		}
	}
	return printable(strings.TrimLeft(strings.Join(lines, "\n"), "\n"))
}

// printable keeps a model's words from steering the reader's terminal.
func printable(text string) string {
	return strings.Map(func(char rune) rune {
		if char != '\n' && char != '\t' && (char < ' ' || char >= 0x7f && char < 0xa0) {
			return '\ufffd'
		}
		return char
	}, text)
}

func (c *cli) agentEvents() *cobra.Command {
	command := &cobra.Command{Use: "events [NAME]", Short: "Print the hook events, one JSON object a line"}
	return c.onSession(command, 0, 1, func(id string, args []string) error {
		var result api.EventsResult
		err := c.client.CallOn(c.ctx, id, "agent_events", &result, sdk.Params{"name": cmp.Or(args...)})
		for _, event := range result.Events {
			fmt.Printf("%s\n", event)
		}
		return err
	})
}

// auth runs here and not in the daemon, which has no terminal and stores its sessions' screens.
func (c *cli) auth(params sdk.Params) error {
	result, err := api.Invoke[*api.AuthResult](c.ctx, api.NewRegistry(os.Environ).NewClient(), "agent_auth", params)
	if err != nil {
		return err
	}
	if !result.LoggedIn {
		return fault.New(fault.LoginFailed, "not logged in").Suggest("Run tuiharness agent login.").With("output", result.Output)
	}
	return c.print(result, "logged in")
}

func (c *cli) agentCheckAuth() *cobra.Command {
	command := &cobra.Command{Use: "check-auth [PROFILE]", Short: "Fail unless the agent's config directory has a login", Args: cobra.MaximumNArgs(1)}
	profile := profileFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error { return c.auth(profile(cmp.Or(args...))) }
	return command
}

func (c *cli) agentLogin() *cobra.Command {
	command := &cobra.Command{
		Use: "login [PROFILE]", Short: "Run the agent's own login, for its config directory", Args: cobra.MaximumNArgs(1),
		Long: "Run the agent's own login, for its config directory. Without --browser, it runs in this terminal.\n" +
			"The browser command gets the consent page's URL as its last argument. It prints the URL that the\nprovider redirects to, or goes there itself.",
		Example: "  tuiharness agent login claude\n  tuiharness agent login codex --browser 'node consent.mjs'",
	}
	profile, timeout := profileFlags(command), timeoutFlag(command, "5m")
	browser := command.Flags().String("browser", "", "a shell command that consents")
	ifNeeded := command.Flags().Bool("if-needed", false, "do nothing if there is a login")
	command.RunE = func(_ *cobra.Command, args []string) error {
		params := profile(cmp.Or(args...))
		params["login"], params["timeout_ms"] = "always", timeout.option()["timeout_ms"]
		if *ifNeeded {
			params["login"] = "if_needed"
		}
		if *browser != "" {
			params["browser"] = []string{"/bin/sh", "-c", *browser + ` "$1"`, "browser"}
		}
		return c.auth(params)
	}
	return command
}
