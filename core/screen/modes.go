package screen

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
