package api

import (
	"maps"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/decode"
)

func init() {
	register("agent_resume", "Start an agent that has ended again, with its conversation, workspace and handle.",
		resumeAgent, needsAgent)
}

// ResumeParams are the parameters of agent_resume.
type ResumeParams struct {
	Target
	// Args take the place of the launch's arguments, the profile's included.
	Args []string `json:"args" format:"path" otherwise:"those of the launch, without a prompt"`
	// Env has changes to the environment besides those of the launch, whose values a daemon does not store.
	Env map[string]*string `json:"env" format:"path"`
	Environment
}

func resumeAgent(c *call, p *ResumeParams) (*AgentResult, error) {
	c.label = "resume"
	ended := c.Entry
	resumption, endResuming, err := ended.Agent.BeginResuming()
	if err != nil {
		return nil, err
	}
	defer endResuming()
	original, launch, err := p.launchAgain(&resumption)
	if err != nil {
		return nil, err
	}
	successor, err := ended.Agent.PrepareSuccessor(c.ctx, launch, resumption)
	if err != nil {
		return nil, err
	}
	spawnParams := original.spawnParams(successor.Command)
	spawnParams.Name = ended.Name
	spawnParams.Record = "" // Recording again would replace the file of the first run.
	started, err := spawnParams.start(ended.Owner, ended.InGroup, ended.Session.Secrets())
	if err != nil {
		successor.Stop()
		return nil, err
	}
	started.Agent = successor
	awaitReady := func() error { return successor.WaitReady(c.ctx, original.AllowDialog) }
	if err := c.client.handles.HandOver(ended, started, awaitReady); err != nil {
		return nil, err
	}
	c.Entry = started
	return agentResultOf(started), nil
}

// launchAgain returns the parameters of the first launch, and that launch with this call's changes.
func (p *ResumeParams) launchAgain(resumption *agent.Resumption) (*AgentParams, agent.Launch, error) {
	original := &AgentParams{}
	if err := decode.Params("agent_launch", resumption.Request, original); err != nil {
		return nil, agent.Launch{}, err
	}
	if p.Args != nil {
		resumption.Args = p.Args
	}
	if original.BaseEnv == nil {
		original.BaseEnv = p.BaseEnv
	}
	env := map[string]*string{}
	maps.Copy(env, original.Env)
	maps.Copy(env, p.Env)
	original.Env = env
	launch, err := original.launch()
	launch.Request = resumption.Request
	return original, launch, err
}
