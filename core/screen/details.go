package screen

// Details is what a program has told its terminal besides what to draw.
type Details struct {
	Bells     int      `json:"bells"`
	Clipboard string   `json:"clipboard"`
	Marks     []Mark   `json:"marks"`
	Status    []Status `json:"status"`
	Modes     Modes    `json:"modes"`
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

// Mark is a place that the shell marked.
type Mark struct {
	Kind MarkKind `json:"kind"`
	Position
	ExitCode *int `json:"exit_code"`
}

// Status is the latest OSC 7501 report for one ID. The program's main record has the ID "".
type Status struct {
	ID      string `json:"id"`
	State   string `json:"state"`
	App     string `json:"app"`
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Starts counts the changes to the state "working", which a reader of State alone could miss.
	Starts int `json:"-"`
}

// MouseTracking says which mouse events a program asked for.
type MouseTracking string

// The tracking modes 9, 1000, 1002 and 1003.
const (
	MouseOff   MouseTracking = ""
	MousePress MouseTracking = "press"
	MouseClick MouseTracking = "click"
	MouseDrag  MouseTracking = "drag"
	MouseAny   MouseTracking = "any"
)

// MouseEncoding says how mouse events are written.
type MouseEncoding string

// The original encoding, and those of modes 1005, 1006, 1015 and 1016.
const (
	MouseBytes  MouseEncoding = ""
	MouseUTF8   MouseEncoding = "utf8"
	MouseSGR    MouseEncoding = "sgr"
	MouseURXVT  MouseEncoding = "urxvt"
	MousePixels MouseEncoding = "pixels"
)

// The size in pixels that a cell is said to have, for programs that ask.
const (
	CellPixelWidth  = 10
	CellPixelHeight = 20
)

// Modes are the terminal settings that decide which bytes an input becomes.
type Modes struct {
	ApplicationCursor bool          `json:"application_cursor"`
	ApplicationKeypad bool          `json:"application_keypad"`
	BracketedPaste    bool          `json:"bracketed_paste"`
	Focus             bool          `json:"focus"`
	Newline           bool          `json:"newline"`
	Mouse             MouseTracking `json:"mouse"`
	MouseEncoding     MouseEncoding `json:"mouse_encoding"`
	ModifyOtherKeys   int           `json:"modify_other_keys"`
	KittyFlags        int           `json:"kitty_flags"`
}
