package api

import (
	"cmp"
	"os"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/local"
)

func init() {
	register("agent_launch", "Start a coding agent or a REPL in a workspace, and wait until it is ready.", launchAgent,
		keepsRequest)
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

// choice returns what picks the profile. Its Options may be added to.
func (p *ProfileParams) choice() profile.Choice {
	choice := profile.Choice{
		Agent:      p.Agent,
		SearchFrom: files.Absolute(p.SearchFrom),
		Overrides:  p.Profile,
		Options:    map[string]string{"command": p.Command, "config_dir": p.ConfigDir},
		Dir:        files.Absolute(""),
		Home:       cmp.Or(p.BaseEnv["HOME"], os.Getenv("HOME")),
	}
	if p.ConfigFile != "" {
		choice.ConfigFile = files.Absolute(p.ConfigFile)
	}
	return choice
}

// setup takes the host's environment from Go's own copy, which is safe to read on any thread.
func (p *ProfileParams) setup() workspace.Setup {
	return workspace.Setup{BaseEnv: p.BaseEnv, Env: p.Env, HostEnv: local.Variables(os.Environ())}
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
	Script param.Script `json:"script" otherwise:"the real service"`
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

func launchAgent(c *call, p *AgentParams) (*AgentResult, error) {
	group, err := c.client.handles.FindGroup(p.Group)
	if err != nil {
		return nil, err
	}
	c.group = group
	launch, err := p.launch()
	if err != nil {
		return nil, err
	}
	launch.Request = c.request
	conversation, err := agent.Prepare(c.ctx, launch)
	if err != nil {
		return nil, err
	}
	if group != nil {
		group.Adopt(conversation.Workspace.Root, conversation.Workspace)
	}
	_, err = spawnFor(c, p.spawnParams(conversation.Command), conversation)
	c.label = "launch " + launch.Profile.Name // This replaces the label of a plain spawn.
	if err != nil {
		conversation.Stop()
		conversation.Workspace.Remove()
		return nil, err
	}
	if err := conversation.WaitReady(c.ctx, p.AllowDialog); err != nil {
		c.client.handles.Discard(c.Entry)
		return nil, err
	}
	return agentResultOf(c.Entry), nil
}

func agentResultOf(e *registry.Entry) *AgentResult {
	return &AgentResult{
		Session:   e.ID,
		Pid:       e.Session.Pid(),
		Agent:     e.Agent.Profile().Name,
		Workspace: e.Agent.Workspace.Dir,
		ConfigDir: e.Agent.Workspace.ConfigDir,
	}
}

func (p *AgentParams) launch() (agent.Launch, error) {
	choice := p.choice()
	choice.Options["prompt"] = p.Prompt
	choice.Options["permission_mode"] = p.PermissionMode
	if p.Prompt != "" {
		choice.Agent = cmp.Or(p.Agent, profile.REPL)
	}
	chosen, err := profile.Load(choice)
	if err != nil {
		return agent.Launch{}, err
	}
	setup := p.setup()
	setup.Cwd = p.Cwd
	setup.Copy = p.Copy
	setup.Allow = p.Allow
	setup.Files, err = param.FileTexts(p.Files)
	if err != nil {
		return agent.Launch{}, err
	}
	return agent.Launch{
		Profile:  chosen,
		Args:     p.Args,
		Setup:    setup,
		Keep:     p.Keep,
		Scripted: p.Script != nil,
		Script:   param.Rules(p.Script),
	}, nil
}

func (p *AgentParams) spawnParams(command workspace.Command) *SpawnParams {
	params := decode.Defaults[SpawnParams]()
	params.SessionParams = p.SessionParams
	params.Command = command.Name
	params.Args = command.Args
	params.Cwd = command.Dir
	params.BaseEnv = command.Env
	params.Env = command.Changes
	params.Cols = p.Cols
	params.Rows = p.Rows
	params.ShellIntegration = false // A REPL's profile says what its prompt is.
	params.Settle = false           // The agent waits for its prompt instead.
	return params
}
