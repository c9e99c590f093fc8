package model

import (
	"fmt"
	"strings"
)

// fakeKey replaces any real key, which the model has no use for.
const fakeKey = "FAKE"

// Env returns the variables that lead the services' SDKs, and the agents built on them, to the model. base is the
// environment that they are added to.
func (s *Server) Env(base map[string]string) map[string]string {
	return map[string]string{
		"ANTHROPIC_BASE_URL":     s.URL,
		"ANTHROPIC_API_KEY":      fakeKey,
		"ANTHROPIC_AUTH_TOKEN":   fakeKey,
		"OPENAI_BASE_URL":        s.URL + "/v1",
		"OPENAI_API_KEY":         fakeKey,
		"GOOGLE_GEMINI_BASE_URL": s.URL,
		"GEMINI_API_KEY":         fakeKey,
		"NO_PROXY":               strings.TrimSuffix("127.0.0.1,"+base["NO_PROXY"], ","),
		"no_proxy":               strings.TrimSuffix("127.0.0.1,"+base["no_proxy"], ","),
	}
}

// CodexArgs returns the arguments that lead Codex to the model. It reads no address from its environment.
func (s *Server) CodexArgs() []string {
	provider := fmt.Sprintf(`{name="scripted", base_url="%s/v1", wire_api="responses"}`, s.URL)
	return []string{"-c", `model_provider="scripted"`, "-c", "model_providers.scripted=" + provider}
}
