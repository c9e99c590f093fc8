package tuiharness

// The types here are not results of the method table. Those are in generated_types.go.

// Status describes a daemon.
type Status struct {
	// Status is "ok".
	Status string `json:"status"`
	// Version is that of the daemon's executable.
	Version string `json:"version"`
	// Pid is the daemon's process id.
	Pid int `json:"pid"`
	// StateDir is the directory in which it keeps its sessions.
	StateDir string `json:"state_dir"`
	// TCP is the address that it listens on besides its socket, or "".
	TCP string `json:"tcp"`
	// TLS says that it uses TLS on that address.
	TLS bool `json:"tls"`
	// Origins are those of the web pages that may use its threads.
	Origins []string `json:"origins,omitzero"`
	// Skipped describes the state files that it could not restore.
	Skipped []string `json:"skipped"`
}

// Step is one step of a pipeline.
type Step struct {
	// Type is screenshot, type, press, exec, wait or sleep.
	Type string `json:"type"`
	// Text is what a type step types, or what a wait step waits for.
	Text string `json:"text,omitzero"`
	// Keys are what a press step presses.
	Keys string `json:"keys,omitzero"`
	// Input is the line that an exec step runs.
	Input string `json:"input,omitzero"`
	// Gone makes a wait step wait until this text is not on the screen.
	Gone string `json:"gone,omitzero"`
	// Regex makes a wait step wait until this pattern is on the screen.
	Regex string `json:"regex,omitzero"`
	// Stable makes a wait step wait until the screen has stopped changing.
	Stable bool `json:"stable,omitzero"`
	// TimeoutMs limits an exec step or a wait step.
	TimeoutMs int `json:"timeout_ms,omitzero"`
	// Ms is how long a sleep step lasts.
	Ms int `json:"ms,omitzero"`
}
