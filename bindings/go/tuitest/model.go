package tuitest

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/api"
)

// Model is a scripted model that speaks the APIs of Anthropic, OpenAI and Gemini.
type Model struct {
	// URL takes the place of a service's host. OpenAI's clients have /v1 after it.
	URL string
	// Env has the variables that lead the services' SDKs and Claude Code to the model, with fake keys.
	Env map[string]string
	// CodexArgs are the arguments that lead Codex to it.
	CodexArgs []string

	tb     testing.TB
	handle int64
}

// ModelRequest is one request that a model has been sent.
type ModelRequest = model.Request

// StartModel starts a scripted model on loopback, and stops it when the test ends. The script is the path of a JSON
// file, a map of replies by prompt, or a list of rules.
func StartModel(tb testing.TB, script any) *Model {
	tb.Helper()
	started, err := invoke[*api.ModelResult]("model_start", params{"script": script, "group": testOf(tb).group})
	if err != nil {
		tb.Fatal(explain(err))
	}
	return &Model{URL: started.URL, Env: started.Env, CodexArgs: started.CodexArgs, tb: tb, handle: started.Model}
}

// Script adds rules, in any of the forms that [StartModel] takes.
func (m *Model) Script(script any) {
	m.tb.Helper()
	if _, err := invoke[any]("model_script", params{"model": m.handle, "script": script}); err != nil {
		m.tb.Fatal(explain(err))
	}
}

// Requests returns what the model has been sent, oldest first.
func (m *Model) Requests() []ModelRequest {
	m.tb.Helper()
	sent, err := invoke[*api.RequestsResult]("model_requests", params{"model": m.handle})
	if err != nil {
		m.tb.Fatal(explain(err))
	}
	return sent.Requests
}
