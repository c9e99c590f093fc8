package api

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

func init() {
	register("agent_launch", "Start a coding agent or a REPL in a workspace, and wait until it is ready.", launchAgent)
}

// ProfileParams choose a profile, and the environment in which it runs.
type ProfileParams struct {
	// Agent is the profile's name.
	Agent string `json:"agent" otherwise:"the one that e2e.toml names, or else claude"`
	// ConfigFile is the e2e.toml to use.
	ConfigFile string `json:"config_file" format:"path" otherwise:"the nearest one"`
	// SearchFrom is the directory in and above which e2e.toml is looked for.
	SearchFrom string `json:"search_from" format:"path" otherwise:"the caller's directory"`
	// Profile overrides any keys of the profile, spelt as in e2e.toml.
	Profile JSON `json:"profile"`
	// Command is the agent's program.
	Command string `json:"command" format:"path" otherwise:"the profile's"`
	// ConfigDir is a directory for the agent's settings and login that outlives the session.
	ConfigDir string `json:"config_dir" format:"path" otherwise:"the profile's, or else a temporary one"`
	// Env has changes to the environment, which are applied last. A value of null removes a variable.
	Env map[string]*string `json:"env" format:"path"`
	Environment
}

func (p *ProfileParams) load(keys map[string]string) (*agent.Profile, error) {
	given := map[string]string{}
	keys["command"], keys["config_dir"] = p.Command, p.ConfigDir
	for key, value := range keys {
		if value != "" {
			given[key] = value
		}
	}
	choice := agent.Choice{Agent: p.Agent, SearchFrom: files.Absolute(p.SearchFrom), Dir: files.Absolute(""), Home: cmp.Or(p.BaseEnv["HOME"], os.Getenv("HOME"))}
	if p.ConfigFile != "" {
		choice.ConfigFile = files.Absolute(p.ConfigFile)
	}
	if p.Profile != nil {
		choice.Overrides = append(choice.Overrides, p.Profile)
	}
	encoded, _ := json.Marshal(given) // any strings can be encoded
	choice.Overrides = append(choice.Overrides, encoded)
	return choice.Load()
}

// AgentParams are the parameters of agent_launch.
type AgentParams struct {
	ProfileParams
	// Args follow the profile's own arguments.
	Args []string `json:"args" format:"path"`
	// Prompt is a REPL's prompt: a regular expression that matches the text left of the cursor. It makes repl
	// the default profile.
	Prompt string `json:"prompt" format:"pattern" otherwise:"the profile's"`
	// PermissionMode is one of the agent's own modes, which decides what it asks about.
	PermissionMode string `json:"permission_mode" otherwise:"the profile's"`
	// Allow has rules, in the agent's own syntax, for what it may do without asking.
	Allow []string `json:"allow"`
	// Script replaces the real service with a scripted model, even if it has no rules.
	Script []param.Rule `json:"script" otherwise:"the real service"`
	// Files are written into the workspace, by name. Each is a text or, for a .json file, any value.
	Files map[string]param.FileContent `json:"files"`
	// Copy is a directory whose content the workspace starts with.
	Copy string `json:"copy" format:"path"`
	// Cwd is a directory to use as it is.
	Cwd string `json:"cwd" format:"path" otherwise:"a temporary workspace"`
	// Keep leaves the workspace when the session is closed.
	Keep bool `json:"keep"`
	// AllowDialog returns at a dialog before the first prompt, instead of failing.
	AllowDialog bool `json:"allow_dialog"`
	// Cols is the width of the terminal. The built-in profiles were measured at the default size.
	Cols int `json:"cols" default:"100"`
	// Rows is the height of the terminal.
	Rows int `json:"rows" default:"30"`
	SessionParams
}

// AgentResult is the result of agent_launch.
type AgentResult struct {
	// Session is the handle by which later calls name the session.
	Session int64 `json:"session"`
	// Pid is the agent's process id.
	Pid int `json:"pid"`
	// Agent is the name of the profile.
	Agent string `json:"agent"`
	// Workspace is the directory in which the agent runs.
	Workspace string `json:"workspace"`
	// ConfigDir is the directory of the agent's settings.
	ConfigDir string `json:"config_dir"`
}

func launchAgent(c *call, p *AgentParams) (_ *AgentResult, err error) {
	if c.group, err = c.client.registry.findGroup(p.Group); err != nil {
		return nil, err
	}
	w, err := p.workspace()
	if err != nil {
		return nil, err
	}
	if p.Keep {
		w.Keep()
	}
	conversation, command, err := p.prepare(c, w)
	if err != nil {
		w.Remove()
		return nil, err
	}
	if c.group != nil {
		c.group.Adopt(w.Root, w)
	}
	spawned, err := spawnFor(c, p.spawnParams(command), conversation)
	if c.label = "launch " + conversation.Profile().Name; err != nil {
		conversation.Stop()
		w.Remove()
		return nil, err
	}
	if err := conversation.WaitReady(c.ctx, p.AllowDialog); err != nil {
		c.client.registry.discard(c.entry)
		return nil, err
	}
	return &AgentResult{spawned.Session, spawned.Pid, conversation.Profile().Name, w.Dir, w.ConfigDir}, nil
}

func (p *AgentParams) spawnParams(command agent.Command) *SpawnParams {
	params := decode.Defaults[SpawnParams]()
	params.SessionParams = p.SessionParams
	params.Command = command.Name
	params.Args = command.Args
	params.Cwd = command.Dir
	params.BaseEnv = command.Env
	params.Env = command.Changes
	params.Cols = p.Cols
	params.Rows = p.Rows
	params.Settle = false // The agent waits for its prompt instead.
	return params
}

func (p *AgentParams) workspace() (*agent.Workspace, error) {
	if p.Prompt != "" {
		p.Agent = cmp.Or(p.Agent, "repl")
	}
	profile, err := p.load(map[string]string{"prompt": p.Prompt, "permission_mode": p.PermissionMode})
	if err != nil {
		return nil, err
	}
	if p.Script != nil && len(profile.Scripted.Args)+len(profile.Scripted.Env) == 0 {
		return nil, fault.New(fault.Validation, "the profile %s has no way to use a scripted model", fault.Quote(profile.Name))
	}
	profile.Args = append(profile.Args, p.Args...)
	setup := agent.Setup{Cwd: p.Cwd, Copy: p.Copy, Files: map[string]string{}, BaseEnv: p.BaseEnv, Env: p.Env, Allow: p.Allow}
	for name, content := range p.Files {
		if content.IsJSON && !strings.EqualFold(filepath.Ext(name), ".json") {
			return nil, fault.New(fault.Validation, "the content of %s must be a string, as it is not a .json file", fault.Quote(name))
		}
		setup.Files[name] = content.Text
	}
	return agent.NewWorkspace(profile, setup)
}

func (p *AgentParams) prepare(c *call, w *agent.Workspace) (_ *agent.Agent, command agent.Command, err error) {
	var scripted *model.Server
	url := ""
	if p.Script != nil {
		if scripted, err = model.Start(param.Rules(p.Script)); err != nil {
			return nil, command, err
		}
		url = scripted.URL
	}
	conversation := agent.New(w, scripted)
	if command, err = w.Launch(url); err == nil {
		err = w.Fill(c.ctx)
	}
	if err != nil {
		conversation.Stop()
	}
	return conversation, command, err
}

// stopAgent follows the end of the session's program.
func (e *entry) stopAgent() {
	if e.agent.Stop(); e.inGroup == nil {
		e.agent.Workspace.Remove()
	}
}
