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

// Modes holds the terminal settings that decide which bytes a key, a paste or a mouse action sends.
type Modes struct {
	// ApplicationCursor is true while the arrow keys, Home and End send their application sequences (DECCKM).
	ApplicationCursor bool `json:"application_cursor"`
	// ApplicationKeypad is true while the numeric keypad sends escape sequences instead of characters (DECKPAM).
	ApplicationKeypad bool `json:"application_keypad"`
	// BracketedPaste is true while pasted text is sent between markers (mode 2004).
	BracketedPaste bool `json:"bracketed_paste"`
	// Focus is true while the program is told when the window gains or loses the focus (mode 1004).
	Focus bool `json:"focus"`
	// Newline is true while Enter sends a line feed after its carriage return (LNM).
	Newline bool `json:"newline"`
	// Mouse says which mouse events the program has asked for: none (""), presses alone ("press"), also releases and
	// the wheel ("click"), also movement with a button down ("drag"), or all movement ("any").
	Mouse MouseTracking `json:"mouse" enum:",press,click,drag,any"`
	// MouseEncoding says how mouse events are written. It is "" for the original encoding of one byte a value.
	MouseEncoding MouseEncoding `json:"mouse_encoding" enum:",utf8,sgr,urxvt,pixels"`
	// AlternateScroll is true while the alternate screen is shown in mode 1007. The wheel then sends arrow keys,
	// unless the program has asked for mouse events.
	AlternateScroll bool `json:"alternate_scroll"`
	// ModifyOtherKeys is the level of xterm's modifyOtherKeys, from 0 (off) to 2.
	ModifyOtherKeys int `json:"modify_other_keys"`
	// KittyFlags is the sum of the active flags of the kitty keyboard protocol, or 0 if the protocol is off.
	KittyFlags int `json:"kitty_flags"`
}
