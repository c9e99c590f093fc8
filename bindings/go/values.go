package tuiharness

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

// Session describes an open session.
type Session struct {
	ID      string   `json:"id"`
	Handle  int64    `json:"session"`
	Name    string   `json:"name"`
	Pid     int      `json:"pid"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
	Exit    *Exit    `json:"exit"`
}

// Exit is how a program ended. Both fields are nil if that is not known.
type Exit struct {
	Code   *int    `json:"code"`
	Signal *string `json:"signal"`
}

// Cursor counts from 0.
type Cursor struct {
	Row     int  `json:"row"`
	Col     int  `json:"col"`
	Visible bool `json:"visible"`
}

// Screen has the parts that were asked for. Exit is nil while the program runs.
type Screen struct {
	Rows     int       `json:"rows"`
	Cols     int       `json:"cols"`
	Hash     string    `json:"hash"`
	Cursor   Cursor    `json:"cursor"`
	Exit     *Exit     `json:"exit"`
	Lines    []string  `json:"lines,omitzero"`
	History  []string  `json:"history,omitzero"`
	Elements []Element `json:"elements,omitzero"`
	Changes  []Change  `json:"changes,omitzero"`
	BaseHash string    `json:"base_hash,omitzero"`
	State    string    `json:"state,omitzero"`
}

// Change is a run of neighbouring rows that differ from the previous diff.
type Change struct {
	Row   int      `json:"row"`
	Lines []string `json:"lines"`
}

// Element is a menu item, button, field or the like.
type Element struct {
	Role   string `json:"role"`
	Label  string `json:"label"`
	Bounds struct {
		Row    int `json:"row"`
		Col    int `json:"col"`
		Width  int `json:"width"`
		Height int `json:"height"`
	} `json:"bounds"`
	Focused  bool   `json:"focused"`
	Checked  bool   `json:"checked"`
	Selected bool   `json:"selected"`
	Enabled  bool   `json:"enabled"`
	Value    string `json:"value"`
	Ref      string `json:"ref"`
	Parent   string `json:"parent"`
	// Children is set in a tree.
	Children []Element `json:"children,omitzero"`
}

// Detected is the same elements as a list and as a tree.
type Detected struct {
	Elements []Element `json:"elements"`
	Tree     []Element `json:"tree"`
}

// Executed is what a command did. ExitCode is nil unless the shell marks it.
type Executed struct {
	Output    string `json:"output"`
	ExitCode  *int   `json:"exit_code"`
	Finished  bool   `json:"finished"`
	Truncated bool   `json:"truncated"`
	Screen    Screen `json:"screen"`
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

// StepResult is what one step gave.
type StepResult struct {
	Step   int     `json:"step"`
	Error  string  `json:"error,omitzero"`
	Code   string  `json:"code,omitzero"`
	Output *string `json:"output,omitzero"`
	Screen *Screen `json:"screen,omitzero"`
}
