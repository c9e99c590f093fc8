package input

import "strings"

// Modifiers is a set of modifier keys. Its value plus one is the parameter that xterm and kitty send.
type Modifiers int

// The modifier keys, with the bits that xterm and kitty give them.
const (
	Shift Modifiers = 1 << iota
	Alt
	Ctrl
	Super
)

func (m Modifiers) hasAny(wanted Modifiers) bool { return m&wanted != 0 }

var modifierNames = map[string]Modifiers{
	"shift": Shift, "s": Shift,
	"alt": Alt, "option": Alt, "opt": Alt, "meta": Alt, "m": Alt, "a": Alt,
	"ctrl": Ctrl, "control": Ctrl, "ctl": Ctrl, "c": Ctrl,
	"super": Super, "cmd": Super, "command": Super, "win": Super,
}

// modifierKeys has the name of each modifier, and the number of its left key in the kitty protocol.
var modifierKeys = map[Modifiers]struct {
	name string
	code rune
}{
	Shift: {"Shift", 57441},
	Ctrl:  {"Ctrl", 57442},
	Alt:   {"Alt", 57443},
	Super: {"Super", 57444},
}

// names returns the names of the modifiers, in the order in which people write them.
func (m Modifiers) names() []string {
	var names []string
	for _, modifier := range []Modifiers{Ctrl, Alt, Shift, Super} {
		if m.hasAny(modifier) {
			names = append(names, modifierKeys[modifier].name)
		}
	}
	return names
}

// prefix returns the start of a key's name, such as "Ctrl+".
func (m Modifiers) prefix() string { return strings.Join(append(m.names(), ""), "+") }
