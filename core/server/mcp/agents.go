package mcp

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

// defaultTurn is within the minute after which clients give up on a call.
const defaultTurn = 45 * time.Second

// turnDeadline spans all steps of a call.
func turnDeadline(timeout *api.Millis) time.Time {
	if timeout == nil {
		return time.Now().Add(defaultTurn)
	}
	return time.Now().Add(time.Duration(*timeout))
}

func msUntil(deadline time.Time) int64 { return max(0, time.Until(deadline).Milliseconds()) }

func (s *Server) addAgentTools() {
	addTool(s, "agent_start", "Start Agent", openWorld,
		"Start another coding agent (claude or codex), or any REPL, to hold a conversation with. Returns its sessionId, which the tui_ tools take too: "+
			"end it with tui_close. It has its own settings and login, from the project's e2e.toml.", request.startAgent)
	addTool(s, "agent_ask", "Ask Agent", openWorld,
		"Give an agent a prompt and wait for its reply. The status is done, needs_approval or needs_answer (see dialog, and call agent_answer), "+
			"or running if the time ran out: then call this again without a prompt.", request.askAgent)
	addTool(s, "agent_answer", "Answer Agent", openWorld,
		"Answer the dialog at which an agent waits, and wait for its reply as agent_ask does. Approving lets it run what the dialog shows, "+
			"so approve only what you may do yourself.", request.answerAgent)
}

type startAgentArgs struct {
	Agent          string   `json:"agent,omitempty" jsonschema:"claude, codex or a profile of e2e.toml. Leave it out for a REPL"`
	Command        string   `json:"command,omitempty" jsonschema:"For a REPL: the program"`
	PromptPattern  string   `json:"promptPattern,omitempty" jsonschema:"For a REPL: a regular expression for its prompt, the text left of the cursor"`
	Args           []string `json:"args,omitempty"`
	Cwd            string   `json:"cwd,omitempty" jsonschema:"Default: the server's"`
	PermissionMode string   `json:"permissionMode,omitempty" jsonschema:"default, or for claude accept_edits or plan"`
	ScriptFile     string   `json:"scriptFile,omitempty" jsonschema:"To test hooks offline: a JSON file of scripted replies, as a list of {prompt, replies}"`
}

func (r request) startAgent(args *startAgentArgs) (any, error) {
	if args.Agent == "" && (args.Command == "" || args.PromptPattern == "") {
		return nil, say("Give agent (claude or codex) or, for a REPL, both command and promptPattern.")
	}
	params := object{
		"agent": args.Agent, "command": args.Command, "prompt": args.PromptPattern, "args": args.Args, "cwd": args.Cwd,
		"permission_mode": args.PermissionMode, "search_from": files.Absolute(args.Cwd), "allow_dialog": true, "timeout_ms": defaultTimeoutMs,
	}
	if strings.Contains(args.Command, "/") && !filepath.IsAbs(args.Command) {
		params["command"] = files.Absolute(filepath.Join(args.Cwd, args.Command))
	}
	if args.ScriptFile != "" {
		rules, err := files.ReadJSON("the script", args.ScriptFile)
		if err != nil {
			return nil, err
		}
		params["script"] = rules
	}
	var started api.AgentResult
	deadline := turnDeadline(nil)
	t, attach, err := r.start("agent_launch", &started, params, &started.Session)
	if err != nil && fault.From(err).Code == fault.Timeout { // the core would suggest a timeout, which this tool has not
		return nil, say("Launch failed: %s\n\nFor a REPL, compare promptPattern with the text left of the cursor.", fault.From(err).Message)
	} else if err != nil {
		return nil, explain("Launch failed: ", err)
	}
	result, err := r.awaitTurn(t, deadline)
	if result.SessionID, result.Attach = t.id, attach; result.Status == "done" {
		result.Status = "ready"
	}
	return result, err
}

type turn struct {
	SessionID string     `json:"sessionId,omitzero"`
	Attach    string     `json:"attach,omitzero"`
	Status    string     `json:"status"`
	Reply     string     `json:"reply,omitzero"`
	ToolCalls []toolCall `json:"toolCalls,omitzero"`
	Dialog    any        `json:"dialog,omitzero"`
}

// toolCall leaves out what would fill the context: the output, and most of the input.
type toolCall struct {
	Name    string `json:"name"`
	Input   string `json:"input"`
	IsError bool   `json:"isError,omitzero"`
}

func (r request) awaitTurn(t *terminal, deadline time.Time) (turn, error) {
	const shownInputBytes = 200
	var now api.Turn
	if err := r.call(t, "agent_wait", object{"timeout_ms": msUntil(deadline)}, &now); err != nil && fault.From(err).Code == fault.Timeout {
		return turn{Status: "running"}, nil
	} else if err != nil {
		return turn{}, err
	}
	result := turn{Status: now.Status, Reply: lastOf(now.Reply)}
	for _, call := range now.ToolCalls {
		result.ToolCalls = append(result.ToolCalls, toolCall{call.Name, strings.ToValidUTF8(string(call.Input[:min(len(call.Input), shownInputBytes)]), ""), call.IsError})
	}
	if now.Dialog != nil {
		result.Dialog = now.Dialog
	}
	return result, nil
}

type askAgentArgs struct {
	sessionArgs
	Prompt    string      `json:"prompt,omitempty" jsonschema:"Leave it out to go on waiting"`
	Interrupt bool        `json:"interrupt,omitempty" jsonschema:"First stop the turn that is running"`
	TimeoutMs *api.Millis `json:"timeoutMs,omitempty" jsonschema:"Default 45000"`
}

func (r request) askAgent(args *askAgentArgs) (any, error) {
	// A short timeout is for the reply. It must not keep the prompt from being sent.
	deadline, sendBy := turnDeadline(args.TimeoutMs), turnDeadline(nil)
	t, err := r.pool.useAgent(args.SessionID)
	if err == nil && args.Interrupt {
		err = r.call(t, "agent_interrupt", object{"timeout_ms": msUntil(sendBy)}, nil)
	}
	if err == nil && args.Prompt != "" {
		err = r.call(t, "agent_ask", object{"prompt": args.Prompt, "wait": false, "timeout_ms": msUntil(sendBy)}, nil)
	}
	if err != nil {
		return nil, err
	}
	return r.awaitTurn(t, deadline)
}

type answerAgentArgs struct {
	sessionArgs
	Approve   *bool       `json:"approve,omitempty" jsonschema:"true allows it this once. false refuses, which ends the turn"`
	Option    *string     `json:"option,omitempty" jsonschema:"Instead of approve: the label of one of the dialog's options, or the line that a REPL asks for"`
	TimeoutMs *api.Millis `json:"timeoutMs,omitempty" jsonschema:"Default 45000"`
}

func (r request) answerAgent(args *answerAgentArgs) (any, error) {
	deadline := turnDeadline(args.TimeoutMs)
	t, err := r.pool.useAgent(args.SessionID)
	if err == nil {
		err = r.call(t, "agent_answer", object{"approve": args.Approve, "option": args.Option, "wait": false, "timeout_ms": defaultTimeoutMs}, nil)
	}
	if err != nil {
		return nil, err
	}
	return r.awaitTurn(t, deadline)
}
