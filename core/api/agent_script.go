package api

import (
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/fault"
)

func init() {
	register("agent_script", "Add rules to the agent's scripted model.", addScript, needsAgent)
	register("agent_requests", "Return what the agent has sent to its scripted model.", requests, needsAgent)
}

// ScriptParams are the parameters of agent_script.
type ScriptParams struct {
	Target
	// Script has the rules to add.
	Script param.Script `json:"script"`
}

func addScript(c *call, p *ScriptParams) (struct{}, error) {
	if c.Agent.Model == nil {
		return struct{}{}, notScripted()
	}
	c.Agent.Model.Add(param.Rules(p.Script))
	return struct{}{}, nil
}

// RequestsResult is the result of agent_requests.
type RequestsResult struct {
	// Requests are oldest first. Side requests, such as for a title, are left out.
	Requests []model.Request `json:"requests"`
}

func requests(c *call, _ *Target) (*RequestsResult, error) {
	if c.Agent.Model == nil {
		return nil, notScripted()
	}
	return &RequestsResult{Requests: c.Agent.Model.Requests()}, nil
}

func notScripted() error {
	return fault.New(fault.Validation, "the agent was launched without a script, so it uses the real service").
		Suggest("Launch it with a script, even an empty one.")
}
