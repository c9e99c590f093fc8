package screen

// Details is what a program has told its terminal besides what to draw.
type Details struct {
	// Bells counts the times that the program has rung the bell.
	Bells int `json:"bells"`
	// Clipboard is the text that the program last copied with OSC 52. The host's own clipboard is never touched.
	Clipboard string `json:"clipboard"`
	// Marks lists the places that the shell has marked with OSC 133, oldest first.
	Marks []Mark `json:"marks"`
	// Status lists the latest OSC 7501 report for each id, with the newest last.
	Status []Status `json:"status"`
	// Modes holds the input modes that the program has set.
	Modes Modes `json:"modes"`
	// CursorShape is a block until the program asks for another shape. It is absent with the emulator "vt10x".
	CursorShape string `json:"cursor_shape,omitzero" enum:"block,underline,bar"`
}

// MarkKind says which part of a shell's dialogue starts at a Mark.
type MarkKind string

// The marks A to D of OSC 133.
const (
	MarkPrompt   MarkKind = "prompt"
	MarkCommand  MarkKind = "command"
	MarkOutput   MarkKind = "output"
	MarkFinished MarkKind = "finished"
)

// Mark is a place that the shell has marked with OSC 133.
type Mark struct {
	// Kind says what is at the mark: the start of a prompt, of the typed command or of its output, or the end of
	// the output.
	Kind MarkKind `json:"kind" enum:"prompt,command,output,finished"`
	Position
	// ExitCode is the command's exit code in a "finished" mark that reports one, and otherwise null.
	ExitCode *int `json:"exit_code"`
}

// Status is the latest report that a program has made with OSC 7501 about itself or about one of its tasks.
type Status struct {
	// ID names the task that the report is about. It is "" for the program as a whole.
	ID string `json:"id"`
	// State is the program's own word for what it is doing, such as "working", "blocked" or "idle".
	State string `json:"state"`
	// App is the name that the program gives itself, or "".
	App string `json:"app"`
	// Kind says what a blocked program is waiting for, such as "permission", or is "".
	Kind string `json:"kind"`
	// Message is the text that came with the report, or "".
	Message string `json:"message"`
	// Starts counts the changes to the state "working", which a reader of State alone could miss.
	Starts int `json:"-"`
}
