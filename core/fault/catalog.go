package fault

// Code names a kind of failure. Codes are public: they are added, never renamed.
type Code string

// The codes of the catalog.
const (
	Validation      Code = "VALIDATION_ERROR"
	InvalidKey      Code = "INVALID_KEY"
	InvalidInput    Code = "INVALID_INPUT"
	LaunchFailed    Code = "LAUNCH_FAILED"
	SessionNotFound Code = "SESSION_NOT_FOUND"
	SessionExited   Code = "SESSION_EXITED"
	Timeout         Code = "TIMEOUT"
	Cancelled       Code = "CANCELLED"
	LimitExceeded   Code = "LIMIT_EXCEEDED"
	AssertionFailed Code = "ASSERTION_FAILED"
	AmbiguousMatch  Code = "AMBIGUOUS_MATCH"
	FileError       Code = "FILE_ERROR"
	Forked          Code = "FORKED"
	Internal        Code = "INTERNAL"

	AgentFailed      Code = "AGENT_FAILED"
	UnexpectedDialog Code = "UNEXPECTED_DIALOG"
	Unscripted       Code = "UNSCRIPTED_PROMPT"
	LoginFailed      Code = "LOGIN_FAILED"
	BackendFailed    Code = "BACKEND_FAILED"
	BadStream        Code = "BAD_STREAM"

	ConnectionFailed     Code = "CONNECTION_FAILED"
	AuthRequired         Code = "AUTH_REQUIRED"
	AuthFailed           Code = "AUTH_FAILED"
	DaemonNotRunning     Code = "DAEMON_NOT_RUNNING"
	DaemonAlreadyRunning Code = "DAEMON_ALREADY_RUNNING"
	VersionMismatch      Code = "VERSION_MISMATCH"
)

// Kind is what all errors with one code have in common.
type Kind struct {
	Category  string
	Retryable bool
	Meaning   string
}

// Catalog lists every code. Bindings choose an exception class by the category.
var Catalog = map[Code]Kind{
	Validation: {
		Category: "validation",
		Meaning: "The request is malformed: a field is unknown or out of range. context.nearest corrects a typo, " +
			"and context.parameters lists the fields that the error names",
	},
	InvalidKey: {Category: "input", Meaning: "A key's name is unknown. Nothing was sent"},
	InvalidInput: {
		Category: "input",
		Meaning:  "The program cannot take the input as it stands. Nothing was sent",
	},
	LaunchFailed: {
		Category: "launch",
		Meaning:  "The program cannot be started, or has failed while starting",
	},
	SessionNotFound: {Category: "session", Meaning: "The session is closed, or never was"},
	SessionExited:   {Category: "session", Meaning: "The program has ended"},
	Timeout: {
		Category:  "timeout",
		Retryable: true,
		Meaning:   "A wait or a write has run out of time",
	},
	Cancelled: {
		Category:  "cancelled",
		Retryable: true,
		Meaning:   "The caller has cancelled the call",
	},
	LimitExceeded: {
		Category: "limit",
		Meaning:  "A request is too large, or descriptors, PTYs or processes have run out",
	},
	AssertionFailed: {
		Category: "assertion",
		Meaning:  "An assertion or a snapshot did not come to hold",
	},
	AmbiguousMatch: {
		Category: "assertion",
		Meaning:  "A locator or a label that needs one match has several",
	},
	FileError: {
		Category: "file",
		Meaning:  "The file in context.path cannot be read or written",
	},
	Forked: {
		Category: "host",
		Meaning:  "The host has forked since it loaded the library, or the handle belongs to another process",
	},
	Internal: {
		Category: "internal",
		Meaning:  "A bug of ours. It fails one call or session, never the host",
	},
	AgentFailed: {
		Category: "agent",
		Meaning: "A turn has ended in an API error, or the agent does not react. " +
			"With a context.status of 408, 409, 429 or 5xx, it is retryable",
	},
	UnexpectedDialog: {
		Category: "agent",
		Meaning:  "A dialog or a panel of the agent's is in the way",
	},
	Unscripted:  {Category: "agent", Meaning: "The scripted model has no rule for a prompt, or cannot play its reply"},
	LoginFailed: {Category: "agent", Meaning: "There is no login, or one has failed"},
	BackendFailed: {
		Category: "transport",
		Meaning:  "A thread's backend has refused a request, or sent an error",
	},
	BadStream: {Category: "transport", Meaning: "A thread's response or state is malformed"},
	ConnectionFailed: {
		Category:  "transport",
		Retryable: true,
		Meaning:   "A connection cannot be made, or was lost",
	},
	AuthRequired:     {Category: "auth", Meaning: "The server needs a token"},
	AuthFailed:       {Category: "auth", Meaning: "The token or the page's origin is refused"},
	DaemonNotRunning: {Category: "daemon", Retryable: true, Meaning: "No daemon listens there"},
	DaemonAlreadyRunning: {
		Category: "daemon",
		Meaning:  "Another daemon has the state directory or the socket, or has other settings",
	},
	VersionMismatch: {
		Category: "daemon",
		Meaning:  "The daemon is another version than the command",
	},
}
