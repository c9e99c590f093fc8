// Package agentcore has the defaults of AgentCore's TUI harness (github.com/aws/agentcore-cli), whose interface
// the MCP server and Node's tuiharness/agentcore both copy. The MCP server imports this package, and
// tools/generate writes it out for Node.
//
// Durations are in milliseconds, as the method table and JavaScript take them.
package agentcore

// These apply to a launch.
const (
	// Cols and Rows are the size of a new terminal.
	Cols = 100
	Rows = 30
	// LaunchSettleMs is how long a launch waits for the program to settle.
	LaunchSettleMs = 6000
	// LaunchDrawMs is how much longer a launch waits while the screen is still blank.
	LaunchDrawMs = 2000
	// DroppedVariable is not passed on to a program. npm sets it to the directory in which it was run, and a
	// program would take that for its own.
	DroppedVariable = "INIT_CWD"
	// NotStartedExitCode is the exit code of a program that could not be started. node-pty, on which AgentCore's
	// harness runs, forks first, and its child exits with this code if the directory or the program is missing.
	NotStartedExitCode = 1
	// MaxSessions is the MCP server's limit on open sessions, including those whose program has ended.
	MaxSessions = 10
)

// These apply to input and waits.
const (
	// TimeoutMs is how long a wait for a pattern lasts.
	TimeoutMs = 10_000
	// WaitMsFactor bounds an input with an explicit waitMs: it gives up after this many times waitMs.
	WaitMsFactor = 3
)

// These apply to closing a session.
const (
	// CloseSignal asks the program to end.
	CloseSignal = "SIGTERM"
	// CloseGraceMs is how long Node's TuiSession then waits before it kills the program. The MCP server keeps
	// the table's shorter default.
	CloseGraceMs = 5000
)

// These apply to a screenshot.
const (
	// Theme names the colours, unless the caller chooses others.
	Theme = "dark"
	// TitleBar says whether an SVG has a window's title bar.
	TitleBar = true
	// FontSize is the size of the text in an SVG from Node's TuiSession, in pixels. The MCP server keeps the
	// table's default.
	FontSize = 14
)

// SpecialKeys are the key names that AgentCore knows, in its order. The method table knows all of them, and more.
var SpecialKeys = []string{
	"enter", "tab", "escape", "backspace", "delete", "space",
	"up", "down", "left", "right", "home", "end", "pageup", "pagedown",
	"ctrl+c", "ctrl+d", "ctrl+q", "ctrl+g", "ctrl+a", "ctrl+e", "ctrl+w", "ctrl+u", "ctrl+k",
	"f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
}
