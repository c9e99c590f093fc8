package mcp

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

var startAgentTool = tool{
	name:  "agent_start",
	title: "Start Agent",
	hints: openWorld,
	description: "Start another coding agent such as claude or codex, or any REPL, to hold a conversation with. " +
		"Returns its sessionId, which the tui_ tools take too: end it with tui_close. " +
		"It has its own settings and login, from the project's e2e.toml.",
	help: []argumentHelp{{
		"agent":          "claude, codex, copilot, opencode, gemini, pi or a profile of e2e.toml. Not for a REPL",
		"command":        "For a REPL: the program",
		"promptPattern":  "For a REPL: a regular expression for its prompt, the text left of the cursor",
		"cwd":            "Default: the server's",
		"permissionMode": "default, or for claude accept_edits or plan",
		"scriptFile":     "To test hooks offline: a JSON file of scripted replies, as a list of {prompt, replies}",
	}},
}

type startAgentArgs struct {
	Agent          string   `json:"agent,omitempty"`
	Command        string   `json:"command,omitempty"`
	PromptPattern  string   `json:"promptPattern,omitempty"`
	Args           []string `json:"args,omitempty"`
	Cwd            string   `json:"cwd,omitempty"`
	PermissionMode string   `json:"permissionMode,omitempty"`
	ScriptFile     string   `json:"scriptFile,omitempty"`
}

type startAgentResult struct {
	SessionID string `json:"sessionId"`
	// Attach is the command with which a person can watch the session.
	Attach string `json:"attach,omitzero"`
	turnResult
}

func (r request) startAgent(args *startAgentArgs) (any, error) {
	params, err := args.launchParams()
	if err != nil {
		return nil, err
	}
	deadline := turnDeadline(nil)
	t, _, err := r.open(opening{method: "agent_launch", params: params, cwd: args.Cwd, isAgent: true})
	if fault.Is(err, fault.Timeout) {
		// The table would suggest a longer timeout, for which this tool has no argument.
		const advice = "For a REPL, compare promptPattern with the text left of the cursor."
		return nil, toolError(launchFailed + fault.From(err).Message + "\n\n" + advice)
	}
	if err != nil {
		return nil, explain(launchFailed, err)
	}
	// The agent may have stopped at a dialog, or be working on a prompt from its arguments.
	turn, err := r.awaitTurn(t, deadline)
	if err != nil {
		return nil, err
	}
	if turn.Status == "done" {
		turn.Status = "ready"
	}
	return startAgentResult{SessionID: t.id, Attach: t.attach, turnResult: turn}, nil
}

// launchParams returns the parameters of the table's agent_launch. Its paths are absolute, because the table may
// be in a daemon that has another working directory.
func (a *startAgentArgs) launchParams() (object, error) {
	isREPL := a.Command != "" && a.PromptPattern != ""
	if a.Agent == "" && !isREPL {
		return nil, toolError("Give agent (such as claude) or, for a REPL, both command and promptPattern.")
	}
	command := a.Command
	if strings.Contains(command, "/") && !filepath.IsAbs(command) {
		command = files.Absolute(filepath.Join(a.Cwd, command))
	}
	params := object{
		"agent":           a.Agent,
		"command":         command,
		"prompt":          a.PromptPattern,
		"args":            a.Args,
		"permission_mode": a.PermissionMode,
		"search_from":     files.Absolute(a.Cwd),
		"allow_dialog":    true,
		"timeout_ms":      agentcore.TimeoutMs,
	}
	if a.ScriptFile != "" {
		rules, err := files.ReadJSON("the script", a.ScriptFile)
		if err != nil {
			return nil, err
		}
		params["script"] = rules
	}
	return params, nil
}

var turnTimeoutHelp = argumentHelp{"timeoutMs": fmt.Sprintf("Default %d", defaultTurnTimeout.Milliseconds())}

var askAgentTool = tool{
	name:  "agent_ask",
	title: "Ask Agent",
	hints: openWorld,
	description: "Give an agent a prompt and wait for its reply. " +
		"The status is done, blocked (by a hook), needs_approval or needs_answer " +
		"(see dialog, and call agent_answer), or running if the time ran out: then call this again without a prompt.",
	help: []argumentHelp{sessionHelp, turnTimeoutHelp, {
		"prompt": "Leave it out to go on waiting. " +
			"An agent runs one that starts with ! as a command, with no approval",
		"interrupt": "First stop the turn that is running",
	}},
}

type askAgentArgs struct {
	sessionArgs
	Prompt    string      `json:"prompt,omitempty"`
	Interrupt bool        `json:"interrupt,omitempty"`
	TimeoutMs *api.Millis `json:"timeoutMs,omitempty"`
}

func (r request) askAgent(args *askAgentArgs) (any, error) {
	replyDeadline := turnDeadline(args.TimeoutMs)
	// A short timeout is meant for the reply, and must not keep the prompt from being sent.
	sendDeadline := time.Now().Add(defaultTurnTimeout)
	t, err := r.useAgent(args.SessionID)
	if err != nil {
		return nil, err
	}
	if args.Interrupt {
		if err := r.call(t, "agent_interrupt", object{"timeout_ms": msUntil(sendDeadline)}, nil); err != nil {
			return nil, err
		}
	}
	if args.Prompt != "" {
		params := object{"prompt": args.Prompt, "wait": false, "timeout_ms": msUntil(sendDeadline)}
		if err := r.call(t, "agent_ask", params, nil); err != nil {
			return nil, err
		}
	}
	return r.awaitTurn(t, replyDeadline)
}

var answerAgentTool = tool{
	name:  "agent_answer",
	title: "Answer Agent",
	hints: openWorld,
	description: "Answer the dialog at which an agent waits, and wait for its reply as agent_ask does. " +
		"Approving lets it run all of dialog.tool, so approve only what you may do yourself.",
	help: []argumentHelp{sessionHelp, turnTimeoutHelp, {
		"approve": "true allows it this once. false refuses, which ends the turn",
		"option":  "Instead of approve: the label of one of the dialog's options, or the line that a REPL asks for",
		"options": "Instead of option, where dialog.multiple is true: the labels of all the options to check",
		"text":    "An answer in your own words, where dialog.takes_text is true. It may go with options",
	}},
}

type answerAgentArgs struct {
	sessionArgs
	Approve   *bool       `json:"approve,omitempty"`
	Option    *string     `json:"option,omitempty"`
	Options   []string    `json:"options,omitempty"`
	Text      *string     `json:"text,omitempty"`
	TimeoutMs *api.Millis `json:"timeoutMs,omitempty"`
}

func (r request) answerAgent(args *answerAgentArgs) (any, error) {
	replyDeadline := turnDeadline(args.TimeoutMs)
	t, err := r.useAgent(args.SessionID)
	if err != nil {
		return nil, err
	}
	params := object{
		"approve": args.Approve, "option": args.Option, "options": args.Options, "text": args.Text,
		"wait": false, "timeout_ms": agentcore.TimeoutMs,
	}
	if err := r.call(t, "agent_answer", params, nil); err != nil {
		return nil, err
	}
	return r.awaitTurn(t, replyDeadline)
}

// useAgent is like the pool's use, but refuses a terminal that agent_start has not opened.
func (r request) useAgent(id string) (*terminal, error) {
	t, err := r.pool.use(id)
	if err != nil {
		return nil, err
	}
	if !t.isAgent {
		return nil, toolErrorf("Session %s holds no conversation. "+
			"Use the tui_ tools on it, or start the program with agent_start.", id)
	}
	return t, nil
}
