package tuiharness

// The types here are not results of the method table. Those are in generated_types.go.

// Status describes a daemon.
type Status struct {
	Status   string `json:"status"`
	Version  string `json:"version"`
	Pid      int    `json:"pid"`
	StateDir string `json:"state_dir"`
	// TCP is the address that it listens on besides its socket, or "".
	TCP     string   `json:"tcp"`
	TLS     bool     `json:"tls"`
	Origins []string `json:"origins,omitzero"`
	// Skipped describes the state files that it could not restore.
	Skipped []string `json:"skipped"`
}

// Step is one step of a pipeline. Type is screenshot, type, press, exec, wait or sleep.
type Step struct {
	Type      string `json:"type"`
	Text      string `json:"text,omitzero"`
	Keys      string `json:"keys,omitzero"`
	Input     string `json:"input,omitzero"`
	Gone      string `json:"gone,omitzero"`
	Regex     string `json:"regex,omitzero"`
	Stable    bool   `json:"stable,omitzero"`
	TimeoutMs int    `json:"timeout_ms,omitzero"`
	Ms        int    `json:"ms,omitzero"`
}
