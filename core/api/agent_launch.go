package api

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/proc"
)

// The size at which the profiles were measured.
const agentCols, agentRows = 100, 30

// ProfileParams choose a profile, and the environment in which it runs.
type ProfileParams struct {
	// Agent is the profile's name. The default is e2e.toml's, or else claude.
	Agent string `json:"agent"`
	// ConfigFile is the path of e2e.toml. Without it, that is looked for in SearchFrom and above.
	ConfigFile string `json:"config_file"`
	SearchFrom string `json:"search_from"`
	// Profile overrides any keys of the profile. Command and ConfigDir are two of them.
	Profile   JSON               `json:"profile"`
	Command   string             `json:"command"`
	ConfigDir string             `json:"config_dir"`
	Env       map[string]*string `json:"env"`
	BaseEnv   map[string]string  `json:"base_env"`
}

func (p *ProfileParams) load(c *call, keys map[string]string) (*agent.Profile, error) {
	if p.BaseEnv == nil {
		p.BaseEnv = Variables(c.client.registry.environ())
	}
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
	// Args follow the profile's own.
	Args []string `json:"args"`
	// Prompt is a REPL's pattern. It makes repl the default profile.
	Prompt         string   `json:"prompt"`
	PermissionMode string   `json:"permission_mode"`
	Allow          []string `json:"allow"`
	// Script, even an empty one, replaces the real service with a scripted model.
	Script []Rule `json:"script"`

	Files map[string]FileContent `json:"files"`
	Copy  string                 `json:"copy"`
	Cwd   string                 `json:"cwd"`
	Keep  bool                   `json:"keep"`
	// AllowDialog returns at a dialog before the first prompt, instead of failing.
	AllowDialog bool `json:"allow_dialog"`

	// Name and the fields below are spawn's, but the size is 100x30 by default.
	Name      string  `json:"name"`
	Cols      *int    `json:"cols"`
	Rows      *int    `json:"rows"`
	Emulator  string  `json:"emulator"`
	Theme     string  `json:"theme"`
	Record    string  `json:"record"`
	Group     *int64  `json:"group"`
	TimeoutMs *Millis `json:"timeout_ms"`
}

// AgentResult is the result of agent_launch.
type AgentResult struct {
	Session   int64  `json:"session"`
	Pid       int    `json:"pid"`
	Agent     string `json:"agent"`
	Workspace string `json:"workspace"`
	ConfigDir string `json:"config_dir"`
}

func launchAgent(c *call, p *AgentParams) (_ *AgentResult, err error) {
	if c.group, err = c.client.registry.findGroup(p.Group); err != nil {
		return nil, err
	}
	w, err := p.workspace(c)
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
		c.group.adopt(w)
	}
	spawned, err := spawnFor(c, &SpawnParams{
		Name: p.Name, Command: command.Name, Args: command.Args, Cwd: command.Dir, BaseEnv: command.Env, Env: command.Changes,
		Cols: cmp.Or(p.Cols, new(agentCols)), Rows: cmp.Or(p.Rows, new(agentRows)), Emulator: p.Emulator, Theme: p.Theme,
		Record: p.Record, Group: p.Group, TimeoutMs: p.TimeoutMs, SettleParams: SettleParams{Settle: new(false)},
	}, conversation)
	if c.label = "launch " + conversation.Profile().Name; err != nil {
		conversation.Stop()
		w.Remove()
		return nil, err
	}
	if err := conversation.WaitReady(c.ctx, p.AllowDialog); err != nil {
		_, _ = c.client.registry.close(c.entry, proc.Kill, 0) // the first failure is the one to report
		return nil, err
	}
	return &AgentResult{spawned.Session, spawned.Pid, conversation.Profile().Name, w.Dir, w.ConfigDir}, nil
}

func (p *AgentParams) workspace(c *call) (*agent.Workspace, error) {
	if p.Prompt != "" {
		p.Agent = cmp.Or(p.Agent, "repl")
	}
	profile, err := p.load(c, map[string]string{"prompt": p.Prompt, "permission_mode": p.PermissionMode})
	if err != nil {
		return nil, err
	}
	if p.Script != nil && len(profile.Scripted.Args)+len(profile.Scripted.Env) == 0 {
		return nil, fault.New(fault.Validation, "the profile %s has no way to use a scripted model", fault.Quote(profile.Name))
	}
	profile.Args = append(profile.Args, p.Args...)
	setup := agent.Setup{Cwd: p.Cwd, Copy: p.Copy, Files: map[string]string{}, BaseEnv: p.BaseEnv, Env: p.Env, Allow: p.Allow}
	for name, content := range p.Files {
		if content.isJSON && !strings.EqualFold(filepath.Ext(name), ".json") {
			return nil, fault.New(fault.Validation, "the content of %s must be a string, as it is not a .json file", fault.Quote(name))
		}
		setup.Files[name] = content.text
	}
	return agent.NewWorkspace(profile, setup)
}

func (p *AgentParams) prepare(c *call, w *agent.Workspace) (_ *agent.Agent, command agent.Command, err error) {
	var scripted *model.Server
	url := ""
	if p.Script != nil {
		if scripted, err = model.Start(rulesOf(p.Script)); err != nil {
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
