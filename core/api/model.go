package api

import (
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/agent/model/transcript"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/api/registry"
	"github.com/tuiharness/tuiharness/core/fault"
)

func init() {
	register("model_start", "Start a scripted model by itself, on loopback.", startModel)
	register("model_script", "Add rules to a scripted model.", addModelScript)
	register("model_requests", "Return what a scripted model has been sent.", modelRequests)
	register("model_close", "Stop a scripted model.", closeModel)
	register("script_from_transcript", "Turn an agent's transcript into a script.", scriptFromTranscript)
}

// ModelParams are the parameters of model_start.
type ModelParams struct {
	// Script has the rules. It may also be an object of replies by prompt, or the path of a JSON file.
	Script param.Script `json:"script"`
	// Group is a test's group, with which the model ends.
	Group *int64 `json:"group" otherwise:"none"`
	Environment
}

// ModelHandle names a model that model_start has returned.
type ModelHandle struct {
	// Model is the model's handle.
	Model int64 `json:"model"`
}

// ModelResult is the result of model_start.
type ModelResult struct {
	ModelHandle
	// URL takes the place of a service's host. OpenAI's clients have /v1 after it.
	URL string `json:"url"`
	// Env has the variables that lead the services' SDKs and Claude Code to the model, with fake keys.
	Env map[string]string `json:"env"`
	// CodexArgs are the arguments that lead Codex to it.
	CodexArgs []string `json:"codex_args"`
}

// scriptedModel makes a model a resource.
type scriptedModel struct{ *model.Server }

func (m scriptedModel) Release() { m.Close() }

func startModel(c *call, p *ModelParams) (*ModelResult, error) {
	group, err := c.client.handles.FindGroup(p.Group)
	if err != nil {
		return nil, err
	}
	server, err := model.Start(param.Rules(p.Script))
	if err != nil {
		return nil, err
	}
	var owner registry.Owner = c.client
	if group != nil {
		owner = group
	}
	id := c.client.handles.AddResource(owner, scriptedModel{server})
	return &ModelResult{
		ModelHandle: ModelHandle{Model: id},
		URL:         server.URL,
		Env:         server.Env(p.BaseEnv),
		CodexArgs:   server.CodexArgs(),
	}, nil
}

func (h ModelHandle) find(c *call) (*model.Server, error) {
	found, ok := registry.FindResource[scriptedModel](c.client.handles, h.Model)
	if !ok {
		return nil, fault.New(fault.Validation, "there is no running model %d", h.Model)
	}
	return found.Server, nil
}

// ModelScriptParams are the parameters of model_script.
type ModelScriptParams struct {
	ModelHandle
	// Script has the rules to add.
	Script param.Script `json:"script"`
}

func addModelScript(c *call, p *ModelScriptParams) (struct{}, error) {
	server, err := p.find(c)
	if err != nil {
		return struct{}{}, err
	}
	server.Add(param.Rules(p.Script))
	return struct{}{}, nil
}

func modelRequests(c *call, p *ModelHandle) (*RequestsResult, error) {
	server, err := p.find(c)
	if err != nil {
		return nil, err
	}
	return &RequestsResult{Requests: server.Requests()}, nil
}

func closeModel(c *call, p *ModelHandle) (struct{}, error) {
	registry.ReleaseResource[scriptedModel](c.client.handles, p.Model)
	return struct{}{}, nil
}

// TranscriptParams are the parameters of script_from_transcript.
type TranscriptParams struct {
	// Path is that of the session's transcript.
	Path string `json:"path" format:"path" required:"true"`
}

// TranscriptResult is the result of script_from_transcript.
type TranscriptResult struct {
	// Script is a list of rules, with which the model says what it has said in that session.
	Script JSON `json:"script"`
}

func scriptFromTranscript(_ *call, p *TranscriptParams) (TranscriptResult, error) {
	script, err := transcript.Convert(p.Path)
	return TranscriptResult{Script: JSON(script)}, err
}
