package tuiharness

import (
	"context"
	"encoding/json"
	"os"

	"github.com/tuiharness/tuiharness/core/local"
)

// Model is a scripted model that runs by itself in the daemon, until it or its client is closed.
type Model struct {
	// URL takes the place of a service's host. OpenAI's clients have /v1 after it.
	URL string `json:"url"`
	// Env has the variables that lead the services' SDKs and Claude Code to the model, with fake keys.
	Env map[string]string `json:"env"`
	// CodexArgs are the arguments that lead Codex to it.
	CodexArgs []string `json:"codex_args"`
	// Handle names the model to the method table.
	Handle int64 `json:"model"`

	client *Client
}

// StartModel starts a scripted model. The script is a path, a map of replies by prompt, or a list of rules.
func (c *Client) StartModel(ctx context.Context, script any) (*Model, error) {
	model := &Model{client: c}
	params := Params{"script": forDaemon(script), "base_env": local.Variables(os.Environ())}
	if err := c.Call(ctx, "model_start", params, model); err != nil {
		return nil, err
	}
	return model, nil
}

// forDaemon makes a script's path absolute, because the daemon has another directory.
func forDaemon(script any) any {
	if path, isPath := script.(string); isPath {
		return local.Absolute(path)
	}
	return script
}

// Script adds rules.
func (m *Model) Script(ctx context.Context, script any) error {
	return m.client.Call(ctx, "model_script", Params{"model": m.Handle, "script": forDaemon(script)}, nil)
}

// Requests returns what the model has been sent, oldest first.
func (m *Model) Requests(ctx context.Context) ([]ModelRequest, error) {
	var result struct{ Requests []ModelRequest }
	err := m.client.Call(ctx, "model_requests", Params{"model": m.Handle}, &result)
	return result.Requests, err
}

// Close stops the model.
func (m *Model) Close(ctx context.Context) error {
	return m.client.Call(ctx, "model_close", Params{"model": m.Handle}, nil)
}

// ScriptFromTranscript turns the transcript of an agent's session into a script, as a JSON list of rules.
func (c *Client) ScriptFromTranscript(ctx context.Context, path string) (json.RawMessage, error) {
	var result struct{ Script json.RawMessage }
	err := c.Call(ctx, "script_from_transcript", Params{"path": local.Absolute(path)}, &result)
	return result.Script, err
}
